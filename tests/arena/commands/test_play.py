import re
import zlib
from base64 import b64decode

import pytest

import arena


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


@pytest.mark.parametrize("flags", [[], ["--trusted"]])
def test_the_page_is_written_though_the_reader_leaves(desk, flags):
    desk.write("mine.py", "def should_draw(view): print('.' * 500); return view.me.white_total < 5")
    with desk.start("play", "mine.py", "--html", "game.html", *flags) as process:
        process.stdout.close()
        assert process.wait(120) == 0
    assert (desk.folder / "game.html").read_text(encoding="utf-8").endswith("</html>\n")


def test_the_page_of_a_class_has_no_prints(desk):
    for name in ("ann", "bo"):
        desk.write(f"class/{name}.py", "def should_draw(view): print('secret'); return False")

    def prints_in(bots):
        page = arena.play(bots, trusted=True).page()
        events = re.search(r'"events":"(.*?)"', page)[1]
        return b"secret" in zlib.decompress(b64decode(events))

    assert prints_in(["class/ann.py"])
    assert not prints_in(["class"])
