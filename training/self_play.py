"""Plays a game between learners, and samples how each round went for each of them."""

from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bots import house, investor
from bots.expert.appraisal import Appraiser
from bots.expert.facts import RIVALRY, Facts, facts_of
from bots.expert.prices import Weights
from engine import Chip, Decision, Game, Rules, View
from training.luck import Draw, luck_of_card, luck_of_round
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
        self._luck: list[list[float]] = []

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

    def round_is_over(self, view: View, luck: list[float]) -> None:
        self._scores.append(view.me.score + self._regret)
        self._luck.append(luck)
        if len(self._scores) < 9:
            chips = list(view.me.chips)
            self._seen.append(facts_of(view, chips))
            for chip in self._bought:
                if chip in chips:  # The new round's card may have swapped it.
                    chips.remove(chip)
            self._ideal.append(facts_of(view, [*chips, *self._best]))
        self._bought = self._best = ()

    def samples(self, names: list[str]) -> Samples:
        seen, ideal = (
            [[facts.get(name, 0) for name in names] for facts in rows]
            for rows in (self._seen, self._ideal)
        )
        return Samples(
            *(np.array(part, np.float32) for part in (seen, ideal, self._scores, self._luck))
        )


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
    game = Game(_some_rules(model == "any", rng), seed)
    seats = range(game.rules.players)
    learners = [Learner(weights, rng) for _ in seats]
    draws: list[Draw] = []

    def choose(view: View, decision: Decision) -> object:
        choice = learners[view.seat].choose(view, decision)
        if decision.kind == "should_draw" and choice:
            draws.append(Draw(view.me, len(game.raw_events)))
        return choice

    while game.result is None:
        start, first_event = game.view(0), len(game.raw_events)
        game.play_out(choose, until="round")
        luck = luck_of_round(game, draws, first_event)
        draws.clear()
        cards = luck_of_card(start.card) + luck_of_card(None if game.result else game.view(0).card)
        for seat, learner in enumerate(learners):
            others = [other for other in seats if other != seat]
            leader = max(others, key=lambda other: start.players[other].score)
            mine = [*luck[seat], *luck[leader], *luck[others].mean(axis=0), *cards]
            learner.round_is_over(game.view(seat), mine)
    samples = [learner.samples(names) for learner in learners]
    return [_with_rivals(samples, seat) for seat in seats if learners[seat].learns]


def _with_rivals(samples: list[Samples], seat: int) -> Samples:
    """Append the average opponent's facts to a seat's own, and subtract a share of its score."""
    own, others = samples[seat], samples[:seat] + samples[seat + 1 :]
    rival = Samples(*(np.mean(part, axis=0) for part in zip(*others, strict=True)))
    seen, ideal = np.hstack([own.seen, rival.seen]), np.hstack([own.ideal, rival.ideal])
    return Samples(seen, ideal, own.scores - RIVALRY * rival.scores, own.luck)
