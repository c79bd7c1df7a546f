import json

import pytest

from tests.conftest import UNASKED

SOUND = "def should_draw(view): return view.me.explosion_chance <= 0.2"


@pytest.mark.slow
def test_a_dry_run_tries_everyone_and_stores_nothing(desk):
    desk.write("class/sound.py", SOUND)
    desk.write("class/faulty.py", "def buy(view): return 1 / 0")
    desk.write("class/hung.py", "def buy(view):\n    while True: pass")
    desk.write("class/broken.py", "def buy(view:")
    words = ["run", "class", "--dry-run", "--time-limit", 0.1, *UNASKED]
    told = desk.arena(*words)
    assert "In (3): faulty, hung, sound" in told.stderr
    for words_said in (
        "Trial",
        "ZeroDivisionError",
        "forfeited 6 of 6",
        "LEFT OUT",
        "will take about",
    ):
        assert words_said in told.stdout
    assert json.loads(desk.arena(*words, "--format", "json").stdout)["planned_games"] == 1002
    assert [path.name for path in desk.folder.iterdir()] == ["class"]
