import json

import pytest

import arena
from arena.commands.compare.result import ComparedBot, Comparison, describe
from arena.ratings.sequential import Estimate
from arena.tournament.withdrawals import FORFEITS_TO_WITHDRAW


@pytest.mark.slow
def test_compare_tells_two_files_of_one_name_apart_and_stops_when_it_is_clear(desk):
    new = desk.write("new/bot.py", "from bots.investor import *")
    old = desk.write("old/bot.py", "def buy(view): return ()")
    told = [
        desk.arena("compare", new, old, "--seed", 1, "-j", jobs, "--format", "json").stdout
        for jobs in (1, 2)
    ]
    assert told[0] == told[1]
    result = json.loads(told[0])
    assert (result["verdict"], result["new"]["bot"], result["old"]["bot"]) == (
        "better",
        "bot-new",
        "bot-old",
    )
    assert result["games"] < 100
    gain = result["new"]["adjusted_score"] - result["old"]["adjusted_score"]
    assert result["points_difference"]["value"] == pytest.approx(gain)
    assert 0 < result["points_difference"]["low"] < gain
    assert "bot-old is worse than bot-new" in desk.arena("compare", old, new, "--trusted").stdout


@pytest.mark.slow
def test_a_bot_is_the_same_as_itself_and_a_short_comparison_is_unclear():
    options = {"against": ["house"], "players": 2, "trusted": True, "seed": 1}
    same = arena.compare("gambler", "gambler", **options)
    assert (same.verdict, same.points_difference.value) == ("same", 0)
    assert arena.compare("gambler", "cautious", games=8, by="wins", **options).verdict == "unclear"


@pytest.mark.slow
def test_a_comparison_can_be_kept_as_a_run_that_ends_where_it_did(desk):
    found = arena.compare("investor", "random", against=["house"], players=2, seed=1, out="kept")
    kept = arena.standings("kept")
    assert (found.folder, kept.total_games, kept.partial) == ("kept", 2 * found.games, False)
    assert kept.standings[0].adjusted_score == pytest.approx(found.new.adjusted_score)
    desk.arena("verify", "kept")


@pytest.mark.slow
def test_the_games_that_a_withdrawn_version_missed_are_no_forfeits_and_no_deals(desk):
    dies = desk.write("dies.py", "import os\ndef should_draw(view): os._exit(1)")
    found = arena.compare(dies, "gambler", against=["house"], players=4, seed=1)
    assert (found.verdict, found.new.withdrawn, found.old.withdrawn) == ("worse", True, False)
    assert found.games == found.new.forfeits == FORFEITS_TO_WITHDRAW
    assert found.points_difference.value == pytest.approx(-found.old.adjusted_score)


@pytest.mark.parametrize(
    ("by", "measure", "first_row"),
    [
        ("points", "2.00 adjusted points a game", "Adjusted points"),
        ("lead", "3.00 points of lead a game", "Adjusted lead"),
        ("wins", "10.0% of win rate", "Wins"),
    ],
)
def test_it_leads_with_the_figure_of_its_verdict(by, measure, first_row):
    unlucky = ComparedBot("new", 0.3, 47.77, 0, 0, None, adjusted_score=52, adjusted_lead=2)
    lucky = ComparedBot("old", 0.2, 53.33, 0, 0, None, adjusted_score=50, adjusted_lead=-1)
    gaps = Estimate(0.1, 0.05, 0.15), Estimate(2, 1, 3), Estimate(3, 2, 4)
    said = describe(Comparison("better", by, 0.5, 24, 1, ["house"], unlucky, lucky, *gaps))
    verdict, _, _, _, row, *_ = said.splitlines()
    assert verdict == f"new is better than old, by {measure}."
    assert row.startswith(first_row)
    assert "47.77" not in said


def test_by_lead_compares_the_leads_that_the_standings_show(desk):
    options = {"against": ["house"], "players": 2, "seed": 1, "trusted": True, "jobs": 1}
    found = arena.compare("investor", "random", by="lead", out="kept", **options)
    leads = {row.bot: row.adjusted_lead for row in arena.standings("kept").standings}
    assert (found.by, found.verdict) == ("lead", "better")
    assert found.new.adjusted_lead == pytest.approx(leads["investor"])
    assert found.lead_difference.value == pytest.approx(leads["investor"] - leads["random"])


def test_a_version_that_is_an_opponent_too_keeps_its_name_and_gets_no_note(desk):
    flags = "--against", "gambler", "--games", 4, "--seed", 1, "-j", 1
    said = desk.arena("compare", "house", "gambler", *flags)
    assert "4 games each against gambler, seed" in said.stdout
    assert said.stdout.startswith("Not clear yet: a verdict needs at least 24 games.")
    assert "-100.0% to +100.0%" in said.stdout
    assert "gambler-2" not in said.stdout + said.stderr


def test_different_functions_of_one_name_stay_apart():
    new, old, rival = (lambda view, n=n: view.me.white_total < n for n in (3, 4, 5))
    found = arena.compare(new, old, against=[rival], games=2, players=2, trusted=True, jobs=1)
    assert len({found.new.bot, found.old.bot, *found.against}) == 3
