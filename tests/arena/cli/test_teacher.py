import csv
import io
import json

import pytest
from wcwidth import wcswidth

import arena
from arena.output.tables import render

SOUND = "def should_draw(view): return view.me.explosion_chance <= 0.2"


def test_a_dry_run_tries_everyone_and_stores_nothing(desk):
    desk.write("class/sound.py", SOUND)
    desk.write("class/faulty.py", "def buy(view): return 1 / 0")
    desk.write("class/hung.py", "def buy(view):\n    while True: pass")
    desk.write("class/broken.py", "def buy(view:")
    words = ["run", "class", "--dry-run", "--time-limit", 0.1]
    told = desk.arena(*words)
    assert "In (3): faulty, hung, sound" in told.stderr
    for words_said in ("ZeroDivisionError", "forfeited 6 of 6", "LEFT OUT", "will take about"):
        assert words_said in told.stdout
    assert json.loads(desk.arena(*words, "--format", "json").stdout)["planned_games"] == 1002
    assert [path.name for path in desk.folder.iterdir()] == ["class"]


def test_a_contest_file_sets_the_rules_everywhere_and_flags_override_it(desk):
    desk.write("handout/base.py", SOUND)
    contest = 'books = 2\ncards = false\nplayers = 3\ntime-limit = 0.5\nagainst = ["base.py"]'
    flag = ["--contest", desk.write("handout/contest.toml", contest.encode("utf-16"))]
    assert list(desk.run("house", *flag, "--cards")) == ["house"]
    start = desk.games()[0]["events"][0]
    assert (start["players"], start["cards"], "red-2" in start["books"]) == (3, True, True)
    told = desk.arena("play", "house", *flag).stdout
    assert "house, base, base-2\n" in told
    assert "no fortune cards" in told
    assert "of the 0.5 s allowed" in desk.arena("check", "house", "--games", 2, *flag).stdout
    assert "against base" in desk.arena("compare", "house", "random", "--games", 3, *flag).stdout


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("boks = 2", "Did you mean books?"),
        ("seed = 1", "holds no seed"),
        ("trusted = true", "holds no trusted"),
        ("books = random", "is not TOML"),
        ("players = 5", "from 2 to 4"),
        ("cards = 'no'", "true or false"),
        ("bots = ['hous']", "Did you mean house?"),
        ("against = 3", "a list of bots"),
    ],
)
def test_a_wrong_contest_file_is_named(desk, text, says):
    with pytest.raises(arena.UsageError, match=rf"contest\.toml.*{says}"):
        arena.run(contest=desk.write("contest.toml", text))


def test_names_stay_text_and_line_up():
    names = ["김민준", "=1+1", "007", "[a](b)", "x\x1b[31m"]
    results = arena.run(dict.fromkeys(names, "random"), games=4, trusted=True, store=False, jobs=1)
    table = render(results, "table")
    assert len({wcswidth(line) for line in table.splitlines()[:7]}) == 1
    assert "\x1b" not in table
    assert " 007 " in table
    assert r"\[a\](b)" in render(results, "markdown")
    sheet = render(results, "csv").encode().decode("utf-8-sig")
    assert {"김민준", "'=1+1"} < {row["bot"] for row in csv.DictReader(io.StringIO(sheet))}


def test_a_console_that_cannot_print_a_name_does_not_crash(desk):
    words = ["run", desk.write("김민준.py", SOUND), "house", "--games", 2]
    assert "\\uae40" in desk.arena(*words, env={"PYTHONIOENCODING": "ascii"}).stdout
