import subprocess
import sys

import pytest

SOUND = "def should_draw(view): return view.me.explosion_chance <= 0.2"


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="There, pipes cannot be told apart.")
@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
def test_one_screen_gets_each_note_and_reason_once(desk, flags):
    for name, source in {"one": SOUND, "twin": SOUND, "broken": "def buy(view:"}.items():
        desk.write(f"class/{name}.py", source)
    words = [sys.executable, "-m", "arena", "run", "class", "--games", "2", "--trusted", *flags]
    screen = subprocess.run(
        words, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=True
    ).stdout
    assert screen.count("SyntaxError") == screen.count("has the same code as twin") == 1
    assert "broken" in screen.partition("Guards:")[2]


@pytest.mark.slow
def test_standings_that_go_elsewhere_are_whole(desk):
    desk.write("class/sound.py", SOUND)
    desk.write("class/broken.py", "def buy(view:")
    said = desk.arena("run", "class", "house", "--games", 2, "--trusted")
    assert "SyntaxError" in said.stdout
    assert "SyntaxError" in said.stderr
