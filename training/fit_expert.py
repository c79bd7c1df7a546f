"""Fits the expert's values by self-play, and writes them to bots/expert/.

    python -m training.fit_expert set-1
    python -m training.fit_expert any

Each generation plays games with the values so far, and then fits, from round 8 back to round 1:

    points to come after a round  =  the next round's points + points to come after that one

as a ridge regression on products of `facts`. Players stray from their best purchase on purpose, so
that all kinds of bags are seen, but the fit looks at the bag that the best purchase would have
given. It starts from a rough guess, and every game is seeded: a second run gives the same files, up
to the last digit of the machine's linear algebra.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import combinations_with_replacement
from pathlib import Path
from random import Random
from typing import Any

import click
import numpy as np
from numpy.typing import NDArray

from bots import house, investor
from bots.expert import prices
from bots.expert.appraisal import Appraiser
from bots.expert.facts import Facts, facts_of
from bots.expert.prices import Weights
from engine import Chip, Decision, Game, Rules, View

Array = NDArray[np.float32]

GENERATIONS = {"set-1": (1000, 1500, 2000, 3000, 4000, 4500), "any": (2000, 3000, 4000, 5000)}
"""Games in each."""
KEPT_GENERATIONS = 3
RIDGE = 30.0
COLORS = ("orange", "black", "green", "blue", "red", "yellow", "purple")
PLAIN_FACTS = """1 droplet flask rubies whites behind ahead black_step black_ruby rival_blacks
    no_cards 2_players 3_players"""


def terms_of(model: str) -> list[tuple[str, str]]:
    numbers = (1,) if model == "set-1" else (1, 2, 3, 4)
    graded = [f"{color}-{n}" for color in COLORS[2:6] for n in numbers]
    counts = [f"{book} count" for book in (*COLORS[:2], *graded, *(f"purple-{n}" for n in numbers))]
    values = [f"{book} value" for book in graded]
    linear = [name.replace("_", " ") for name in PLAIN_FACTS.split()]
    linear += [*counts, *values, *(f"{book} twos" for book in graded)]
    products = [
        ("flask", "value"),
        ("droplet", "droplet"),
        ("droplet", "value"),
        ("whites", "value"),
    ]
    products += [("2 players", "black step"), ("2 players", "black ruby")]
    if model == "set-1":
        products += combinations_with_replacement([*counts, *values], 2)
    else:
        linear += ["set aside", "tubes", *(f"glass {glass}" for glass in range(1, 13))]
        products += [("chips", "chips"), ("chips", "value"), ("value", "value")]
        products += [("orange count", "red-1 count"), ("tubes", "black step"), ("tubes", "rubies")]
        products += [(own, other) for own in counts for other in (own, "chips", "value")]
        products += [(own, other) for own in values for other in ("chips", "value")]
    return [(name, "1") for name in linear] + products


def first_guess(terms: list[tuple[str, str]]) -> Weights:
    """A space is worth a third of a point in each round that is left."""
    per_round = {"droplet": 0.35, "whites": -0.15, "black step": 0.8, "rubies": 0.15, "flask": 0.2}

    def guess(fact: str) -> float:
        if fact.endswith((" count", " value")):
            return 0.16 if fact.endswith("value") or fact[0] in "op" else 0.06
        return per_round.get(fact, 0.0)

    return [(a, b, [guess(a) * (b == "1") * (9 - over) for over in range(1, 9)]) for a, b in terms]


class Learner:
    """One seat. It has whims about colors, and notes what it would have owned without them."""

    def __init__(self, weights: Weights, rng: Random) -> None:
        self._appraiser, self._rng = Appraiser(False, weights), rng
        whimsy = rng.choice((0.0, 0.7, 1.4))
        self._whims = {name: rng.gauss(0, whimsy) for name in (*COLORS, "tube", "flask", "keep")}
        self._bought: tuple[Chip, ...] = ()
        self._best: tuple[Chip, ...] = ()
        self._regret = 0.0
        self.seen: list[Facts] = []
        self.ideal: list[Facts] = []
        self.scores: list[float] = []
        """With what its whims about rubies and tubes have cost so far added back."""

    def choose(self, view: View, decision: Decision) -> object:
        if (
            decision.kind not in ("buy", "spend_rubies", "move_droplet", "fortune")
            or view.round == 9
        ):
            return self._appraiser.best(view, decision)
        worth = self._appraiser.worth(view, decision)
        scale = (10 - view.round) / 7
        felt = [w + scale * self._whim(one) for w, one in zip(worth, decision.choices, strict=True)]
        chosen, best = felt.index(max(felt)), worth.index(max(worth))
        if decision.kind == "buy":
            self._bought, self._best = decision.choices[chosen], decision.choices[best]
        else:
            self._regret += worth[best] - worth[chosen]
        return decision.choices[chosen]

    def _whim(self, choice: Any) -> float:
        if isinstance(choice, tuple):
            return sum(self._whims[chip.color] for chip in choice) + self._rng.gauss(0, 0.25)
        return 0.6 * self._whims.get(choice, 0.0) + self._rng.gauss(0, 0.35)

    def round_is_over(self, view: View, game_is_over: bool) -> None:
        self.scores.append(view.me.score + self._regret)
        if not game_is_over:
            chips = list(view.me.chips)
            self.seen.append(facts_of(view, chips))
            for chip in self._bought:
                if chip in chips:  # The new round's card may have swapped it.
                    chips.remove(chip)
            self.ideal.append(facts_of(view, [*chips, *self._best]))
        self._bought = self._best = ()


def by_rule_of_thumb(view: View, decision: Decision) -> object:
    if decision.kind == "buy":
        return investor.buy(view, decision.choices)
    answer = getattr(investor, decision.kind, None)
    return answer(view) if answer else house.choose(view, decision)


def play(
    model: str, weights: Weights, names: list[str], seed: str
) -> list[tuple[Array, Array, Array]]:
    """For each learner, by round: its facts, its ideal facts, and its scores."""
    rng = Random(seed)
    mixed = model == "any"
    rules = Rules(
        rng.choice((4, 4, 4, 4, 4, 4, 3, 2)),
        books=rng.choice(("random", "random", "random", 1, 2, 3, 4)) if mixed else 1,
        cards=rng.random() < 0.7,
        test_tubes=mixed and rng.random() < 0.4,
    )
    game = Game(rules, seed)
    learners = {seat: Learner(weights, rng) for seat in range(rules.players) if rng.random() < 0.85}

    def choose(view: View, decision: Decision) -> object:
        learner = learners.get(view.seat)
        return learner.choose(view, decision) if learner else by_rule_of_thumb(view, decision)

    while game.result is None:
        game.play_out(choose, until="round")
        for seat, learner in learners.items():
            learner.round_is_over(game.view(seat), game.result is not None)

    def table(rows: list[Facts]) -> Array:
        return np.array([[facts.get(name, 0) for name in names] for facts in rows], np.float32)

    return [
        (table(one.seen), table(one.ideal), np.float32(one.scores)) for one in learners.values()
    ]  # type: ignore[misc]


def fit(
    terms: list[tuple[str, str]], names: list[str], seen: Array, ideal: Array, scores: Array
) -> Weights:
    first, second = ([names.index(term[side]) for term in terms] for side in (0, 1))
    is_product = np.array([other != "1" for _, other in terms])
    to_come = np.zeros(len(scores))
    columns = []
    for index in reversed(range(8)):
        facts = seen[:, index].astype(float)
        products = facts[:, first] * facts[:, second]
        gram = products.T @ products
        # A product must earn its place; a plain fact hardly has to.
        penalty = np.where(is_product, RIDGE * (1 + np.diag(gram) / len(scores)), 0.5)
        target = scores[:, index + 1] - scores[:, index] + to_come
        weights = np.linalg.solve(gram + np.diag(penalty), products.T @ target)
        columns.append(weights)
        to_come = (ideal[:, index, first] * ideal[:, index, second]) @ weights
    by_term = np.array(columns[::-1]).T.round(4).tolist()
    return [(one, other, row) for (one, other), row in zip(terms, by_term, strict=True)]


@click.command()
@click.argument("model", type=click.Choice(list(GENERATIONS)))
@click.option("--jobs", type=int)
@click.option("--share", default=1.0, help="Play only this share of the games, for a trial.")
@click.option("--out", type=Path, default=Path(prices.__file__).parent)
def main(model: str, jobs: int | None, share: float, out: Path) -> None:
    terms = terms_of(model)
    names = sorted({name for term in terms for name in term})
    weights = first_guess(terms)
    kept: list[list[Array]] = []
    with ProcessPoolExecutor(jobs) as pool:
        for generation, games in enumerate(GENERATIONS[model], start=1):
            seeds = [f"fit {model} {generation} {game}" for game in range(round(games * share))]
            played = pool.map(partial(play, model, weights, names), seeds, chunksize=50)
            seats = [seat for game in played for seat in game]
            kept = [*kept, [np.array(part) for part in zip(*seats, strict=True)]][
                -KEPT_GENERATIONS:
            ]
            weights = fit(terms, names, *map(np.concatenate, zip(*kept, strict=True)))
            lines = ",\n".join(json.dumps(term, separators=(",", ":")) for term in weights)
            (out / f"{model}.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")
            print(
                f"generation {generation}: learners averaged {kept[-1][2][:, -1].mean():.2f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
