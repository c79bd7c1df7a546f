"""A league of release 3.0.0 and its grading. They are never made again, and must open whole.

The zip also holds what that release wrote of them as JSON, and a guest's token and sign-in.
"""

import json
import shutil
from pathlib import Path

import pytest

from arena.classroom import guests, tokens
from arena.classroom.league import League
from engine.reference import RULES_VERSION
from tests.arena.commands.pages import command
from tests.arena.league.conftest import blackboard, bot, waiting_in, write_zip

GUEST = "Gus (guest 1)"


@pytest.fixture(autouse=True)
def kept_league(desk):
    shutil.unpack_archive(Path(__file__).with_name("format_2.zip"), desk.folder)


def read(name):
    return json.loads(Path(name).read_bytes())


def assert_holds(now, then):
    """A later release may add fields, but must keep every value."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key])
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then


@pytest.mark.parametrize(("who", "file"), [([], "members.json"), ([GUEST], "gus.json")])
def test_it_shows_all_that_it_showed(who, file):
    command("league", "show", "L", *who, "-o", "now.json")
    assert_holds(read("now.json"), read(file))


def test_its_token_sign_in_code_and_waiting_upload_still_hold():
    league, secrets = League("L"), read("secrets.json")
    assert league.member_with(secrets["token"]).name == GUEST
    assert tokens.signed_in_with(league.folder, secrets["sign_in"]).alias == "Big Cauldron"
    assert guests.join(league.folder, secrets["code"], "Hal")[0].name == "Hal (guest 2)"
    assert league.upload_of(*waiting_in(league)) == bot(5).encode()


@pytest.mark.slow
@pytest.mark.skipif(RULES_VERSION != 1, reason="it was played under version 1 of the rules")
def test_it_verifies_keeps_its_grades_and_goes_on():
    command("verify", "L", "-j", 1)
    command("grade", "grading", "--contest", "L/contest.toml", "-o", "now.json")
    grades = {row["name"]: row["grade"] for row in read("now.json")["grades"]}
    # The team earned 80 and was a day late, Bo has an override, and Di has an extension.
    assert [grades[name] for name in ("Ada Ames", "Bo Berg", "Di Dorn")] == [70, 95, 80]
    write_zip("week3.zip", blackboard("cy", "2027-02-28-10-00-00", bot(2)))
    command("league", "add", "L", "week3.zip", "--trusted", "-j", 1)
    command("league", "run", "L", "--name", "week-3", "--trusted", "-j", 1)
    command("league", "show", "L", "-o", "now.json")
    now = read("now.json")
    assert now["runs"] == ["week-1", "run-2", "week-2", "week-3"]
    assert next(row["version"] for row in now["members"] if row["name"] == "Cy Cole") == 3
