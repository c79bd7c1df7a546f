import csv
import io
import json
import sqlite3
from contextlib import closing

import pytest
import trueskill

from arena.version import VERSION

TWO_LINES = "def should_draw(view):\n    return view.me.explosion_chance <= 0.25\n"
ROW = """rank rank_low rank_high bot rating mu sigma games
win_rate mean_score mean_place faults forfeits"""


@pytest.mark.slow
def test_a_two_line_bot_plays_and_the_standings_follow_from_the_export(desk):
    rows = desk.run(desk.write("my_bot.py", TWO_LINES), "house", "cautious", games=30)
    games = desk.games()
    assert [game["game"] for game in games] == list(range(1, 31))
    assert (desk.results["seed"], desk.results["total_games"]) == (1, 30)
    assert [line.split()[0] for line in desk.last.stderr.splitlines()] == ["In", "Guards:", "The"]

    judge = trueskill.TrueSkill(tau=0, draw_probability=0.01)
    ratings = dict.fromkeys(rows, judge.create_rating())
    wins = dict.fromkeys(rows, 0)
    for game in games:
        names, places = zip(*((seat["bot"], seat["place"]) for seat in game["seats"]), strict=True)
        rated = judge.rate([(ratings[name],) for name in names], places)
        ratings.update((name, team[0]) for name, team in zip(names, rated, strict=True))
        for name, place in zip(names, places, strict=True):
            wins[name] += (place == 1) / places.count(1)
        assert all({"round", "type"} <= event.keys() for event in game["events"])
    for name, row in rows.items():
        assert set(ROW.split()) <= row.keys()
        assert row["rating"] == pytest.approx(ratings[name].mu - 3 * ratings[name].sigma)
        assert row["win_rate"] == pytest.approx(wins[name] / 30)
    assert [row["rating"] for row in rows.values()] == sorted(
        (r["rating"] for r in rows.values()), reverse=True
    )


@pytest.mark.slow
def test_with_no_bot_the_built_in_ones_play_and_one_alone_joins_them(desk):
    built_in = {line.split()[0] for line in desk.arena("bots").stdout.splitlines()}
    assert built_in >= {"house", "random", "cautious", "gambler"}
    assert desk.run().keys() == built_in
    assert desk.run(desk.write("mine.py", TWO_LINES), out="b").keys() == built_in | {"mine"}
    assert desk.run("house", out="c").keys() == built_in


SPAWNED = (
    "-c",
    "import multiprocessing as m, arena.cli as c; m.set_start_method('spawn'); c.main()",
)


@pytest.mark.slow
def test_one_seed_gives_one_export(desk):
    bots = ["random", "house", "gambler", "gardener", "investor"]
    desk.run(*bots, "--jobs", 1, out="one", games=24)
    desk.run(*bots[::-1], "--jobs", 2, out="two", games=24)
    desk.run(*bots, "--jobs", 2, out="spawned", games=24, python=SPAWNED)
    desk.run(*bots, "--jobs", 1, "--trusted", out="trusted", games=24)
    desk.run(*bots, "--seed", 2, out="other", games=24)
    assert len({desk.export(run) for run in ("one", "two", "spawned", "trusted")}) == 1
    assert desk.export("other") != desk.export("one")
    for run in ("two", "spawned"):
        assert "worker-2 playing games" in (desk.folder / run / "run.log").read_text()


@pytest.mark.slow
def test_the_store_holds_what_the_run_was_and_little_for_each_game(desk):
    desk.run(
        desk.write("mine.py", TWO_LINES), "investor", "gardener", "cautious", "--trusted", games=100
    )
    with closing(sqlite3.connect("run/run.sqlite")) as db:
        meta = {key: json.loads(value) for key, value in db.execute("SELECT * FROM meta")}
        assert db.execute("PRAGMA user_version").fetchone() == (3,)
        assert (TWO_LINES.encode(),) in db.execute("SELECT content FROM files").fetchall()
        assert db.execute("SELECT avg(length(events)) FROM games").fetchone()[0] < 3000
    assert (meta["product_version"], meta["settings"]["seed"]) == (VERSION, 1)
    desk.run("run/entries/mine", "investor", "gardener", "cautious", out="again", games=100)
    assert desk.export("again") == desk.export()


@pytest.mark.slow
def test_equal_names_are_told_apart_whatever_their_order(desk):
    bots = [
        desk.write("old/bot.py", TWO_LINES),
        desk.write("new/bot.py", TWO_LINES + "#"),
        "house",
        "house",
    ]
    assert desk.run(*bots).keys() == {"bot-old", "bot-new", "house", "house-2"}
    desk.run(*bots[::-1], out="b")
    assert desk.export("b") == desk.export()


@pytest.mark.slow
def test_a_bot_that_cannot_load_is_left_out(desk):
    broken = desk.write("broken.py", "def should_draw(view)\n")
    assert desk.run(broken, "house", "random", "--players", 3).keys() == {"house", "random"}
    assert desk.skipped["broken"].startswith("broken.py, line 1: SyntaxError")
    assert "line 1" in desk.arena("run", broken, status=1).stderr
    assert "no contest" in desk.arena("run", broken, "house", status=1).stderr
    assert not (desk.folder / "results").exists()


@pytest.mark.slow
def test_an_out_that_holds_anything_is_left_alone(desk):
    desk.write("taken/notes.txt", "mine")
    for out in ("taken", "taken/notes.txt", "taken/notes.txt/below"):
        assert "--out" in desk.arena("run", "house", "random", "--out", out, status=1).stderr
    assert [path.read_text() for path in (desk.folder / "taken").iterdir()] == ["mine"]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["run", "cautios"], "Did you mean cautious?"),
        (["run", "--games", "0"], "from 1 to"),
        (["run", "--jobs", "0"], "from 1"),
        (["run", "--time-limit", "nan"], "time limit"),
        (["run", "house", "random", "--players", "4"], "cannot fill 4 seats"),
        (["run", "--books", "green=5"], "green=2,blue=4"),
        (["play", *["house"] * 5], "4 seats"),
        (["standings", "nowhere"], "Name a folder that `arena run` made"),
    ],
)
@pytest.mark.slow
def test_wrong_usage_gets_a_sentence(desk, words, says):
    assert says in desk.arena(*words, status=2).stderr


@pytest.mark.slow
def test_standings_and_exports_of_a_stored_run(desk):
    rows = desk.run("house", "random", "cautious", "--players", 2, games=8)
    assert desk.arena("standings", "run", "--format", "json").stdout == desk.last.stdout
    desk.arena("standings", "run", "--format", "csv", "-o", "table.csv")
    table = list(csv.DictReader(io.StringIO((desk.folder / "table.csv").read_text())))
    assert [row["bot"] for row in table] == list(rows)
    assert desk.arena("standings", "run", "--format", "markdown").stdout.count("\n|") == 4
    assert "not only wins" in desk.arena("standings", "run").stdout

    seats = list(csv.DictReader(io.StringIO(desk.arena("export", "run", "--format", "csv").stdout)))
    assert [int(seat["score"]) for seat in seats] == [
        s["score"] for g in desk.games() for s in g["seats"]
    ]
    assert len(desk.arena("export", "run", "--bot", "house").stdout.splitlines()) == 8
    assert "Did you mean house?" in desk.arena("export", "run", "--bot", "hose", status=2).stderr
    assert "games 1 to 12" in desk.arena("replay", "run", 13, status=2).stderr
    assert "database" in desk.arena("export", "run", "-o", "run/run.sqlite", status=1).stderr


@pytest.mark.parametrize("books", ["2", "3", "4", "random", "green=2,blue=4"])
@pytest.mark.slow
def test_a_bot_written_for_set_one_plays_any_books(desk, books):
    bots = [desk.write("mine.py", TWO_LINES), "investor", "gardener", "gambler"]
    rows = desk.run(*bots, "--books", books, "--test-tubes", "--trusted", games=20)
    assert not any(row["faults"] for row in rows.values())
    mixes = {tuple(game["events"][0]["books"]) for game in desk.games()}
    assert len(mixes) > 15 if books == "random" else len(mixes) == 1
