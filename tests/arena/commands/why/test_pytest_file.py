import shutil

import pytest

import arena
from engine import Game, Rules
from tests.arena.commands.why.conftest import COUNTER, QUICKLY, numbers_of, play_a_run

pytestmark = pytest.mark.slow

TIMID = "def should_draw(view): return len(view.me.pot) < 1"


def write_test(desk, number, *flags, file="test_moment.py", name="mine"):
    desk.arena("why", "run", name, 1, number, "--test", file, "--trusted", *flags)
    return (desk.folder / file).read_text(encoding="utf-8")


def passes(desk, file="test_moment.py"):
    with desk.start("-q", "-p", "no:cacheprovider", file, python=("-m", "pytest")) as process:
        said = process.communicate()[0]
    assert "1 passed" in said or "1 failed" in said, said
    return "1 passed" in said


def test_a_costly_answer_fails_until_the_bot_is_fixed_and_the_run_is_not_needed(desk):
    play_a_run(desk, TIMID, cards=False)
    text = write_test(desk, numbers_of("should_draw")[1])
    assert "assert asked.answer in [True]" in text
    assert "Pot: " in text
    assert str(desk.folder) not in text
    shutil.rmtree("run")
    assert not passes(desk)
    desk.write("mine.py", COUNTER)
    assert passes(desk)
    assert desk.arena(python=["test_moment.py"]).stdout.endswith("The test passes.\n")


def test_a_fault_fails_until_it_is_fixed(desk):
    play_a_run(desk, "def should_draw(view): return 1 / 0")
    (desk.folder / "tests").mkdir()
    write_test(desk, numbers_of("should_draw")[0], file="tests/test_fault.py")
    assert not passes(desk, "tests/test_fault.py")
    desk.write("mine.py", COUNTER)
    assert passes(desk, "tests/test_fault.py")


def test_a_bot_that_remembers_is_in_the_right_state(desk):
    """It draws at its 20th question only if it has had the other 19."""
    play_a_run(desk, COUNTER.replace("view.me.explosion_chance <= 0.25", "asked % 3 != 0"))
    write_test(desk, numbers_of("should_draw")[19])
    desk.write("mine.py", COUNTER.replace("view.me.explosion_chance <= 0.25", "asked == 20"))
    assert passes(desk)


@pytest.mark.parametrize("kind", ["buy", "fortune", "should_draw"])
def test_a_bot_that_searches_gets_the_same_form(desk, kind):
    desk.write("mine/bot.py", "import arena\nchoose = arena.load('expert')")
    arena.run(["mine", "house"], games=2, books="random", time_limit=9, out="run", **QUICKLY)
    text = write_test(desk, numbers_of(kind)[0])
    assert 'BOT = Path(__file__).parent / "mine"' in text
    assert "time_limit=9" in text
    assert passes(desk)


def test_a_bot_whose_name_starts_with_a_tilde_is_named(desk, run):
    desk.write("~draft.py", COUNTER)
    text = write_test(desk, numbers_of("should_draw")[0], "--with", "~draft.py")
    assert 'BOT = Path(__file__).parent / "~draft.py"' in text


def test_it_tests_the_version_that_was_asked(desk, run):
    desk.write("it's new.py", "RISK = 0\ndef should_draw(view): return RISK > 0")
    write_test(desk, numbers_of("should_draw")[0], "--with", "it's new.py:RISK=1")
    assert passes(desk)


def test_no_file_is_replaced(desk, run):
    before = desk.files()
    assert "exists" in desk.arena("why", run, "mine", 1, 1, "--test", "mine.py", status=1).stderr
    assert desk.files() == before


@pytest.mark.parametrize("choices", ["1 7", "1 x", "1 -1"])
def test_choices_that_do_not_fit_get_a_sentence(choices):
    with pytest.raises(arena.UsageError, match=r"Choice 2, which is .* does not fit"):
        arena.ask("house", Game(Rules(2, cards=False), 1), choices)


def test_one_game_serves_any_number_of_questions():
    game = Game(Rules(2, cards=False), 1)
    first, second = (arena.ask("random", game, "1 1 1") for _ in range(2))
    assert first == second
    for _ in range(3):
        game.apply(game.decision.choices[1])
    assert first.view == game.view(game.decision.seat)
