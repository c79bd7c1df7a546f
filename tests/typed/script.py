"""A user's program, which must pass `mypy --strict` with no cast. `assert_type` rules out `Any`."""

from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import arena
import engine
from bots import house
from engine import KINDS, Basket, Chip, Choice, Decision, Game, Option, Rules, View, make_view

if TYPE_CHECKING:
    from typing_extensions import assert_type
else:

    def assert_type(value, _):
        return value


class Careful:
    def __init__(self, risk: float = 0.2) -> None:
        self.risk = risk

    def should_draw(self, view: View) -> bool:
        return view.me.explosion_chance <= self.risk and "W3" in view.me.bag

    def use_flask(self, view: View) -> bool:
        return view.decision.choices[1]

    def buy(self, view: View) -> Basket:
        if view.supply["B1"] and view.supply.get("O1", 0) and view.can_buy("B1", "O1"):
            return Chip("blue", 1), Chip.from_code("O1")
        return max(view.decision.choices, key=view.price)

    def place_extra(self, view: View) -> Chip | None:
        return view.decision.choices[-1]

    def fortune(self, view: View) -> Option:
        return max(view.decision.choices, key=lambda option: option.gain.points)

    def choose(self, view: View, decision: Decision) -> object:
        if decision.kind == "spend_rubies" and decision.choices[-1] == "droplet":
            return "droplet"
        if decision.kind == "book_action":
            return view.rng.choice(decision.choices)
        return decision.choices[0] if view.round == 9 else house.choose(view, decision)


def passive(view: View, decision: Decision) -> Choice:
    return decision.choices[0]


def risky(risk: float, view: View) -> bool:
    return view.me.explosion_chance <= risk


def situations() -> None:
    for kind in KINDS:
        view = make_view(asked=kind, score=3)
        assert view.decision.kind == kind
        assert view.decision.choices[0] in engine.view_from_dict(view.to_dict()).decision.choices
    view = make_view("W2 O1", ["W3", "G1"], rules=Rules(2, books={"red": 2}), opponents=[{}])
    assert_type(view.me.history, tuple[engine.PastRound, ...])
    assert_type(view.opponents[0].space.coins + view.rules.books["red"], int)
    assert_type(engine.encode(view), list[float])
    assert sum(chip.value for chip in view.supply if chip.color == "white") == 6
    assert engine.choice_of(view, engine.action_of(view, True))
    solo = view.solo()
    while not solo.finished:
        solo = solo.after(solo.decision.choices[0] if solo.decision else next(iter(solo.outcomes)))
    assert_type(solo.coins, int)
    assert_type(view.simulate(Random(1)).play_out(house.choose).scores, tuple[int, ...])


def a_game() -> None:
    game = Game(Rules(players=2), seed=1)
    assert game.decision.seat in (0, 1)
    assert_type(game.play_out(house.choose, until="round"), engine.Result | None)
    game.copy().play_out([arena.load(Careful), passive])
    while game.decision is not None:
        game.apply(Careful().choose(game.view(game.decision.seat), game.decision))
    assert min(game.result.places) == 1


def tournaments() -> None:
    bots = {"class": Careful, "function": partial(risky, 0.3), "built in": "house"}
    results = arena.run(bots, games=3, seed=1, trusted=True, jobs=1, out="run", on_fault="raise")
    assert_type(results.standings[0].rank, int)
    arena.run([Careful, "house", Path("typed_bot.py")], games=3, trusted=True, jobs=1, store=False)
    assert_type(arena.standings("run", rank_by="adjusted"), arena.Results)
    assert_type(arena.play(["house", Careful], trusted=True), arena.Played)
    assert assert_type(arena.check("typed_bot.py", games=2, trusted=True).ok, bool)
    assert_type(arena.compare(Careful, "house", games=4, trusted=True, jobs=1), arena.Comparison)
    assert_type(arena.review("run", "class", games=1), arena.Review)
    for view, decision, choice in arena.decisions("run", "class"):
        assert choice in decision.choices == view.decision.choices


if __name__ == "__main__":
    situations()
    a_game()
    tournaments()
