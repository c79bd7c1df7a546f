"""Grading a kept run after its contest file was edited."""

from pathlib import Path
from unittest.mock import ANY

import pytest

from tests.arena.commands.grade.test_job import SAFE, grade
from tests.arena.store.editing import change

pytestmark = pytest.mark.slow

CONTEST = """
players = 2
against = ["house"]
starter = "starter.py"
[grades]
games = 2
plays = 50
beats = { "rung.py" = 70 }
"""


@pytest.fixture
def played(desk):
    def play(*flags):
        for name in ("ada.py", "rung.py", "starter.py"):
            desk.write(name, f"{SAFE}  # {name}")
        desk.write("contest.toml", CONTEST)
        return grade("ada.py", "--out", "kept", "--trusted", *flags)

    return play


def edit(old, new):
    assert old in CONTEST
    Path("contest.toml").write_text(CONTEST.replace(old, new))


def test_a_change_is_named_with_the_way_out(desk, played):
    first = played()
    for old, new, says in (
        ("players = 2", "players = 3", "players was 2 and is now 3"),
        ("players = 2", "players = 2\nbooks = 2", "books was 1 and is now 2"),
        ("players = 2", "players = 2\ncards = false", "cards was true and is now false"),
        ("players = 2", "players = 2\nforbid = ['expert']", "forbid was not set and is now expert"),
        ("players = 2", "players = 2\ntime_limit = 0.5", "time_limit was 1 and is now 0.5"),
        ('["house"]', '["random"]', "the opponents were house and are now random"),
        ("= 70", "= 70, house = 80", "the rung house did not play"),
        ('"starter.py"', '"ada.py"', "the starter is another"),
    ):
        edit(old, new)
        said = grade("kept", status=1)
        assert f"kept was played: {says}. " in said
        assert f"arena grade {Path('kept/entries')} --contest contest.toml" in said
    edit("games = 2", "games = 4")
    assert "games was 2 and is now 4" in grade("kept", status=1)
    assert grade("kept", "--games", 2) == first | {"play_more": ANY}
    desk.write("contest.toml", CONTEST)
    desk.write("rung.py", SAFE + "\nRISK = 1")
    assert "the rung rung has other code" in grade("kept", status=1)


def test_the_scale_the_deadline_and_a_tournaments_settings_may_change(played):
    played()
    edit("plays = 50", "plays = 40")
    assert [row["grade"] for row in grade("kept")["grades"]] == [40]
    edit("players = 2", "players = 2\ngames = 9\nminutes = 1\ndeadline = 2020-01-01  # Today.")
    assert grade("kept")["warnings"] == []


def test_what_a_flag_overrode_is_no_difference(played):
    first = played("--books", 2, "--against", "random", "--games", 4)
    assert grade("kept") == first | {"play_more": ANY}
    edit("players = 2", "players = 2\nbooks = 3")
    assert grade("kept")["grades"] == first["grades"]


def test_a_grading_that_did_not_record_its_flags_still_gives_its_grades(played):
    first = played("--books", 2)
    change("UPDATE meta SET value = json_remove(value, '$.flags') WHERE key = 'grading'")(
        "kept/run.sqlite"
    )
    again = grade("kept")
    assert again["grades"] == first["grades"]
    assert "books was 2 and is now 1" in again["warnings"][0]
