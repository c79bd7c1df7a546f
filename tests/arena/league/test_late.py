"""Late work has one rule, by whichever way it comes."""

from datetime import datetime

import pytest

from arena.records.hand_in import HandIn
from arena.records.lateness import days_late
from arena.records.people import Extension
from tests.arena.commands.pages import command
from tests.arena.league.conftest import Term, blackboard, bot, write_zip

DEADLINE = "2026-03-01T23:59:00+09:00"


@pytest.mark.parametrize(
    ("hand_in", "until", "days"),
    [
        (HandIn(), None, 0),
        (HandIn(time="2026-03-01T23:59:59"), None, 0),
        (HandIn(time="2026-03-02T00:00:00"), None, 1),
        (HandIn(time="2026-03-01T15:00:00+00:00"), None, 1),
        (HandIn(time="2026-03-03T00:00:00"), None, 2),
        (HandIn(time="2026-02-31T00:00:00"), None, 0),
        (HandIn(time="2026-03-03T00:00:00"), "2026-03-02T12:00:00+09:00", 1),
        (HandIn(time="2026-03-01T12:00:00"), "2026-02-20T12:00:00+09:00", 0),
        (HandIn(late=True), None, 1),
        (HandIn(late=True), "2026-03-02T12:00:00+09:00", 0),
        (HandIn(late=True), "2026-02-20T12:00:00+09:00", 1),
    ],
)
def test_days_late(hand_in, until, days):
    extension = until and Extension(datetime.fromisoformat(until), "ill")
    assert days_late(hand_in, datetime.fromisoformat(DEADLINE), extension) == days


@pytest.fixture
def week(term):
    """Ada is in time, Bo two days late, Cy five after one that was in time, and Di only five."""
    term.set(DEADLINE)
    attempts = [
        ("ada", "01-23-59-30", 1),
        ("bo", "03-08-00-00", 2),
        ("cy", "01-10-00-00", 3),
        ("cy", "06-10-00-00", 4),
        ("di", "06-10-00-00", 5),
    ]
    files = {}
    for who, time, limit in attempts:
        files |= blackboard(who, f"2026-03-{time}", bot(limit))
    return write_zip("week.zip", files)


def outcome(rows):
    return {name: (row["grade"], row["days_late"]) for name, row in rows.items()}


PRICED = {"ada": (50, 0), "bo": (30, 2), "cy": (50, 0), "di": (0, 5)}


@pytest.mark.slow
def test_a_download_and_a_league_give_the_same_grades(term, week):
    assert outcome(term.grade(bots=week)) == PRICED
    assert term.add(week)["cy"] == ("too late", 1)
    rows = term.grade()
    assert outcome(rows) == PRICED
    assert (rows["bo"]["earned"], rows["bo"]["late"]) == (50, True)
    assert "2 days late, which costs 20" in rows["bo"]["reason"]
    assert "5 days late, and the contest accepts 3" in rows["di"]["reason"]
    assert [term.members[name].status for name in ("cy", "di")] == ["kept", "too late"]


@pytest.mark.slow
def test_without_terms_late_work_plays_and_costs_nothing(term, week):
    term.set(DEADLINE, grades="")
    term.add(week)
    assert outcome(term.grade()) == {"ada": (50, 0), "bo": (50, 2), "cy": (50, 5), "di": (50, 5)}


def test_a_hand_in_keeps_the_deadline_that_it_was_added_under(term, week):
    term.add(week, only="bo", who="Bo")
    term.set("2026-03-08T23:59:00+09:00")
    term.add(week)
    assert {name: row.days_late for name, row in term.members.items()} == {
        "Bo": 2,
        "ada": 0,
        "cy": 0,
        "di": 0,
    }
    assert "due 2026-03-01 23:59+09:00, 2 days late" in command("league", "show", "L", "Bo")


def test_adding_again_on_purpose_corrects_a_wrong_deadline(term, week):
    term.set("2026-03-08T23:59:00+09:00")
    term.add(week)
    term.set(DEADLINE)
    assert term.add(week, newest=True)["di"] == ("too late", 0)
    assert term.members["bo"].days_late == 2


def test_one_file_of_a_download_keeps_its_mark(desk):
    term = Term("Name\nJane Doe\nRich Roe\n")
    term.add(desk.write("doejane_LATE_1234_98765_bot.py", bot(1)))
    term.add(desk.write("dick_LATE_2345_98766_bot.py", bot(2)), who="Rich Roe")
    assert [(row.status, row.days_late) for row in term.members.values()] == [("ready", 1)] * 2


@pytest.mark.slow
def test_an_extension_reaches_a_kept_grading_unless_another_version_must_play(term, week):
    term.add(week)
    term.grade("--out", "grading")
    for who in ("bo", "cy"):
        command("league", "extend", "L", who, "--until", "2026-03-06", "--why", "flu")
    rows = term.grade(bots="grading")
    assert outcome(rows) == PRICED | {"bo": (50, 0), "cy": (None, 0)}
    assert "extended to 2026-03-06 23:59+09:00: flu" in rows["bo"]["reason"]
    assert "Version 2 counts now" in rows["cy"]["reason"]
    assert term.bots["cy"].files["bot.py"].decode() == bot(4)
    command("league", "extend", "L", "cy", "--clear", "--why", "a mistake")
    assert outcome(term.grade(bots="grading"))["cy"] == (50, 0)


@pytest.mark.slow
def test_a_mark_with_no_time_is_one_day_and_is_named(desk):
    term = Term()
    term.set(DEADLINE)
    week = write_zip("week.zip", {"ada_LATE_11_5000_bot.py": bot(1), "bo_12_5001_bot.py": bot(2)})
    assert "marked late with no time" in command("league", "add", "L", week, "--trusted")
    for bots in ("L", week):
        assert outcome(term.grade(bots=bots)) == {"ada": (40, 1), "bo": (50, 0)}
        assert "counts as one day: ada." in term.warnings
