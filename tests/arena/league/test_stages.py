"""A trial's three stages, and the version that forfeits its trial."""

import pytest

from arena.classroom import decisions, repairs
from arena.classroom.trials import due_tasks
from arena.league import trial
from arena.records.reasons import ReasonKind
from arena.records.trials import Stage
from tests.arena.commands.pages import command
from tests.arena.league.conftest import BROKEN, Term, bot, moodle

TIMID = "def should_draw(view): return False"
DIES = "import os\ndef should_draw(view): os._exit(1)"


@pytest.fixture
def term(desk, monkeypatch):
    monkeypatch.setattr("arena.commands.check.job.GAMES", 4)
    return Term("name\nAda\nBob\n")


def take(term, *stages, **guards):
    for stage in stages or (Stage.LOADING, Stage.POINTS, Stage.VERDICT):
        for task in due_tasks(term.league, stage):
            trial.take_stage(term.league, task, **guards or {"trusted": True})
    return term.league.versions(term.league.member("Ada"))


def plays(term):
    return term.members["Ada"].version


def test_trials_are_due_for_exactly_the_members_who_are_in(desk):
    stay = "name,team\nAda,\nBob,\nEd,Red\nFay,Red\nGil,Blue\nHal,Green\nIvy,Green\n"
    term = Term(f"{stay}Cy,\nDi,\nJo,Gray\n", "team")
    for member in term.league.members():
        term.upload(member.name, TIMID, loads=None)
    term.read(f"{stay}Di,Green\n")  # Cy and Jo leave, and Di joins a team.
    for name in ("Bob", "Ed", "Blue"):
        decisions.remove(term.league, term.league.find(name), "on request")
    members = term.league.members()
    due = {task.member for task in due_tasks(term.league, Stage.LOADING)}
    assert {member.name for member in members if member.number in due} == {"Ada", "Red", "Green"}
    assert due == {member.number for member in members if not member.removed}


@pytest.mark.slow
def test_a_version_waits_until_it_has_points_and_then_gets_its_verdict(term):
    for source in (TIMID, BROKEN, bot(4), bot(4), TIMID):
        term.upload("Ada", source, loads=None)
    assert [it.loads for it in take(term, Stage.VERDICT)] == [None] * 5
    versions = take(term, Stage.LOADING)
    assert [it.loads for it in versions] == [True, False, True, True, True]
    assert [it.status for it in versions] == ["waiting", "rejected", *["waiting"] * 3]
    assert plays(term) == 0
    versions = take(term, Stage.POINTS)
    assert [bool(it.trial) for it in versions] == [True, False, True, True, True]
    assert (plays(term), {it.verdict for it in versions}) == (5, {None})
    verdicts = [it.verdict and it.verdict[:2] for it in take(term, Stage.VERDICT)]
    assert verdicts == [None, None, ("better", 1), ("same", 3), ("worse", 4)]
    assert not any(due_tasks(term.league, stage) for stage in Stage)
    assert "As good as version 3." in command("league", "show", "L", "Ada")


@pytest.mark.slow
def test_a_verdict_is_against_the_version_that_played_and_follows_a_merge(term):
    for source in (bot(4), TIMID):
        term.upload("Ada", source)
    term.league.go_back(term.league.member("Ada"), 1)
    term.upload("Ada", TIMID)
    assert take(term)[2].verdict[:2] == ("worse", 1)
    term.upload("Bob", bot(3))
    repairs.merge(term.league, term.league.find("Ada"), term.league.find("Bob"))
    assert term.league.versions(term.league.member("Bob"))[3].verdict[:2] == ("worse", 2)


@pytest.mark.slow
def test_a_verdict_that_runs_out_of_time_is_unclear(term, monkeypatch):
    monkeypatch.setattr(trial, "seconds_for_a_verdict", lambda _: 0)
    for source in (TIMID, bot(4)):
        term.upload("Ada", source)
    # One pass has a deal for each of two seats, against the one opponent.
    assert take(term)[1].verdict[:3] == ("unclear", 1, 2)


@pytest.mark.slow
def test_what_the_teacher_added_gets_points_and_is_never_taken_back(term):
    term.add(moodle({"Ada_1": "import bots.expert\n" + bot(4)}))
    term.add(moodle({"Ada_2": DIES}))
    term.league.contest_file.write_text('forbid = ["expert"]')
    first, second = take(term, sandbox="available")
    assert (first.status, first.trial, first.loads) == ("ready", None, True)
    assert second.trial.forfeits == second.trial.games
    assert "Ada" not in second.trial.findings
    assert str(second.verdict) == "It could not be compared with version 1."
    assert plays(term) == 2


@pytest.mark.slow
def test_a_version_that_hangs_does_not_replace_one_that_works(term):
    term.league.contest_file.write_text("time_limit = 0.1")
    term.upload("Ada", bot(4))
    term.upload("Ada", "def should_draw(view):\n    while True: pass", loads=None)
    _, hangs = take(term, sandbox="available")
    assert (hangs.status, hangs.loads, hangs.verdict.word) == ("ready", True, "worse")
    assert (plays(term), term.members["Ada"].status) == (1, "kept")
    assert term.bots["Ada"].hand_in.in_league.kept_because.kind is ReasonKind.FORFEITS


@pytest.mark.parametrize(
    ("steps", "playing"),
    [
        ([0, 30], 2),
        ([0, 31], 1),
        ([0, 60, 60], 1),
        ([0, 60, 0], 3),
        ([60], 1),
        ([60, 60], 2),
        ([0, 60, "choose 2"], 2),
        ([0, 60, "choose 2", 60], 3),
        ([0, 60, "choose 2", "choose 1", 60], 1),
    ],
)
def test_which_version_plays_after_trials_with_these_forfeits_in_60_games(term, steps, playing):
    for step in steps:
        if isinstance(step, str):
            term.league.go_back(term.league.member("Ada"), int(step[-1]), by_server=True)
        else:
            term.upload("Ada", bot(4), forfeits=step)
    assert plays(term) == playing


def test_an_upload_behind_one_that_forfeits_is_still_waited_for(term):
    term.upload("Ada", bot(3))
    term.upload("Ada", bot(4), forfeits=60)
    assert term.league.histories(None)[0].waiting is None
    term.upload("Ada", bot(5), loads=None)
    term.upload("Ada", bot(6), forfeits=60)
    assert term.league.histories(None)[0].waiting.version == 3
