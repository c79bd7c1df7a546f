import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import suppress

import psutil
import pytest

from arena.commands.grade import gradescope
from arena.commands.grade.unfinished import why_unfinished
from arena.errors import ArenaError
from arena.store.reader import StoredRun
from tests.arena.commands.pages import command
from tests.arena.store.editing import change
from tests.conftest import ROOT, until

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
MAKE = [ROOT / "examples/gradescope/make_autograder.py"]


@pytest.fixture(autouse=True)
def autograder(desk):
    desk.write("rules.toml", CONTEST)
    desk.write("weak.py", WEAK)
    desk.arena("rules.toml", "weak.py", python=MAKE)
    with zipfile.ZipFile("autograder.zip") as archive:
        assert {"setup.sh", "quacks-arena/bots/house.py"} <= set(archive.namelist())
        archive.extractall("autograder/source")


def autograde(desk, files, **more):
    for name, source in files.items():
        desk.write(f"autograder/submission/{name}", source)
    home = desk.folder / "autograder"
    (home / "results").mkdir(exist_ok=True)
    env = {**os.environ, "AUTOGRADER": str(home), "PYTHON": sys.executable, **more}
    script = ["bash", home / "source/run_autograder"]
    desk.printed = subprocess.check_output(script, env=env, text=True, timeout=180)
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
    seed = (desk.folder / "autograder/source/seed.txt").read_text()
    assert int(seed) >= 2**128
    assert seed not in json.dumps(results) + desk.printed
    assert autograde(desk, {"bot.py": SAFE + "# Again."})["leaderboard"] == results["leaderboard"]


@pytest.mark.parametrize("source", [SAFE, "raise ValueError"])
def test_only_the_instructor_hears_that_the_sandbox_does_not_hold(desk, source):
    results = autograde(desk, {"bot.py": source}, QUACKS_ARENA_PORTABLE="1")
    assert "WARNING: the full sandbox does not hold" in desk.printed
    assert "sandbox" not in json.dumps(results)
    assert results["stdout_visibility"] == "hidden"


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"bot.zip": "x"}, "Left out. bot.zip is damaged"),
        ({"bot.py": "def buy(view):\n from engine import nothing"}, "(…/__init__.py)"),
    ],
)
def test_advice_names_none_of_the_autograders_folders(desk, files, says):
    shown = json.dumps(autograde(desk, files), ensure_ascii=False)
    assert says in shown
    assert not any(path in shown for path in ("submission/", "source/", str(ROOT)))


def test_a_broken_rung_is_explained_to_the_instructor(desk):
    desk.write("autograder/source/contest/weak.py", "raise ValueError('my mistake')")
    results = autograde(desk, {"bot.py": SAFE})
    assert (results["score"], "Tell your teacher" in results["output"]) == (0, True)
    assert "my mistake" in desk.printed


def test_the_zip_takes_gradescopes_timeout(desk):
    assert (desk.folder / "autograder/source/timeout.txt").read_text() == "10"
    desk.arena("rules.toml", "--timeout", 40, "weak.py", python=MAKE)
    with zipfile.ZipFile("autograder.zip") as archive:
        assert archive.read("timeout.txt") == b"40"
    assert "from 1 to" in desk.arena("--timeout", 0, python=MAKE, status=1).stderr


def test_a_bot_that_never_ends_gets_a_reason_and_cannot_leave_its_own_results(desk):
    results_file = desk.folder / "autograder/results/results.json"
    endless = f"""
        import time
        def should_draw(view):
            with open({str(results_file)!r}, "w") as file:
                file.write('{{"score": 100}}')
            time.sleep(9999)
    """
    desk.write("autograder/source/contest/contest.toml", f"time_limit = 600\n{CONTEST}")
    desk.write("autograder/source/timeout.txt", "0.15")
    results = autograde(desk, {"bot.py": endless}, QUACKS_ARENA_PORTABLE="1")
    assert results["score"] == 0
    assert "before your grade was known" in results["output"]
    assert "NO GRADE: time ran out" in desk.printed


@pytest.mark.parametrize("kills_all", [False, True])
def test_a_kill_leaves_a_reason(desk, kills_all):
    desk.write("autograder/source/contest/contest.toml", CONTEST.replace("= 8", "= 100000"))
    desk.write("autograder/submission/bot.py", SAFE)
    (results := desk.folder / "autograder/results").mkdir()
    words = [sys.executable, "source/autograde.py"]
    with subprocess.Popen(words, cwd="autograder") as script:
        (arena,) = until(psutil.Process(script.pid).children)
        if kills_all:
            script.kill()
        arena.kill()
    assert "needs much memory" in json.loads((results / "results.json").read_bytes())["output"]


def test_a_grading_that_is_stopped_gives_no_grade_from_its_first_games(desk):
    def has_played():
        with suppress(ArenaError), StoredRun("run") as run:
            return run.total_games > 20

    words = [desk.write("bot.py", SAFE), "--contest", "rules.toml", "--games", 100_000]
    with desk.start("grade", *words, "--out", "run", "--format", "gradescope") as process:
        until(has_played)
        process.terminate()
        results = json.loads(process.communicate(timeout=180)[0])
    assert (results["score"], process.returncode) == (0, 130)
    assert re.match(r"Time ran out .* had played \d+ of 100,000 games", results["output"])
    assert "leaderboard" not in results


@pytest.mark.parametrize(
    ("own", "others", "says"),
    [(1, 0, "about 0.4 s at most"), (1, 0.05, "about 0.25 s"), (0.1, 1, "needs more time")],
)
def test_the_advice_says_how_fast_is_fast_enough(desk, own, others, says):
    desk.write("bot.py", SAFE)
    command("grade", "bot.py", "--contest", "rules.toml", "--out", "run", "--trusted", "-j", 1)
    for sql in (
        "DELETE FROM seats WHERE game > 12",
        "DELETE FROM games WHERE game > 12",
        f"UPDATE seats SET seconds = CASE bot WHEN 2 THEN {own} ELSE {others} END",
    ):
        change(sql)("run/run.sqlite")
    said = why_unfinished(desk.folder / "run")
    assert f"played 4 of 8 games, with {own} s" in said
    assert says in said


def test_a_grade_that_is_known_stands_if_the_check_is_stopped(desk, monkeypatch):
    def stopped(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(gradescope, "check", stopped)
    words = [desk.write("bot.py", SAFE), "--contest", "rules.toml", "--trusted", "-j", 1]
    command("grade", *words, "--seed", 1, "--format", "gradescope", "-o", "results.json")
    results = json.loads((desk.folder / "results.json").read_bytes())
    assert results["score"] == 70
    assert "changes no grade" in results["tests"][0]["output"]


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
