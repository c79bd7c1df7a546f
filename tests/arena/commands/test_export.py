import csv
import json
from collections import Counter

import pytest

import arena
from arena.commands.export import export
from bots import cautious


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    bots = {"Zoë, A": "cautious", "random": "random", "gambler": "gambler"}
    out = tmp_path_factory.mktemp("export") / "run"
    arena.run(bots, games=6, books="random", test_tubes=True, seed=1, trusted=True, jobs=1, out=out)
    return out


def table(run, name):
    text = "".join(export(run, "csv", table=name)).removeprefix("\ufeff")
    return list(csv.DictReader(text.splitlines()))


def test_games_are_the_lines_of_the_export(run):
    assert list(arena.games(run)) == [json.loads(line) for line in export(run, "jsonl")]


def test_a_bot_asked_again_gives_its_stored_choices(run):
    draws = [one for one in arena.decisions(run, "Zoë, A") if one[1].kind == "should_draw"]
    assert {choice for _, _, choice in draws} == {True, False}
    assert all(cautious.should_draw(view) == choice for view, _, choice in draws)
    with pytest.raises(arena.UsageError, match="Did you mean gambler"):
        next(arena.decisions(run, "gamble"))


def test_the_rounds_add_up_to_the_games(run):
    rows = table(run, "rounds")
    for game in arena.games(run):
        for number, seat in enumerate(game["seats"]):
            own = [r for r in rows if (r["game"], r["seat"]) == (str(game["game"]), str(number))]
            events = [one for one in game["events"] if one.get("seat") == number]
            assert [(r["bot"], int(r["round"])) for r in own] == [
                (seat["bot"], n) for n in range(1, 10)
            ]
            assert sum(int(r["points"]) for r in own) == int(own[-1]["score"]) == seat["score"]
            assert {int(r["round"]) for r in own if r["exploded"] == "1"} == {
                one["round"] for one in events if one["type"] == "explode"
            }
    assert all(all(row.values()) for row in rows)


def test_there_is_a_row_for_each_decision(run):
    rows = table(run, "decisions")
    events = [event for game in arena.games(run) for event in game["events"]]
    kinds = Counter(one["kind"] for one in events if one["type"] == "choice")
    draws, stops = (sum(len(one.get(key, ())) for one in events) for key in ("draw", "stop"))
    assert Counter(row["kind"] for row in rows) == {**kinds, "should_draw": draws + stops}
    answers = Counter(row["choice"] for row in rows if row["kind"] == "should_draw")
    assert answers == {"yes": draws, "no": stops}
    assert all(all(row.values()) for row in rows)


@pytest.mark.parametrize(
    ("name", "last"),
    [
        ("rounds", ["luck", "place", "forfeit", "coins_earned", "coins_spent"]),
        ("decisions", ["explosion_chance", "place", "forfeit"]),
    ],
)
def test_new_columns_come_after_the_games_place_and_forfeit(run, name, last):
    games = list(arena.games(run))
    for row in table(run, name):
        assert list(row)[-len(last) :] == last
        seat = games[int(row["game"]) - 1]["seats"][int(row["seat"])]
        assert (int(row["place"]), int(row["forfeit"])) == (seat["place"], seat["forfeit"])


def test_a_table_is_only_csv(run):
    with pytest.raises(arena.UsageError, match="--format csv"):
        next(export(run, "jsonl", table="rounds"))
