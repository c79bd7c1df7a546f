"""`league add` and `verify`, as a script reads them."""

import json
import shutil
from pathlib import Path

import pytest

from arena.classroom.runs import add_run, drop_old_games
from tests.arena.commands.pages import command
from tests.arena.league.conftest import BROKEN, bot, moodle, unpack_format_1, write_zip
from tests.arena.store.editing import change

pytestmark = pytest.mark.slow


def read(desk, *words, status=0):
    return json.loads(desk.arena(*words, "--format", "json", "-j", 1, status=status).stdout)


@pytest.fixture
def played(term):
    term.add(moodle({"Ada Ames_11": bot(1), "Bo Berg_12": bot(4)}))
    term.run("one")
    term.run("two", seed=2)
    return term


def test_add_says_what_became_of_each_bot(desk, term):
    term.add(moodle({"Ada Ames_11": bot(1), "Bo Berg_12": bot(2), "Cy Cole_13": bot(3)}))
    talker = f"print('loading')\n{bot(4)}"
    bots = {"Ada Ames_11": bot(1), "Bo Berg_12": BROKEN, "Di Dorn_14": talker}
    added = read(desk, "league", "add", "L", write_zip("a.zip", moodle(bots)), "--trusted")
    fields = ("name", "id", "result", "version", "reason_kind", "joined")
    assert [tuple(map(row.get, fields)) for row in added["bots"]] == [
        ("Ada Ames", "11", "unchanged", 1, None, False),
        ("Bo Berg", "12", "rejected", 1, "import", False),
        ("Cy Cole", "13", "missing", 1, None, False),
        ("Di Dorn", "14", "new", 1, None, True),
    ]
    assert "no_such_package" in added["bots"][1]["reason"]
    assert added["ok"]


def test_a_refused_bot_is_in_the_json_and_fails_the_command(desk, term):
    added = read(desk, "league", "add", "L", desk.write("bot.py", bot(1)), "--trusted", status=1)
    assert (added["ok"], [row["result"] for row in added["bots"]]) == (False, ["refused"])


def test_a_run_is_verified(desk, played):
    games = 3 * 2  # Each pair of three bots meets in both orders.
    assert read(desk, "verify", "L/runs/one") == {
        "folder": str(Path("L/runs/one")),
        "ok": True,
        "games": games,
        "planned_games": games,
        "problem_count": 0,
        "problems": [],
    }
    desk.write("L/runs/one/entries/house/more.py", "")
    found = read(desk, "verify", "L/runs/one", status=1)
    assert found["problems"] == ["house: entries/house/more.py was added."]
    desk.write("L/runs/one/run.sqlite", "no database")
    found = read(desk, "verify", "L/runs/one", status=1)
    assert (found["ok"], found["games"], "damaged" in found["problems"][0]) == (False, None, True)


def put_the_other_run_there(folder):
    shutil.rmtree(folder)
    shutil.copytree(folder.with_name("two"), folder)


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (shutil.rmtree, "one is missing"),
        (lambda folder: (folder / "run.sqlite").unlink(), "run.sqlite is missing"),
        (lambda folder: (folder / "run.sqlite").write_text("no database"), "damaged"),
        (
            lambda folder: change("DELETE FROM games WHERE game = 2")(folder / "run.sqlite"),
            "Game 2",
        ),
        (put_the_other_run_there, "standings do not follow"),
    ],
)
def test_one_bad_run_of_a_league_is_a_finding_and_the_rest_are_checked(desk, played, spoil, says):
    spoil(Path("L/runs/one"))
    found = read(desk, "verify", "L", status=1)
    assert [(run["name"], run["ok"]) for run in found["runs"]] == [("one", False), ("two", True)]
    assert says in found["runs"][0]["problems"][0]
    assert found["problems"][0] in (text := command("verify", "L", "-j", 1, status=1))
    assert text.endswith("FAILED: 1 of 2 runs in L: one.\n")


def test_what_a_league_does_to_its_runs_is_no_finding(desk, played):
    for _ in ("pruned", "kept"):
        played.run(by_server=True)
    drop_old_games(played.league, keep=1)
    add_run(played.league, "killed", "", {}, is_named=True, by_server=False)
    command("resume", "L/runs/two", "--games", 8, "--trusted", "-j", 1)
    command("league", "rename", "L", "Bo Berg", "Bo Borg")
    command("league", "forget", "L", "Ada Ames", "--yes")
    found = read(desk, "verify", "L")
    assert [run["name"] for run in found["runs"]] == ["one", "two", "run-4"]
    assert found["without_games"] == ["run-3", "killed"]


def test_a_league_of_format_1_is_verified(desk):
    unpack_format_1()
    for run in ("run-2", "week-3"):  # The zip has only their stores, and this restores the bots.
        command("resume", f"L/runs/{run}", "--trusted", "-j", 1)
    found = read(desk, "verify", "L")
    assert [run["name"] for run in found["runs"]] == ["run-2", "week-3"]
    assert found["without_games"] == ["run-1"]
