"""Plays a game between experts that try things out, and records each round for the fitting."""

from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.meter import LuckMeter
from arena.story.table_from_events import PlayerFromEvents, TableFromEvents
from bots.expert.appraisal import Appraiser
from bots.expert.facts import Facts, Holdings, black_facts, own_facts, rules_facts, score_facts
from bots.expert.network import Network
from engine import Chip, Decision, Game, Rules, View
from engine.board import ROUNDS
from engine.chips import COLORS
from engine.rules import MAX_PLAYERS
from training.inputs import COLUMNS

_EXPLORED = ("buy", "spend_rubies", "move_droplet", "fortune", "after_explosion")
_TASTES = (*COLORS.values(), "chips", "tube", "flask", "keep")
_LUCK_PARTS = 4


class Samples(NamedTuple):
    """One game, or many stacked. The next axes are the round, from 1 to 8, and the seat."""

    facts: NDArray[np.float16]
    """The facts after that round, in the order of `COLUMNS`."""
    points: NDArray[np.float32]
    """The points of the round after it, with what exploring has cost in it added back."""
    luck: NDArray[np.float32]
    """The parts of the measured luck in the round after it."""
    is_taken: NDArray[np.float32]
    """1 for a seat that has a player, and 0 for an empty one."""


class Explorer:
    """An expert with random tastes, so that all kinds of bags are seen."""

    def __init__(self, network: Network, rng: Random) -> None:
        self._appraiser, self._rng = Appraiser(False, network), rng
        spread = rng.choice((0.0, 0.3, 0.6, 0.6, 1.2, 2.0))
        self._tastes = {name: rng.gauss(0, spread) for name in _TASTES}
        self.costs = [0.0] * ROUNDS
        """What its tastes have cost it in each round, by its own estimates."""

    def choose(self, view: View, decision: Decision) -> object:
        if decision.kind not in _EXPLORED or view.round == ROUNDS:
            return self._appraiser.best(view, decision)
        worths, weight = self._appraiser.worth(view, decision), (10 - view.round) / 7
        worth_of = dict(zip(decision.choices, worths, strict=True))
        choice = max(worth_of, key=lambda choice: worth_of[choice] + weight * self._taste(choice))
        self.costs[view.round - 1] += max(worths) - worth_of[choice]
        return choice

    def _taste(self, choice: Any) -> float:
        tastes, rng = self._tastes, self._rng
        if isinstance(choice, tuple):
            return sum(tastes[chip.color] + tastes["chips"] for chip in choice) + rng.gauss(0, 0.2)
        if isinstance(choice, str):
            return 0.6 * tastes.get(choice, 0.0) + rng.gauss(0, 0.35)
        return rng.gauss(0, 1.0)


def _some_rules(rng: Random) -> Rules:
    """Rules of every kind, with the usual ones most often."""
    return Rules(
        rng.choices((4, 3, 2), (8, 1, 1))[0],
        books=rng.choices(("random", 1, 2, 3, 4), (12, 5, 1, 1, 1))[0],
        cards=rng.random() < 0.85,
        test_tubes=rng.random() < 0.2,
    )


def _holdings(player: PlayerFromEvents) -> Holdings:
    bag, aside = ([Chip(code) for code in codes] for codes in (player.bag, player.set_aside))
    return Holdings(bag + aside, player.droplet, player.rubies, player.flask, player.tube, aside)


def facts_of(players: list[PlayerFromEvents], rules: Rules) -> list[Facts]:
    """Each seat's facts at the end of a round."""
    scores = [player.score for player in players]
    blacks = tuple(player.bag.count("K1") for player in players)
    return [
        rules_facts(rules)
        | own_facts(_holdings(player), rules)
        | score_facts(scores, player.seat)
        | black_facts(blacks, player.seat)
        for player in players
    ]


def play(network: Network, seed: str) -> Samples:
    rng = Random(seed)
    rules = _some_rules(rng)
    game, seats = Game(rules, seed), range(rules.players)
    explorers = [Explorer(network, rng) for _ in seats]
    game.play_out([explorer.choose for explorer in explorers])
    meter = LuckMeter(rules)
    meter.add(game.raw_events)

    shape = (ROUNDS, MAX_PLAYERS)
    facts, luck = np.zeros((*shape, len(COLUMNS))), np.zeros((*shape, _LUCK_PARTS))
    scores, costs, is_taken = np.zeros(shape), np.zeros(shape), np.zeros(shape)
    # No view shows the end of a round: the next card has acted before anyone is asked.
    table = TableFromEvents()
    for event in game.events:
        table.apply(event)
        if event["type"] == "round_end":
            index = table.round - 1
            for seat, named in enumerate(facts_of(table.players, game.rules)):
                at = index, seat
                facts[at][[COLUMNS[name] for name in named]] = list(named.values())
                scores[at], costs[at] = table.players[seat].score, explorers[seat].costs[index]
                luck[at], is_taken[at] = meter.rounds[index].parts(seat), 1
    points = np.diff(scores, axis=0) + costs[1:]
    rest = (part.astype(np.float32) for part in (points, luck[1:], is_taken[1:]))
    return Samples(facts[:-1].astype(np.float16), *rest)
