"""The coins of the table of rounds, against what the engine offers and takes."""

import csv
import shutil
from itertools import product
from pathlib import Path

import pytest

import arena
from arena.commands.export import export
from arena.store.reader import StoredRun
from arena.story.retrace import turns_of
from arena.tournament.settings import Settings
from engine import Game
from engine.board import COINS_PER_POINT, ROUNDS
from engine.reference import RULES_VERSION
from tests.conftest import ROOT


def check_coins(folder):
    """Check every row against the game as the engine plays it again. Returns the cases met."""
    text = "".join(export(Path(folder), "csv", table="rounds")).removeprefix("\ufeff")
    found = {
        (int(row["game"]), int(row["seat"]), int(row["round"])): (
            int(row["coins_earned"]),
            int(row["coins_spent"]),
        )
        for row in csv.DictReader(text.splitlines())
    }
    expected, cases = {}, set()
    with StoredRun(folder) as run:
        for result in run.results():
            for seat, round, case, coins in coins_of(run, result):
                expected[result.number, seat, round] = coins
                cases.add((round == ROUNDS, case))
    assert found == expected
    return cases


def coins_of(run, result):
    settings = Settings(**run.settings)
    game = Game(settings.rules, settings.deal_seed(result.deal))
    turns = turns_of(game, run.events(result.number))
    asked = {(t.decision.seat, t.view.round, t.decision.kind): t.choice for t in turns}
    protected = {(event["seat"], event["round"]) for event in game.events if event.get("protected")}
    for player in game.view(0).players:
        for past in player.history:
            when, space = (player.seat, past.round), past.space
            if not past.exploded:
                case = "whole"
            elif when in protected:
                case = "protected"
            elif past.round < ROUNDS:
                case = asked[(*when, "after_explosion")]
            else:
                case = "buy" if space.coins // COINS_PER_POINT > space.points else "points"
            earned = 0 if case == "points" else space.coins
            spent = game.view(0).price(past.bought)
            if past.round == ROUNDS:
                spent = earned - earned % COINS_PER_POINT
            assert spent <= earned
            yield *when, case, (earned, spent)


class Reckless:
    """It explodes every other round or so, and buys blues, which protect under `blue-2`."""

    def should_draw(self, view):
        return view.me.explosion_chance <= 0.6

    def after_explosion(self, view, choices):
        return view.rng.choice(choices)

    def buy(self, view, choices):
        return max(choices, key=lambda basket: sum(c.value for c in basket if c.color == "blue"))


def play(**options):
    bots = {"reckless": Reckless, "gambler": "gambler", "investor": "investor"}
    return arena.run(bots, seed=1, trusted=True, jobs=1, out="run", **options).folder


def test_explosions_of_every_kind_in_the_last_round_and_before(desk):
    cases = check_coins(play(games=30, books=2, cards=False))
    kinds = ("whole", "protected", "points", "buy")
    # No space that an exploded pot reaches has coins that are worth more than its points.
    assert cases == set(product((False, True), kinds)) - {(True, "buy")}


def test_books_and_cards_that_move_the_scoring_space_or_give_chips(desk):
    assert (False, "whole") in check_coins(play(games=12, books="random", test_tubes=True))


@pytest.mark.skipif(RULES_VERSION != 1, reason="they were played under version 1 of the rules")
@pytest.mark.parametrize("kept", ["format_1.zip", "format_2.zip"])
def test_the_runs_of_earlier_releases(desk, kept):
    shutil.unpack_archive(ROOT / "tests/arena/store" / kept, desk.folder)
    assert {(False, "whole"), (True, "whole")} <= check_coins("run")
