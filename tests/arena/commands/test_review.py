import json
import re
import shlex
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

import arena
from arena.commands.review.advice import advice, what_it_cost
from arena.commands.review.job import review, review_bots
from arena.commands.review.judge import Appraisal, Judgment, judge
from arena.commands.review.losses import Habit, Losses
from arena.commands.review.result import describe
from arena.store import layout
from arena.store.reader import StoredRun
from arena.story.retrace import stored_turns
from arena.tournament.listener import Listener
from engine.chips import B1, G1, P1, R1

pytestmark = pytest.mark.slow

SOUND = "from bots.planner import *\n"
BOTS = {
    "sound": "",
    "timid": "def should_draw(view): return view.me.white_total < 3",
    "reckless": "def should_draw(view): return True",
    "thrifty": "def use_flask(view): return False",
    "wasteful": "def use_flask(view): return True",
    "orange": "def buy(view, choices): return ('O1',) if ('O1',) in choices else ()",
    "broken": "def buy(view, choices): raise ValueError",
}
LIKE_THE_JUDGE = """
from bots.expert.appraisal import Appraiser
JUDGE = Appraiser(for_the_win=False)
def choose(view, decision): return JUDGE.best(view, decision)
"""
QUICKLY = {"seed": 1, "trusted": True, "jobs": 1}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flaws")
    for name, flaw in BOTS.items():
        (folder / f"{name}.py").write_text(SOUND + flaw)
    bots = sorted(folder.glob("*.py"))
    arena.run(bots, against=["investor"], games=8, cards=False, out=folder / "run", **QUICKLY)
    return folder / "run"


@pytest.fixture(scope="module")
def reviews(run):
    with StoredRun(run) as stored:
        found = review_bots(stored, [stored.bot_named(name) for name in BOTS], None, Listener())
    return {one.bot: one for one in found}


def kind_in(found, kind):
    return next(one for one in found.by_kind if one.kind == kind)


@pytest.mark.parametrize(
    ("bot", "kind", "words"),
    [
        ("timid", "should_draw", "stops too early"),
        ("reckless", "should_draw", "draws too long"),
        ("orange", "buy", "buy more of .*, and less of orange 1"),
        ("broken", "buy", "answers to buy are faults"),
    ],
)
def test_the_first_advice_is_about_a_grave_flaw(reviews, bot, kind, words):
    assert re.search(words, reviews[bot].advice[0].says)
    assert kind_in(reviews[bot], kind).loss > kind_in(reviews["sound"], kind).loss


@pytest.mark.parametrize(("bot", "verb"), [("thrifty", "keeps"), ("wasteful", "wastes")])
def test_finds_a_misused_flask(reviews, bot, verb):
    assert any(f"{verb} the flask" in one.says for one in reviews[bot].advice)
    assert kind_in(reviews[bot], "use_flask").loss > kind_in(reviews["sound"], "use_flask").loss


def test_following_the_first_advice_makes_a_bot_better(desk, run, reviews):
    assert "always draw when the next chip is safe" in reviews["timid"].advice[0].says
    fixed = "def should_draw(view): return view.me.explosion_chance == 0"
    desk.write("fixed.py", SOUND + fixed)
    assert arena.compare("fixed.py", run.parent / "timid.py", **QUICKLY).verdict == "better"


def test_nothing_too_small_to_matter_is_said(reviews):
    for found in reviews.values():
        said = describe(found)
        assert not re.search(r"\b0\.0 (more )?points", said)
        assert not any(f"\n{one.kind} " in said for one in found.by_kind if not one.loss)
    assert any(not one.loss for found in reviews.values() for one in found.by_kind)


def test_a_bot_that_plays_as_the_judge_would_gets_one_sentence(desk):
    desk.write("same.py", LIKE_THE_JUDGE)
    arena.run(["same.py", "house"], games=2, out="run", **QUICKLY)
    found = review(desk.folder / "run", "same", None, Listener())
    assert (found.advice, found.costliest) == ([], [])
    assert describe(found).endswith("\nIn 2 games, the expert finds nothing to fix in same.\n")


def test_the_totals_agree(reviews):
    for found in reviews.values():
        assert sum(found.by_round) == pytest.approx(found.loss, abs=0.01)
        assert sum(one.loss for one in found.by_kind) == pytest.approx(found.loss, abs=0.01)


def test_tells_faults_and_houses_answers_from_the_bots_own(reviews):
    buying = kind_in(reviews["broken"], "buy")
    assert buying.faults == buying.decisions
    assert kind_in(reviews["sound"], "spend_rubies").like_house
    assert not kind_in(reviews["sound"], "buy").like_house


def test_the_text_leads_to_the_decision(desk, run):
    said = desk.arena("review", run, "timid", "--games", 3).stdout
    assert said.startswith("Note on timid: imports the built-in bot planner\n\n1. It stops too")
    assert "In 3 games" in said
    assert "estimates" in said
    assert re.search(r"round \d: stopped at \d+% risk; drawing was worth about", said)
    loss, see = re.search(r"about ([\d.]+) more points.\n  See it: arena (.*)", said).groups()
    shown = desk.arena(*shlex.split(see.replace("\\", "/")), "--trusted").stdout
    assert f"as in the game. That loses about {loss} points." in shown


def test_a_costly_decision_has_its_number_among_the_seats_decisions(run, reviews):
    assert reviews["reckless"].costliest
    for costly in reviews["reckless"].costliest:
        view, decision, _ = list(arena.decisions(run, "reckless", game=costly.game))[
            costly.decision - 1
        ]
        assert (view.round, decision.kind) == (costly.round, costly.kind)
        assert [chip.code for chip in view.me.pot] == costly.scene.pot


def test_the_experts_play_for_the_win_is_no_loss(desk):
    arena.run(["expert", "planner"], games=12, out="run", **QUICKLY)
    assert arena.review("run", "expert").by_round[-1] == 0
    with StoredRun("run") as stored:
        bot, gambles = stored.bot_named("expert"), 0
        for game in stored.results():
            turns = stored_turns(stored, game)
            turns = [turn for turn in turns if game.seats[turn.decision.seat].bot == bot]
            last = (it for it in judge(game.number, turns) if it.turn.view.round == 9)
            gambles += sum(it.turn.choice != it.appraisal.best for it in last)
    assert gambles, "these games must hold a choice that is not the best for points"


def lost(round, loss, bought=(), better=()):
    """A purchase that lost points."""
    view = SimpleNamespace(round=round, me=SimpleNamespace(explosion_chance=0))
    turn = SimpleNamespace(view=view, choice=bought)
    return Judgment(1, turn, Appraisal((bought, better), [-loss, 0]))


def test_advice_names_a_round_in_which_it_can_be_followed():
    losses, habit = Losses(), Habit("buy", None)
    for costly in (
        lost(2, 5, (G1,), (B1,)),
        lost(2, 5, (G1,), (R1,)),
        *[lost(n, 4, (G1,), (P1,)) for n in (3, 4, 5, 5, 6, 7, 8, 3)],
    ):
        losses.habits[habit].add(costly)
    losses.habits[habit].add(lost(5, 1, (G1,), (P1,)))
    # Round 2 lost the most, 10 points, but purple is not for sale then. Round 5 lost 9.
    assert advice(losses, habit) == (
        "It buys the wrong chips: buy more of purple 1, and less of green 1, especially in round 5."
    )


def test_a_fault_is_not_taken_for_a_choice(desk):
    source = (
        "def should_draw(view): return 1 / (view.round - 3) and JUDGE.best(view, view.decision)"
    )
    desk.write("crashes.py", LIKE_THE_JUDGE + source)
    arena.run(["crashes.py", "house"], games=6, out="run", on_fault="ignore", **QUICKLY)
    found = arena.review("run", "crashes")
    assert [tip.says[:28] for tip in found.advice] == ["It has faults in should_draw"]
    assert found.costliest == []


def test_one_decision_is_no_habit(desk):
    once = "def should_draw(view): return view.round > 1 and JUDGE.best(view, view.decision)"
    desk.write("once.py", LIKE_THE_JUDGE + once)
    arena.run(["once.py", "house"], games=2, out="run", **QUICKLY)
    found = arena.review("run", "once", games=1)
    assert [(costly.round, costly.kind) for costly in found.costliest] == [(1, "should_draw")]
    assert found.advice == []
    assert "No habit of once costs it much." in describe(found)


@pytest.mark.parametrize("books", ["2", "random"])
def test_has_words_for_any_decision(desk, books):
    arena.run(["random", "house"], games=2, books=books, test_tubes=True, out="run", **QUICKLY)
    with StoredRun("run") as stored:
        for number in range(1, stored.total_games + 1):
            losses = Losses()
            turns = stored_turns(stored, stored.result(number))
            turns = [turn for turn in turns if turn.decision.seat == number % 2]
            judgments = judge(number, turns)
            losses.add_game(number, turns, [])
            sentences = [advice(losses, habit) for habit in losses.habits]
            for sentence in [*sentences, *map(what_it_cost, judgments)]:
                assert not re.search(r"None|True|False|[{}]", sentence)


def test_forfeited_games_are_left_out(desk):
    desk.write("quitter.py", "import os\ndef should_draw(view): os._exit(1)")
    desk.run("quitter.py", "house", "--jobs", 1, games=2)
    found = json.loads(desk.arena("review", "run", "quitter", "--format", "json").stdout)
    assert (found["games"], found["forfeits"], found["advice"]) == (0, 2, [])
    assert "forfeited every game" in desk.arena("review", "run", "quitter").stdout


def test_an_opponents_seats_are_not_counted_as_games(desk):
    arena.run(["house"], against=["cautious"], games=4, out="run", **QUICKLY)
    assert arena.review("run", "cautious").games == 4


def test_the_report_holds_the_reviews_asked_for_and_no_name_or_path(desk, run):
    def page(*options):
        desk.arena("report", run, "-o", "page.html", "--games", 1, *options)
        return (desk.folder / "page.html").read_text(encoding="utf-8")

    assert page("--review", "timid", "--review", "orange").count('"review":{') == 2
    everyone = page("--review", "all", "--anonymous")
    assert everyone.count('"review":{') == len(BOTS)
    assert "thrifty" not in everyone
    assert run.parent.name not in everyone


def test_mistakes_get_a_sentence(desk, run):
    assert "timid" in desk.arena("review", run, "timd", status=2).stderr
    assert "no page" in desk.arena("report", run, "--review", "investor", status=2).stderr
    assert "needs --review" in desk.arena("report", run, "--games", 5, status=2).stderr
    desk.arena("review", run, "timid", "--games", 0, status=2)


def test_a_damaged_game_gets_a_sentence(desk):
    arena.run(["house", "cautious"], games=2, out="run", **QUICKLY)
    with closing(sqlite3.connect(desk.folder / "run" / layout.STORE)) as store, store:
        store.execute("UPDATE games SET deal = deal + 100")
    assert "do not fit" in desk.arena("review", "run", "house", status=1).stderr
