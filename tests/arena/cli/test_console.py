import pytest

SOUND = "def should_draw(view): return view.me.explosion_chance <= 0.2"


@pytest.mark.slow
def test_a_console_that_cannot_print_a_name_does_not_crash(desk):
    words = ["run", desk.write("김민준.py", SOUND), "house", "--games", 2]
    assert "\\uae40" in desk.arena(*words, env={"PYTHONIOENCODING": "ascii"}).stdout
