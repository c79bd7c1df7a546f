from datetime import datetime, timezone

import pytest

import arena
from arena.tournament.contest import read_contest
from arena.tournament.field import gather

SOUND = "def should_draw(view): return view.me.explosion_chance <= 0.2"


@pytest.mark.slow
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
        ("seed = 1", "seed is not allowed"),
        ("trusted = true", "trusted is not allowed"),
        ("books = random", "is not TOML"),
        ("players = 5", "from 2 to 4"),
        ("cards = 'no'", "true or false"),
        ("bots = ['hous']", "Did you mean house?"),
        ("against = 3", "a list of bots"),
        ("packages = ['scikit-learn']", "import name"),
        ("packages = 3", "a list of names"),
        ("deadline = 'Friday'", "a day and a time"),
        ("deadline = 23:59:00", "a day and a time"),
        ("deadline = 9999-12-31", "a day and a time"),
        ("late = { days = 3, per_day = 10 }", "below the line"),
        ("[grades]\nlate = 3", "days and a price"),
        ("[grades]\nlate = { days = 1.5, per_day = 10 }", "a whole number"),
        ("[grades]\nstarter_plays = 'yes'", "true or false"),
        pytest.param("bots = " + "[" * 5000, "too many brackets", id="nested"),
        pytest.param("#" * 100_001, "has over 0.1 MB.*file[?]$", id="large"),
        ("grades = 50", "is a section"),
        ("[grades]\nplays = 'A'", "takes a number"),
        ("[grades]\nplays = 50\nbooks = 2", "Move it above"),
        ("[grades]\nbeats = ['house']", "a grade for each bot"),
        ("[grades]\nbeats = { hous = 70 }", "Did you mean house?"),
        ("[grades]\nbeats = { base.py = 70 }", "needs quotes"),
        ("[grades]\nplays = 50\nbeats = { house = 40 }", "less than plays"),
    ],
)
def test_a_wrong_contest_file_is_named(desk, text, says):
    with pytest.raises(arena.UsageError, match=rf"contest\.toml.*{says}"):
        arena.run(contest=desk.write("contest.toml", text))


@pytest.mark.slow
def test_packages_hold_in_every_command_and_after_resume(desk):
    flag = ["--contest", desk.write("contest.toml", "packages = []")]
    eager = desk.write("eager.py", f"import click\n{SOUND}")
    assert "allows no package" in desk.arena("check", eager, *flag, status=1).stdout
    assert "allows no package" in desk.arena("play", eager, *flag, status=1).stderr
    assert "allows no package" in desk.arena("compare", eager, "house", *flag, status=1).stderr
    late = desk.write("late.py", "def buy(view):\n    import click\n    return ()")
    first = arena.run([eager, late, "house"], contest=flag[1], games=2, jobs=1, out="run")
    assert [bot.name for bot in first.skipped] == ["eager"]
    resumed = arena.resume("run", games=4, sandbox="available", jobs=1)
    before, after = (sum(row.faults for row in run.standings) for run in (first, resumed))
    assert 0 < before < after


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("2027-03-01T23:59:00+09:00", datetime(2027, 3, 1, 14, 59, tzinfo=timezone.utc)),
        ('"2027-03-01T23:59:00Z"', datetime(2027, 3, 1, 23, 59, tzinfo=timezone.utc)),
        ("2027-03-01 18:00:00", datetime(2027, 3, 1, 18).astimezone()),
        ("2027-03-01", datetime(2027, 3, 1, 23, 59, 59).astimezone()),
    ],
)
def test_a_deadline_always_has_an_offset(desk, written, meant):
    assert read_contest(desk.write("contest.toml", f"deadline = {written}")).deadline == meant


def test_rungs_are_ordered_by_their_grades(desk):
    text = "[grades]\nplays = 50\nbeats = { planner = 100, house = 72.5 }"
    grades = read_contest(desk.write("contest.toml", text)).grades
    assert grades[:2] == (50, (("house", 72.5), ("planner", 100)))


@pytest.mark.parametrize("path", ["./house", "house/"])
def test_a_folder_with_a_built_in_bots_name_is_that_folder(desk, path):
    desk.write("house/bot.py", "def should_draw(view): return False")
    desk.write("contest.toml", f'bots = ["{path}", "house"]')
    entries, _ = gather(read_contest("contest.toml").bots)
    assert [entry.main for entry in entries] == ["bot.py", "house.py"]
