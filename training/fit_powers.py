"""Fits what the books' actions add to a draw, and writes bots/expert/powers.json.

    python -m training.fit_powers

In seeded games of self-play, each chip that could be drawn is worked out with the real rules, once
with its action and once without. A book's factor makes the rough estimates add up to those gains.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random

import click

from bots.expert.appraisal import Appraiser
from bots.expert.facts import book_of
from bots.expert.powers import FACTORS_FILE
from engine import Game, Rules, View

_SAMPLED = 0.15
"""The share of the draws that are worked out."""

Gain = tuple[str, float, float]
"""A book, the size of its action, and the gain from it. Both are in points."""


def gains(view: View, appraiser: Appraiser) -> Iterator[Gain]:
    """The gain from the action of each chip in the bag that has a size."""
    ahead = appraiser.lookahead(view)
    for chip in view.me.bag:
        if size := ahead.brew.powers.size(chip):
            acting, plain = (ahead.with_chip(ahead.now, chip, 1, acts) for acts in (True, False))
            yield book_of(chip.color, view.rules), size * ahead.brew.space, acting - plain


def play(seed: str) -> Iterator[Gain]:
    rng, game = Random(seed), Game(Rules(books="random"), seed)
    appraisers = [Appraiser(for_the_win=False) for _ in range(game.rules.players)]
    while decision := game.decision:
        view, appraiser = game.view(decision.seat), appraisers[decision.seat]
        choice = appraiser.best(view, decision)
        drawing = decision.kind == "should_draw" and choice and not view.me.safe_chips
        if drawing and rng.random() < _SAMPLED:
            yield from gains(view, appraiser)
        game.apply(choice)


def fit(found: list[Gain]) -> dict[str, float]:
    sizes: dict[str, float] = defaultdict(float)
    gained: dict[str, float] = defaultdict(float)
    for book, size, gain in found:
        sizes[book] += size
        gained[book] += gain
    return {book: round(gained[book] / sizes[book], 2) for book in sorted(sizes)}


@click.command()
@click.option("--games", default=80)
@click.option("--out", type=Path, default=FACTORS_FILE)
def main(games: int, out: Path) -> None:
    factors = fit([gain for game in range(games) for gain in play(f"powers {game}")])
    out.write_text(json.dumps(factors, indent=1) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
