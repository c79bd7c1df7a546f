import pytest


@pytest.mark.parametrize("flags", [[], ["--trusted"]])
@pytest.mark.slow
def test_play_shows_prints_beside_the_moves_as_text(desk, flags):
    bot = desk.write(
        "bot.py", "def buy(view):\n    print('round', view.round, '\\x1b[2J')\n    return ()"
    )
    lines = desk.arena("play", bot, "--seed", 1, *flags).stdout.splitlines()
    assert lines[lines.index("  bot    | round 3 \\x1b[2J") + 1] == "  bot    buys nothing"


@pytest.mark.slow
def test_a_breakpoint_works_when_trusted_and_is_skipped_otherwise(desk):
    bot = desk.write("bot.py", "def buy(view):\n    breakpoint()\n    return ()")
    told = desk.arena("play", bot, "--trusted", input="p view.round * 111\nc\nq\ny\n", status=130)
    assert "(Pdb) 111" in told.stdout
    assert "breakpoint() is skipped" in desk.arena("play", bot).stdout


@pytest.mark.slow
def test_a_person_plays_a_whole_game_and_a_typo_asks_again(desk):
    words = ["play", "human", "house", "--seed", 1, "--books", "random", "--test-tubes"]
    told = desk.arena(*words, input="what\n99\n\n" + "2\n" * 400).stdout
    assert told.count("Type a number from 1 to") == 3
    assert "Risk: [" in told
    assert "== Result ==" in told
    assert "input ended" in desk.arena(*words, status=1).stderr


@pytest.mark.slow
def test_a_person_draws_until_there_is_a_risk_and_is_told_what_things_do(desk):
    words = ["play", "human", "house", "--seed", 1, "--no-cards"]
    told = desk.arena(*words, input="?\na\n" + "1\n" * 3 + "q\n", status=130).stdout
    _, first, second, *later = told.split("--- human")
    assert "lowers your risk" in first
    assert "Risk: [" in second
    assert "] 0%" not in second
    assert "a) draw until" not in second
    assert any("For sale" in prompt and "G green" in prompt for prompt in later)
