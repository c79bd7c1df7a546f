"""Fits the expert's values by self-play, and writes them to bots/expert/.

    python -m training.fit_expert set-1
    python -m training.fit_expert any

Each generation plays games with the values so far, and then fits, from round 8 back to round 1:

    what is to come after a round  =  the next round's result + what is to come after that one

as a ridge regression on products of `facts`. Players stray from their best purchase on purpose, so
that all kinds of bags are seen, but the fit looks at the bag that the best purchase would have
given. It starts from a rough guess, and every game is seeded: with the same Python, a second run
gives the same files, up to the last digit of the machine's linear algebra.
"""

import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import numpy as np

from bots.expert import prices
from bots.expert.prices import Weights
from training.self_play import Samples, play
from training.terms import Term, first_guess, rivals_terms, terms_of

GENERATIONS = {"set-1": (1000, 1500, 2500, 4000, 5000), "any": (2000, 3000, 5000, 6000, 8000)}
"""The number of games in each generation."""
KEPT_GENERATIONS = 3
PLAIN_RIDGE, PRODUCT_RIDGE = 8.0, 40.0
GROWTH = 1.25
"""The prior for a round's weights is the next round's weights times this."""


def fit(terms: list[Term], names: list[str], samples: Samples) -> Weights:
    """Fit each round's weights by ridge regression, from round 8 back to round 1."""
    columns = [*names, *(f"their {name}" for name in names)]
    weighed = terms + rivals_terms(terms)
    first, second = ([columns.index(term[side]) for term in weighed] for side in (0, 1))
    is_product = np.array([other != "1" for _, other in weighed])
    to_come, weights = np.zeros(len(samples.scores)), np.zeros(len(weighed))
    by_round = []
    for index in reversed(range(8)):
        facts, luck = samples.seen[:, index].astype(float), samples.luck[:, index + 1]
        products = facts[:, first] * facts[:, second]
        ridge = np.where(is_product, PRODUCT_RIDGE * (1 + products.var(axis=0)), PLAIN_RIDGE)
        ridge[weighed.index(("1", "1"))] = 1e-6
        ridge = np.append(ridge, np.ones(luck.shape[1]))
        guess = np.append(GROWTH * weights, np.zeros(luck.shape[1]))
        known = np.hstack([products, luck])
        target = samples.scores[:, index + 1] - samples.scores[:, index] + to_come
        solved = np.linalg.solve(known.T @ known + np.diag(ridge), known.T @ target + ridge * guess)
        weights = solved[: len(weighed)]
        by_round.append(weights[: len(terms)])
        to_come = (samples.ideal[:, index, first] * samples.ideal[:, index, second]) @ weights
    by_term = np.array(by_round[::-1]).T.round(4).tolist()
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
    kept: list[list[Samples]] = []
    with ProcessPoolExecutor(jobs) as pool:
        for generation, games in enumerate(GENERATIONS[model], start=1):
            seeds = [f"fit {model} {generation} {game}" for game in range(round(games * share))]
            played = pool.map(partial(play, model, weights, names), seeds, chunksize=50)
            kept = [*kept, [seat for game in played for seat in game]][-KEPT_GENERATIONS:]
            seats = (seat for games_kept in kept for seat in games_kept)
            weights = fit(terms, names, Samples(*map(np.array, zip(*seats, strict=True))))
            lines = ",\n".join(json.dumps(term, separators=(",", ":")) for term in weights)
            (out / f"{model}.json").write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")
            print(f"Generation {generation} of {len(GENERATIONS[model])} is fitted.", flush=True)


if __name__ == "__main__":
    main()
