"""Plays a game between learners, and samples how each round went for each of them."""

from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from arena.luck.meter import LuckMeter
from bots import house, investor
from bots.expert.appraisal import Appraiser
from bots.expert.facts import RIVALRY, Facts, facts_of
from bots.expert.prices import Weights
from engine import Chip, Decision, Game, Rules, View
from training.terms import COLORS

Array = NDArray[np.float32]

_EXPLORED = ("buy", "spend_rubies", "move_droplet", "fortune")


class Samples(NamedTuple):
    """Training data by round, of one learner in one game, or of many stacked."""

    seen: Array
    """The facts after rounds 1 to 8."""
    ideal: Array
    """The same, had it made its best purchase in that round."""
    scores: Array
    """After rounds 1 to 9, with what its other exploring has cost added back."""
    luck: Array
    """In rounds 1 to 9."""


class Learner:
    """One seat. It explores with random biases, and records what it would own without them."""

    def __init__(self, weights: Weights, rng: Random) -> None:
        self._appraiser, self._rng = Appraiser(False, weights), rng
        self.learns = rng.random() < 0.85
        """The others play by rule of thumb, so that the learners meet weaker play too."""
        spread = rng.choice((0.0, 0.7, 1.4))
        self._biases = {name: rng.gauss(0, spread) for name in (*COLORS, "tube", "flask", "keep")}
        self._bought: tuple[Chip, ...] = ()
        self._best: tuple[Chip, ...] = ()
        self._regret = 0.0
        self._seen: list[Facts] = []
        self._ideal: list[Facts] = []
        self._scores: list[float] = []

    def choose(self, view: View, decision: Decision) -> object:
        if not self.learns:
            return by_rule_of_thumb(view, decision)
        if decision.kind not in _EXPLORED or view.round == 9:
            return self._appraiser.best(view, decision)
        worth = self._appraiser.worth(view, decision)
        scale = (10 - view.round) / 7
        biased = [
            w + scale * self._bias(one) for w, one in zip(worth, decision.choices, strict=True)
        ]
        chosen, best = biased.index(max(biased)), worth.index(max(worth))
        if decision.kind == "buy":
            self._bought, self._best = decision.choices[chosen], decision.choices[best]
        else:
            self._regret += worth[best] - worth[chosen]
        return decision.choices[chosen]

    def _bias(self, choice: Any) -> float:
        if isinstance(choice, tuple):
            return sum(self._biases[chip.color] for chip in choice) + self._rng.gauss(0, 0.25)
        if isinstance(choice, str):
            return 0.6 * self._biases.get(choice, 0.0) + self._rng.gauss(0, 0.35)
        return self._rng.gauss(0, 1.0)

    def round_is_over(self, view: View) -> None:
        self._scores.append(view.me.score + self._regret)
        if len(self._scores) < 9:
            chips = list(view.me.chips)
            self._seen.append(facts_of(view, chips))
            for chip in self._bought:
                if chip in chips:  # The new round's card may have swapped it.
                    chips.remove(chip)
            self._ideal.append(facts_of(view, [*chips, *self._best]))
        self._bought = self._best = ()

    def samples(self, names: list[str], luck: list[list[float]]) -> Samples:
        seen, ideal = (
            [[facts.get(name, 0) for name in names] for facts in rows]
            for rows in (self._seen, self._ideal)
        )
        return Samples(*(np.array(part, np.float32) for part in (seen, ideal, self._scores, luck)))


def by_rule_of_thumb(view: View, decision: Decision) -> object:
    if decision.kind == "buy":
        return investor.buy(view, decision.choices)
    answer = getattr(investor, decision.kind, None)
    return answer(view) if answer else house.choose(view, decision)


def _some_rules(mixed: bool, rng: Random) -> Rules:
    return Rules(
        rng.choice((4, 4, 4, 4, 4, 4, 3, 2)),
        books=rng.choice(("random", "random", "random", 1, 2, 3, 4)) if mixed else 1,
        cards=rng.random() < 0.7,
        test_tubes=mixed and rng.random() < 0.4,
    )


def play(model: str, weights: Weights, names: list[str], seed: str) -> list[Samples]:
    rng = Random(seed)
    rules = _some_rules(model == "any", rng)
    game = Game(rules, seed)
    seats = range(game.rules.players)
    learners = [Learner(weights, rng) for _ in seats]
    while game.result is None:
        game.play_out(lambda view, decision: learners[view.seat].choose(view, decision), "round")
        for seat, learner in enumerate(learners):
            learner.round_is_over(game.view(seat))
    meter = LuckMeter(rules)
    meter.add(game.raw_events)
    samples = [learner.samples(names, _luck(meter, seat)) for seat, learner in enumerate(learners)]
    return [_with_rivals(samples, seat) for seat in seats if learners[seat].learns]


def _luck(meter: LuckMeter, seat: int) -> list[list[float]]:
    """By round: the seat's luck, the others', and that of this round's card and of the next."""
    cards = [*(one.common for one in meter.rounds), 0.0]
    return [[*one.parts(seat), *cards[at : at + 2]] for at, one in enumerate(meter.rounds)]


def _with_rivals(samples: list[Samples], seat: int) -> Samples:
    """Append the average opponent's facts to a seat's own, and subtract a share of its score."""
    own, others = samples[seat], samples[:seat] + samples[seat + 1 :]
    rival = Samples(*(np.mean(part, axis=0) for part in zip(*others, strict=True)))
    seen, ideal = np.hstack([own.seen, rival.seen]), np.hstack([own.ideal, rival.ideal])
    return Samples(seen, ideal, own.scores - RIVALRY * rival.scores, own.luck)
