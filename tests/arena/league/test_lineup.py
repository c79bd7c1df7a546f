"""Who plays when a league has more bots than places, and when a run is due."""

from pathlib import Path

import pytest

from arena.classroom import decisions
from arena.classroom.runs import (
    PlayedVersion,
    add_run,
    keep_standings,
    league_runs,
    run_names,
    unfinished_runs,
)
from arena.errors import UsageError
from arena.league import lineup
from arena.league.lineup import Lineup, places_in, run_is_due
from arena.tournament.contest import read_contest
from tests.arena.commands.pages import command, data_of, json_from
from tests.arena.league.conftest import RULES, Term, bot, moodle

NAMES = "abcdefgh"


def with_top(term, top):
    term.league.contest_file.write_text(f"{RULES}top = {top}\n")


def next_players(term):
    contest = read_contest(term.league.contest_file)
    playing = Lineup(term.league, contest, places_in(contest)).playing
    return "".join(sorted(history.member.name for history in playing))


def made_up_run(term, **points):
    """Record a run of these members' bots, in which they had these points."""
    league, name = term.league, f"run-{len(run_names(term.league)) + 1}"
    histories = (h for h in league.histories(None) if h.member.name in points)
    field = {h.member.name: PlayedVersion(h.member.number, h.version) for h in histories}
    add_run(league, name, "", field, is_named=False, by_server=True)
    in_order = sorted(points, key=points.get, reverse=True)
    rows = [{"bot": b, "rank": n, "adjusted_score": points[b]} for n, b in enumerate(in_order, 1)]
    keep_standings(league, *unfinished_runs(league), rows, 10, {})


@pytest.fixture
def eight(desk):
    """The trials gave a 48 points, b 47, and so on down to h with 41. A run takes five."""
    term = Term("name\n" + "\n".join(NAMES))
    for place, name in enumerate(NAMES):
        term.upload(name, bot(place), points=48 - place)
    with_top(term, 5)
    return term


def test_a_lucky_trial_wins_a_place_for_one_run_only(eight):
    assert next_players(eight) == "abcde"
    made_up_run(eight, a=20, b=47, c=46, d=45, e=44)
    assert next_players(eight) == "bcdef", "the best four stay, and the best trial comes in"
    made_up_run(eight, b=47, c=46, d=45, e=44, f=43)
    assert next_players(eight) == "bcdeg", "a has the best trial, but a run has shown its worth"


def test_a_new_version_can_win_back_the_place_that_the_old_one_lost(eight):
    made_up_run(eight, a=20, b=47, c=46, d=45, e=44)
    eight.upload("a", bot(9), points=43.5)
    assert next_players(eight) == "abcde"


def test_runs_end_once_only_bots_that_have_played_would_take_turns(eight):
    made_up_run(eight, a=48, b=47, c=46, d=45, e=44)
    assert run_is_due(eight.league)
    made_up_run(eight, a=48, b=47, c=46, d=45, f=43)
    assert (next_players(eight), run_is_due(eight.league)) == ("abcde", False)
    eight.upload("h", bot(9), points=30)
    assert not run_is_due(eight.league)
    eight.upload("h", bot(10), points=50)
    assert (next_players(eight), run_is_due(eight.league)) == ("abcdh", True)


def test_a_removal_makes_a_run_due_and_frees_a_place(eight):
    with_top(eight, 8)
    made_up_run(eight, **dict(zip(NAMES, range(48, 40, -1), strict=True)))
    assert not run_is_due(eight.league)
    with_top(eight, 7)
    decisions.remove(eight.league, eight.league.find("a"), "copied")
    assert (next_players(eight), run_is_due(eight.league)) == ("bcdefgh", True)


def test_a_league_never_has_more_places_than_a_run_takes(eight, monkeypatch):
    monkeypatch.setattr(lineup, "MOST_BOTS", 4)
    for contest in ('bots = ["house"]', 'bots = ["house"]\ntop = 4', 'against = ["house"]'):
        eight.league.contest_file.write_text(contest)
        assert next_players(eight) == "abc"


@pytest.mark.parametrize("top", [1, 501, 2.5, '"all"'])
def test_top_is_a_number_of_members_that_a_run_can_take(term, top):
    with_top(term, top)
    with pytest.raises(UsageError, match="top"):
        read_contest(term.league.contest_file)


def test_after_the_deadline_only_a_bot_that_came_in_time_starts_a_run(desk, monkeypatch):
    term = Term("name\nada\nbob\n")
    with monkeypatch.context() as patch:
        patch.setattr("arena.classroom.writing.now", lambda: "2019-12-01T00:00:00+00:00")
        term.upload("ada", bot(3))
    term.set("2020-01-01", "")
    assert run_is_due(term.league)
    made_up_run(term, ada=40)
    term.upload("bob", bot(3))
    assert not run_is_due(term.league)
    term.set(grades="")
    assert run_is_due(term.league)


def test_a_lone_bot_waits_for_someone_to_play(desk):
    term = Term("name\nada\nbob\n")
    term.upload("ada", bot(3))
    assert run_is_due(term.league)
    term.league.contest_file.write_text("")
    assert not run_is_due(term.league)
    term.upload("bob", bot(3))
    assert run_is_due(term.league)


@pytest.mark.slow
def test_league_run_tries_what_was_added_and_says_who_sits_out(term):
    # A bot that never draws has about half the points of one that draws while it is safe.
    timid = "def should_draw(view): return False"
    term.add(moodle({"Ann A_1": timid, "Ben B_2": bot(4), "Cy C_3": bot(5)}))
    with_top(term, 2)
    flags = ("--trusted", "-j", "1", "--quiet")
    assert "Sitting out (1): Ann A." in command("league", "run", "L", *flags)
    assert league_runs(term.league)[0].field.keys() == {"Ben B", "Cy C"}
    assert "Sitting out (1)" in command("league", "run", "L", "--dry-run", *flags)
    shown = json_from("league", "show", "L")["members"]
    assert [(one["name"], one["place_by_trial"]) for one in shown][-1] == ("Ann A", 4)
    assert "by trial" in command("league", "show", "L")
    command("league", "site", "L", "-o", "site")
    [row] = data_of(Path("site/index.html").read_text())["by_trial"]
    assert (row["bot"], row["place"]) == (shown[-1]["alias"], 4)
