"""Play every mix of books with random choices, and check that no invariant breaks.

From the root of a checkout:

    python -m benchmarks.soak --games 200000 --jobs 4

Every fifth game starts with the droplets far ahead, to reach the end of the pot and of the supply.
Game number N is the same on every machine; `--first N --games 1` plays it again.
"""

import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from time import perf_counter

import click

from engine import KINDS, Game
from tests.engine.invariants import CARDS, check_decision, check_result, check_table
from tests.engine.random_play import BOOK_COLORS, MIXES, game_for, walk

BATCH = 250
FAILURES_SHOWN = 5

EXPECTED: dict[str, list[object]] = {
    "mixes": [tuple(mix.values()) for mix in MIXES],
    "books": ["orange", "black", *(f"{color}-{n}" for color in BOOK_COLORS for n in (1, 2, 3, 4))],
    "cards": list(CARDS),
    "kinds of choice": list(KINDS),
}


@dataclass
class Protection:
    games_with: Counter[object] = field(default_factory=Counter)
    """In how many games each mix, book, card and kind of choice came up."""
    failures: list[str] = field(default_factory=list)


def play_checked(number: int) -> set[object]:
    """Play one game, and return what came up in it."""
    game = game_for(number)
    kinds = set()
    checked_round = 0
    for decision, _ in walk(game, number):
        kinds.add(decision.kind)
        check_decision(decision)
        # Once a round, while the pots are full.
        if decision.kind in ("after_explosion", "buy") and game.round != checked_round:
            checked_round = game.round
            check_table(game.view(decision.seat))
    check_result(game)
    mix = tuple(game.rules.books[color] for color in BOOK_COLORS)
    return {mix, *kinds, *game.view(0).cards_seen, *books_used(game)}


def books_used(game: Game) -> set[str]:
    """A book counts only if a chip of its color reached a pot."""
    books = game.rules.books
    pots = [past.pot for player in game.view(0).players for past in player.history]
    colors = {chip.color for pot in pots for chip in pot} - {"white"}
    return {f"{color}-{books[color]}" if color in books else color for color in colors}


def play_batch(numbers: range) -> Protection:
    findings = Protection()
    for number in numbers:
        try:
            findings.games_with.update(play_checked(number))
        except Exception:
            findings.failures.append(f"Game {number}:\n{traceback.format_exc()}")
    return findings


def report(findings: Protection) -> bool:
    """Print the findings. True if nothing broke and everything came up."""
    for failure in findings.failures[:FAILURES_SHOWN]:
        print(failure)
    print(f"games that broke an invariant: {len(findings.failures):,}")
    games_with = findings.games_with
    complete = True
    for title, expected in EXPECTED.items():
        missing = [thing for thing in expected if not games_with[thing]]
        if missing:
            complete = False
            detail = f"missing {', '.join(map(str, missing[:3]))}" + ", ..." * (len(missing) > 3)
        else:
            rarest = min(expected, key=games_with.__getitem__)
            detail = f"the rarest is {rarest}, in {games_with[rarest]:,} of the games"
        print(f"{title}: {len(expected) - len(missing):,} of {len(expected):,} came up; {detail}")
    return complete and not findings.failures


@click.command(help="Play all mixes of books at random. Fails if anything breaks or is not met.")
@click.option("--games", type=click.IntRange(min=1), default=200_000, show_default=True)
@click.option("--jobs", type=click.IntRange(min=1), help="Processes.  [default: one a core]")
@click.option("--first", type=click.IntRange(min=0), default=0, help="The first game's number.")
def main(games: int, jobs: int | None, first: int) -> None:
    if not __debug__:
        raise click.UsageError("the invariants are assertions, so run this without -O")
    started = perf_counter()
    numbers = range(first, first + games)
    batches = [numbers[start : start + BATCH] for start in range(0, games, BATCH)]
    total = Protection()
    with ProcessPoolExecutor(jobs) as pool:
        for findings in pool.map(play_batch, batches):
            total.games_with.update(findings.games_with)
            total.failures += findings.failures
    print(f"{games:,} games in {perf_counter() - started:.0f} s")
    sys.exit(0 if report(total) else 1)


if __name__ == "__main__":
    main()
