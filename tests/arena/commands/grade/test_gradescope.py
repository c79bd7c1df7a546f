import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.arena.commands.pages import command
from tests.arena.store.editing import change
from tests.conftest import ROOT

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="it needs bash")]

CONTEST = """
players = 2
against = ["house"]
[grades]
games = 8
plays = 50
beats = { "weak.py" = 70, house = 100 }
"""
SAFE = "def should_draw(view): return view.me.explosion_chance == 0\n"


WEAK = "def should_draw(view): return False"


@pytest.fixture(autouse=True)
def autograder(desk):
    desk.write("rules.toml", CONTEST)
    desk.write("weak.py", WEAK)
    desk.arena("rules.toml", "weak.py", python=[ROOT / "examples/gradescope/make_autograder.py"])
    with zipfile.ZipFile("autograder.zip") as archive:
        assert {"setup.sh", "quacks-arena/bots/house.py"} <= set(archive.namelist())
        archive.extractall("autograder/source")


def autograde(desk, files, **more):
    for name, source in files.items():
        desk.write(f"autograder/submission/{name}", source)
    home = desk.folder / "autograder"
    (home / "results").mkdir(exist_ok=True)
    env = {**os.environ, "AUTOGRADER": str(home), "PYTHON": sys.executable, **more}
    subprocess.run(["bash", home / "source/run_autograder"], env=env, check=True, timeout=180)
    return json.loads((home / "results/results.json").read_bytes())


def test_the_recipe_grades_a_submission(desk):
    typo = "def use_flsk(view): return True"
    results = autograde(desk, {"bot.py": SAFE + typo, "old.py": SAFE})
    check, *steps = results["tests"]
    assert results["score"] == 70
    assert [(one["score"], one["max_score"]) for one in steps] == [(50, 50), (20, 20), (0, 30)]
    assert "use_flsk" in check["output"]
    assert results["leaderboard"][0]["value"] > 20


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"bot.py": "def should_draw(:"}, "line 1"),
        ({"a.py": SAFE, "b.py": SAFE + "x = 1"}, "Name one of them bot.py"),
    ],
)
def test_a_submission_that_cannot_play_is_told_why(desk, files, says):
    results = autograde(desk, files)
    assert results["score"] == 0
    assert says in results["output"]


def test_handing_in_again_plays_the_same_games_from_a_seed_that_nothing_shows(desk):
    results = autograde(desk, {"bot.py": SAFE}, QUACKS_ARENA_PORTABLE="1")
    assert results["score"] == 70
    assert autograde(desk, {"bot.py": SAFE + "# Again."})["leaderboard"] == results["leaderboard"]
    seed = (desk.folder / "autograder/source/seed.txt").read_text()
    assert int(seed) >= 2**128
    assert seed not in json.dumps(results) + (desk.folder / "autograder/grade.log").read_text()


def test_a_handed_in_grading_league_or_list_of_students_is_only_files(desk):
    home = "autograder/submission"
    strong = desk.write("strong.py", SAFE)
    command("grade", strong, "--contest", "rules.toml", "--out", home, "--trusted", "-j", 1)
    change("UPDATE seats SET score = 200 WHERE bot = 2")(f"{home}/run.sqlite")
    results = autograde(desk, {})
    assert (results["score"], results["tests"][0]["status"]) == (0, "failed")
    assert autograde(desk, {"bot.py": WEAK})["score"] == 50
    shutil.rmtree(home)

    command("league", "new", home)
    command("league", "add", home, strong, "--as", "Ada", "--trusted")
    assert autograde(desk, {"bot.py": WEAK})["score"] == 50
    shutil.rmtree(home)

    assert autograde(desk, {"bot.py": WEAK, ".identities.json": "damaged"})["score"] == 50
