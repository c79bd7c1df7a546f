"""Plays a game between experts that try things out, and records each round for the fitting."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.meter import LuckMeter
from arena.story.table_from_events import PlayerFromEvents, TableFromEvents
from bots.expert.appraisal import Appraiser
from bots.expert.facts import Holdings, black_facts, own_facts, rules_facts, score_facts
from bots.expert.network import Network
from engine import Chip, Decision, Game, Rules, View
from engine.board import ROUNDS
from engine.chips import COLORS, K1
from engine.rules import MAX_PLAYERS
from training.inputs import COLUMNS

_EXPLORED = ("buy", "spend_rubies", "move_droplet", "fortune", "after_explosion")
_TASTES = (*COLORS.values(), "chips", "tube")
_LUCK_PARTS = 4


class Samples(NamedTuple):
    """One game, or many stacked. The next axes are the round, from 1 to 8, and the seat."""

    seen: NDArray[Any]
    """The facts after that round, in the order of `COLUMNS`."""
    ideal: NDArray[Any]
    """The same, if all had made the purchase that they thought best in that round."""
    points: NDArray[Any]
    """The points of the round after it, with the cost of its other exploring added back."""
    luck: NDArray[Any]
    """The parts of the measured luck in the round after it."""
    is_taken: NDArray[Any]
    """1 for a seat that has a player, and 0 for an empty one."""


class Explorer:
    """An expert with random tastes, so that all kinds of bags are seen."""

    def __init__(self, network: Network, rng: Random) -> None:
        self._appraiser, self._rng = Appraiser(False, network), rng
        spread = rng.choice((0.0, 0.3, 0.6, 0.6, 1.2, 2.0))
        self._tastes = {name: rng.gauss(0, spread) for name in _TASTES}
        self.costs = [0.0] * ROUNDS
        """What exploring has cost it in each round, by its own estimates, apart from buying."""
        self._purchases: dict[int, tuple[Any, Any]] = {}

    def choose(self, view: View, decision: Decision) -> object:
        if decision.kind not in _EXPLORED or view.round == ROUNDS:
            return self._appraiser.best(view, decision)
        worths = self._appraiser.worth(view, decision)
        weight = (10 - view.round) / 7  # Tastes fade as the prices do, with the rounds left.
        worth_of = dict(zip(decision.choices, worths, strict=True))
        choice = max(worth_of, key=lambda choice: worth_of[choice] + weight * self._taste(choice))
        best = decision.choices[worths.index(max(worths))]
        if decision.kind == "buy":
            # Both baskets are kept, and no cost is estimated. A taste lasts for the whole game, so
            # the fit would take an error in that estimate for the worth of the chips that it likes.
            self._purchases[view.round] = choice, best
        else:
            self.costs[view.round - 1] += worth_of[best] - worth_of[choice]
        return choice

    def with_best_purchase(self, holdings: Holdings, round: int) -> Holdings:
        """What it would hold after this round, if it had not followed its tastes in buying."""
        bought, best = self._purchases.get(round, ((), ()))
        chips = Counter(holdings.chips) + Counter(best) - Counter(bought)
        return holdings._replace(chips=list(chips.elements()))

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


def _as_rows(holdings: list[Holdings], scores: list[int], rules: Rules) -> NDArray[np.float16]:
    """Each seat's facts, as a row of numbers."""
    rows = np.zeros((MAX_PLAYERS, len(COLUMNS)), np.float16)
    blacks = tuple(own.chips.count(K1) for own in holdings)
    for seat, own in enumerate(holdings):
        facts = rules_facts(rules) | own_facts(own, rules)
        facts |= score_facts(scores, seat) | black_facts(blacks, seat)
        rows[seat, [COLUMNS[name] for name in facts]] = list(facts.values())
    return rows


def _ends_of_rounds(game: Game) -> Iterator[TableFromEvents]:
    """No view shows the end of a round, because the next card acts before anyone is asked."""
    table = TableFromEvents()
    for event in game.events:
        table.apply(event)
        if event["type"] == "round_end":
            yield table


def play(network: Network, seed: str) -> Samples:
    rng = Random(seed)
    rules = _some_rules(rng)
    game, explorers = Game(rules, seed), [Explorer(network, rng) for _ in range(rules.players)]
    game.play_out([explorer.choose for explorer in explorers])
    meter = LuckMeter(rules)
    meter.add(game.raw_events)

    seen, ideal = [], []
    scores, costs, is_taken = np.zeros((3, ROUNDS, MAX_PLAYERS), np.float32)
    luck = np.zeros((ROUNDS, MAX_PLAYERS, _LUCK_PARTS), np.float32)
    for index, table in enumerate(_ends_of_rounds(game)):
        held, would_hold = list(map(_holdings, table.players)), []
        for seat, explorer in enumerate(explorers):
            at = index, seat
            scores[at], costs[at] = table.players[seat].score, explorer.costs[index]
            luck[at], is_taken[at] = meter.rounds[index].parts(seat), 1
            would_hold.append(explorer.with_best_purchase(held[seat], table.round))
        now = [player.score for player in table.players]
        seen.append(_as_rows(held, now, game.rules))
        ideal.append(_as_rows(would_hold, now, game.rules))
    points = np.diff(scores, axis=0) + costs[1:]
    return Samples(np.array(seen[:-1]), np.array(ideal[:-1]), points, luck[1:], is_taken[1:])
