"""`rename` and `merge`."""

import pytest

from tests.arena.commands.pages import command
from tests.arena.league.conftest import Term, bot, moodle

CLASS = "Name,ID,Team\nAda Ames,1,Red\nBo Berg,2,Red\nCy Cole,3,Blue\nDi Dorn,4,\n"


@pytest.fixture
def term(desk):
    term = Term(CLASS, "Team")
    term.add(moodle({"Red_7": bot(1), "Blue_8": bot(2), "Di Dorn_9": bot(3)}))
    return term


def league(*words, status=0):
    return command("league", words[0], "L", *words[1:], status=status)


def test_a_new_name_lasts_and_the_old_one_still_matches(term):
    league("rename", "4", "Diana Dorn")
    league("rename", "Red", "Wizards")
    assert "Nothing has changed" in term.read(CLASS)
    added = term.add(moodle({"Red_7": bot(4), "Di Dorn_9": bot(5)}))
    assert (added["Wizards"], added["Diana Dorn"]) == (("new", 2), ("new", 2))
    assert sorted(term.members) == ["Blue", "Diana Dorn", "Wizards"]
    assert "league merge" in league("rename", "Blue", "wizards", status=2)
    assert "1 to 60" in league("rename", "Blue", "../x", status=2)


@pytest.mark.slow
@pytest.mark.parametrize(("stray", "into"), [("Dee", "Di Dorn"), ("Wizards", "Red")])
def test_a_merge_leaves_one_member_with_all_the_bots_and_ranks(term, stray, into):
    term.add(moodle({f"{stray}_17": bot(4)}))
    [token] = term.league.invite([term.league.member(stray)])
    term.run("both")
    rank = term.members[into].placings.ranks
    league("merge", stray, into)
    assert sorted(term.members) == ["Blue", "Di Dorn", "Red"]
    assert (term.members[into].version, term.members[into].placings.ranks) == (2, rank)
    assert term.bots[into].files["bot.py"].decode() == bot(4)
    assert term.league.member_with(token).name == into
    assert term.add(moodle({f"{stray}_27": bot(5)}))[into] == ("new", 3)
    assert "Nothing has changed" in term.read(CLASS)
    term.set()
    assert list(term.grade()) == ["Ada Ames", "Bo Berg", "Cy Cole", "Di Dorn"]
    league("site", "-o", "site")


@pytest.mark.slow
def test_a_member_with_no_bot_takes_over_the_others_ranks(term):
    term.read(CLASS + "Ed Eng,5,\n")
    term.add(moodle({"Teddy_17": bot(4)}))
    term.run("one")
    ranks = term.members["Teddy"].placings.ranks
    league("merge", "Teddy", "Ed Eng")
    assert term.members["Ed Eng"].placings.ranks == ranks != {}
    assert "played in one" in league("show", "Ed Eng")


def test_a_teams_student_may_be_merged_either_way_round(term):
    term.add(moodle({"Addie_17": bot(4)}))
    league("merge", "Ada Ames", "Addie")
    assert sorted(term.members) == ["Blue", "Di Dorn", "Red"]
    assert (term.members["Red"].team, term.members["Red"].version) == (["Bo Berg", "Addie"], 2)


def test_two_teams_become_one(term):
    league("merge", "Blue", "Red")
    assert term.members["Red"].team == ["Ada Ames", "Bo Berg", "Cy Cole"]
    assert "Nothing has changed" in term.read(CLASS)


@pytest.mark.parametrize(
    ("who", "into", "says"),
    [("4", "Di Dorn", "nothing to merge"), ("Red", "4", "is a team"), ("1", "Blue", "roster")],
)
def test_what_cannot_be_merged(term, who, into, says):
    assert says in league("merge", who, into, status=2)
