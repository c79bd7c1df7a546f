import json
import os
import subprocess
import sys
import zipfile

import pytest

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


def autograde(desk, files):
    desk.write("rules.toml", CONTEST)
    desk.write("weak.py", "def should_draw(view): return False")
    desk.arena("rules.toml", "weak.py", python=[ROOT / "examples/gradescope/make_autograder.py"])
    with zipfile.ZipFile("autograder.zip") as archive:
        assert {"setup.sh", "quacks-arena/bots/house.py"} <= set(archive.namelist())
        archive.extractall("autograder/source")
    for name, source in files.items():
        desk.write(f"autograder/submission/{name}", source)
    home = desk.folder / "autograder"
    (home / "results").mkdir()
    env = {**os.environ, "AUTOGRADER": str(home), "PYTHON": sys.executable}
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
        ({"a.py": SAFE, "b.py": SAFE}, "call the right one bot.py"),
    ],
)
def test_a_submission_that_cannot_play_is_told_why(desk, files, says):
    results = autograde(desk, files)
    assert results["score"] == 0
    assert says in results["output"]
