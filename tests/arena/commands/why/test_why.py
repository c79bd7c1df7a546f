import json
import shutil

import pytest

import arena
from arena.commands.why.result import describe
from engine import KINDS, view_from_dict
from tests.arena.commands.why.conftest import COUNTER, QUICKLY, numbers_of, play_a_run, words_after
from tests.conftest import ROOT, UNASKED

pytestmark = pytest.mark.slow

FAILS_IN_ROUND_3 = COUNTER.replace("    return", "    assert view.round != 3\n    return")


def why(desk, *words, **options):
    return json.loads(
        desk.arena("why", "run", *words, "--format", "json", *UNASKED, **options).stdout
    )


@pytest.mark.parametrize("portable", ["", "1"])
def test_a_bot_is_played_up_to_the_moment_and_only_its_prints_then_are_shown(desk, run, portable):
    number = numbers_of("should_draw")[19]
    found = why(desk, "mine", 1, number, env={"QUACKS_ARENA_PORTABLE": portable})
    view, decision, choice = list(arena.decisions(run, "mine", game=1))[number - 1]
    assert found["printed"] == "question 20\n"
    assert found["view"] == view.to_dict()
    assert view_from_dict(found["view"]).me.pot == view.me.pot
    assert (found["kind"], found["choices"]) == (decision.kind, [False, True])
    assert found["played"] is found["answer"] is choice
    assert (len(found["estimates"]), max(found["estimates"])) == (2, 0)
    assert found["differences"] == []


@pytest.mark.parametrize("trusted", [True, False])
def test_prints_are_there_even_when_the_log_was_capped(desk, trusted):
    play_a_run(desk, COUNTER.replace("asked)", "asked, '.' * 2000)"))
    assert "question 40 " not in desk.log("mine")
    options = {"trusted": True} if trusted else {"sandbox": "available"}
    found = arena.why("run", "mine", 1, numbers_of("should_draw")[39], **options)
    assert found.printed == f"question 40 {'.' * 2000}\n"


def test_every_kind_of_decision_is_shown_and_answered_as_it_was_played(desk):
    """`random` draws from `view.rng`, so it answers the same only if it is in the same state."""
    options = {"books": "random", "test_tubes": True, "games": 24, "out": "run"}
    arena.run(["random", "gambler"], **options, **QUICKLY)
    places = {
        decision.kind: (game, number)
        for game in range(1, 25)
        for number, (_, decision, _) in enumerate(arena.decisions("run", "random", game=game), 1)
    }
    assert set(places) == set(KINDS)
    for kind, place in places.items():
        found = arena.why("run", "random", *place)
        assert (found.kind, found.answer, found.differences) == (kind, found.played, [])
        data = json.loads(json.dumps(found.to_dict()))
        assert data["played"] in data["choices"] == data["view"]["decision"]["choices"]
        assert "<- played" in describe(found)


def test_another_version_is_asked_the_same_question_though_it_differs_on_the_way(desk, run):
    desk.write("timid.py", COUNTER.replace("view.me.explosion_chance <= 0.25", "False"))
    turns = list(arena.decisions(run, "mine", game=1))
    draws = [number for number in numbers_of("should_draw") if turns[number - 1][2]]
    found = why(desk, "mine", 1, draws[5], "--with", "timid.py")
    assert (found["asked"], found["played"], found["answer"]) == ("timid", True, False)
    assert [it["decision"] for it in found["differences"]] == draws[:5]
    said = desk.arena("why", run, "mine", 1, draws[5], "--with", "timid.py").stdout
    assert "timid answered 5 decisions differently" in said
    assert "timid answers False (stop), unlike in the game." in said


def test_a_decision_that_is_left_to_house_counts_and_says_so(desk, run):
    said = desk.arena("why", run, "mine", 1, numbers_of("buy")[0], *UNASKED).stdout
    assert "mine has no buy(), so house answers (" in said


def test_the_runs_copy_is_asked_and_not_the_edited_file(desk, run):
    desk.write("mine.py", "def should_draw(view): raise ValueError")
    said = desk.arena("why", run, "mine", 1, numbers_of("should_draw")[0], *UNASKED).stdout
    assert "| question 1\n" in said
    assert "To ask your newest version, add --with mine.py\n" in said


def test_the_bot_is_isolated_unless_trusted_even_if_the_run_was_trusted(desk):
    play_a_run(
        desk, "import sys\ndef should_draw(view): print('click' in sys.modules); return 0 > 1"
    )
    number = numbers_of("should_draw")[0]
    assert why(desk, "mine", 1, number)["printed"] == "False\n"
    assert "| True" in desk.arena("why", "run", "mine", 1, number, "--trusted").stdout


def test_every_reader_of_a_run_gets_a_command_for_a_fault(desk):
    desk.write("mine.py", FAILS_IN_ROUND_3)
    said = desk.arena("run", "mine.py", "house", "--games", 2, "--out", "run")
    turns = enumerate(arena.decisions("run", "mine", game=1), start=1)
    first = next(n for n, (view, it, _) in turns if (view.round, it.kind) == (3, "should_draw"))
    expected = ["why", "run", "mine", "1", str(first)]
    assert words_after("See it:", said.stdout + said.stderr) == expected
    assert words_after("See it:", desk.arena("replay", "run", 1).stdout) == expected
    assert f"for RUN: arena why RUN mine 1 {first}\n" in desk.log("mine")
    shown = desk.arena(*expected, *UNASKED).stdout
    assert "In the game, mine had a fault here" in shown
    assert "assert view.round != 3" in shown


@pytest.mark.parametrize(
    "command",
    [
        "check mine.py --games 2 --against cautious",
        "play cautious mine.py --players 3 --books 2",
        "play mine.py --contest contest.toml --cards",
    ],
)
def test_check_and_play_give_a_command_that_leads_to_the_moment(desk, command):
    desk.write("mine.py", FAILS_IN_ROUND_3)
    desk.write("contest.toml", 'cards = false\nplayers = 3\nagainst = ["gambler"]')
    said = desk.arena(*command.split(), status=int("check" in command)).stdout
    shown = desk.arena(*words_after("See it:", said)).stdout
    assert "In round 3:" in shown
    assert "In the game, mine had a fault here" in shown
    assert "mine has a fault here" in shown


def test_check_shows_the_moment_of_a_fault_that_no_command_leads_to(desk):
    desk.write("mine.py", "def move_droplet(view, choices): raise ValueError")
    (problem,) = arena.check("mine.py", games=1, trusted=True).problems
    assert (problem.see, problem.moment[-1][:15]) == ("", "move_droplet():")


def test_a_forfeit_is_shown_and_a_later_decision_says_that_it_was_never_asked(desk):
    source = COUNTER.replace(
        "    return", "    if asked == 5: __import__('os')._exit(1)\n    return"
    )
    play_a_run(desk, source, trusted=False)
    fifth, sixth = numbers_of("should_draw")[4:6]
    assert "mine forfeits here" in desk.arena("why", "run", "mine", 1, fifth, *UNASKED).stdout
    said = desk.arena("why", "run", "mine", 1, sixth, *UNASKED).stdout
    assert f"mine had forfeited at decision {fifth}, and was not asked this" in said
    assert f"it forfeits at decision {fifth}" in said
    assert len(why(desk, "mine", 1)["decisions"]) == fifth


def test_an_opponent_that_sits_twice_is_told_apart_by_its_seat(desk):
    arena.run(["house"], against=["cautious"], players=3, games=1, out="run", **QUICKLY)
    seats = [n for n, seat in enumerate(desk.games()[0]["seats"]) if seat["bot"] == "cautious"]
    assert [why(desk, "cautious", 1, 3, "--seat", n)["view"]["seat"] for n in seats] == seats
    assert why(desk, "cautious", 1, 3)["seat"] == seats[0]


def test_a_function_leaves_no_code_but_its_moment_is_shown(desk):
    arena.run({"mine": lambda view: False, "house": "house"}, games=1, out="run", **QUICKLY)
    said = desk.arena("why", "run", "mine", 1, 2).stdout
    assert "<- played" in said
    assert "name it with --with" in said
    assert (
        "--with" in desk.arena("why", "run", "mine", 1, 2, "--test", "test_a.py", status=2).stderr
    )


def test_without_a_number_the_decisions_are_listed(desk, run):
    listed = why(desk, "mine", 1)["decisions"]
    kinds = [decision.kind for _, decision, _ in arena.decisions(run, "mine", game=1)]
    assert [(it["decision"], it["kind"]) for it in listed] == list(enumerate(kinds, start=1))
    assert "drew at 0% risk" in desk.arena("why", run, "mine", 1).stdout


def test_a_repeated_fault_is_not_shown_as_a_choice(desk):
    source = "def buy(view, choices): assert view.round < 5; return choices[-1]\n"
    source += "def should_draw(view): assert view.round not in (3, 4); return len(view.me.pot) < 3"
    play_a_run(desk, source)
    listed = why(desk, "mine", 1)["decisions"]
    buying = [
        (it["round"], bool(it["fault"]), it["is_fault_unsure"])
        for it in listed
        if it["kind"] == "buy"
    ]
    assert buying == [(round, round >= 5, False) for round, _, _ in buying]
    assert buying[-2][1]
    # It also stops by choice in later rounds, which the store cannot tell from the second fault.
    drawing = [
        (it["round"], it["is_fault_unsure"]) for it in listed if it["fault"] and it["kind"] != "buy"
    ]
    assert drawing[:2] == [(3, False), (4, True)]


def test_a_print_cannot_move_the_cursor(desk):
    play_a_run(desk, COUNTER.replace("question", "\\x1b[2J"))
    said = desk.arena("why", "run", "mine", 1, numbers_of("should_draw")[0], "--trusted").stdout
    assert "[2J 1" in said
    assert "\x1b" not in said


@pytest.mark.parametrize("format", [1, 2])
def test_a_released_run_is_shown(desk, format):
    shutil.unpack_archive(ROOT / f"tests/arena/store/format_{format}.zip", "old")
    folder = next(desk.folder.rglob("run.sqlite")).parent
    name = next(arena.games(folder))["seats"][0]["bot"]
    found = arena.why(folder, name, 1, 4, bot="house")
    assert found.played == list(arena.decisions(folder, name, game=1))[3][2]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("why run mine 1 0", "There is no decision 0: mine had"),
        ("why run mine 1 9999", "counted from 1"),
        ("why run mine 3 1", "it holds games 1 to 2"),
        ("why run mien 1 1", "Did you mean mine?"),
        ("why run mine 1 1 --seat 5", "not 5"),
        ("why run mine 1 --debug", "give its number"),
        ("why run mine 1 1 --debug --format json", "Drop --debug"),
        ("why run mine 1 1 --test moment.txt", "must end in .py"),
        ("play mine.py --why 3", "needs its --seed"),
        ("play mine.py --debug", "add --why N"),
        ("play mine.py --seed 1 --why 3 --seat 2", "seats 0 to 1"),
    ],
)
def test_mistakes_get_a_sentence(desk, run, words, says):
    assert says in desk.arena(*words.split(), status=2).stderr


def test_a_game_that_the_bot_did_not_play_names_some_that_it_did(desk):
    arena.run(["house", "cautious", "gambler"], players=2, games=4, out="run", **QUICKLY)
    played = [game["game"] for game in desk.games() if "house" in str(game["seats"])]
    missed = min(set(range(1, 7)) - set(played))
    with pytest.raises(arena.UsageError, match=f"Its first games: {played[0]}, {played[1]}"):
        arena.why("run", "house", missed, 1)
