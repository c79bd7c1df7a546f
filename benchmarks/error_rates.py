"""Checks by simulation that rank ranges and `arena compare` err no more often than they say.

    python -m benchmarks.error_rates --runs 200

Ranks use made-up games, in which the true order is known: each score is the bot's skill plus noise
with the real game's spread, of which as much as in real games is known to be luck.
`compare` draws from real paired games, shifted to a known gain.
"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import sqrt
from random import Random
from statistics import NormalDist, mean, median, stdev

import click
from tabulate import tabulate

from arena.commands.compare.job import MOST_GAMES
from arena.commands.compare.result import DEFAULT_MARGINS, SURPRISES
from arena.entries.entry import Entry
from arena.luck.meter import points_by_round
from arena.ratings.scoreboard import Scoreboard
from arena.ratings.sequential import RunningMean
from arena.ratings.standings import Standing, results_of
from arena.records.games import GameResult, SeatResult
from arena.tournament.schedule import make_schedule
from bots import house
from engine import Decision, Game, Rules, View

SPREAD = 6.0
LUCK = 0.72
"""The share of a score's variance that is measured as luck."""
LOOK_EVERY = 12

# Each bot's mean points above the weakest, best first, and the games for each.
FIELDS = {
    "2 equal": ([0.0] * 2, 300),
    "4 equal": ([0.0] * 4, 300),
    "12 equal": ([0.0] * 12, 100),
    "4, 0.3 points apart": ([0.3 * n for n in range(4)][::-1], 500),
    "8, 1 point apart": ([1.0 * n for n in range(8)][::-1], 200),
    "24, 0.4 points apart": ([0.4 * n for n in range(24)][::-1], 100),
}


def simulated_run(skills: list[float], games: int, rank_by: str, seed: int) -> list[Standing]:
    """The rows, in the true order."""
    rng, luck_rng = Random(seed), Random(f"luck {seed}")
    bots = sorted(range(len(skills)), key=lambda _: rng.random())
    board = Scoreboard([Entry(str(bot)) for bot in bots], rated=rank_by == "rating")
    schedule = make_schedule(len(skills), 0, min(4, len(skills)), games)
    for fixture in schedule.between(
        0, -(-games // schedule.games_per_bot) * schedule.games_per_pass
    ):
        scores = [rng.gauss(skills[bots[bot]], SPREAD) for bot in fixture.bots]
        luck = [
            LUCK * (score - skills[bots[bot]]) + luck_rng.gauss(0, SPREAD * sqrt(LUCK - LUCK**2))
            for bot, score in zip(fixture.bots, scores, strict=True)
        ]
        places = [1 + sum(other > score for other in scores) for score in scores]
        seats = tuple(
            SeatResult(bot, round(scores[seat]), places[seat], 0, False, 0, (luck[seat],))
            for seat, bot in enumerate(fixture.bots)
        )
        board.add(GameResult(fixture.number, fixture.deal, seats))
    rows = results_of(board, seed, 0, [], None, rank_by).standings
    return sorted(rows, key=lambda row: int(row.bot))


def rank_row(name: str, runs: list[list[Standing]]) -> list[str]:
    rows = [(true, row) for run in runs for true, row in enumerate(run, start=1)]
    covered = mean(row.rank_low <= true <= row.rank_high for true, row in rows)
    width = mean(row.rank_high - row.rank_low + 1 for _, row in rows)
    # The yardstick for width: the span that holds 95% of a bot's ranks over the runs.
    spans = []
    for bot in range(len(runs[0])):
        ranks = sorted(run[bot].rank for run in runs)
        spans.append(ranks[int(0.975 * len(ranks))] - ranks[int(0.025 * len(ranks))] + 1)
    leaders = [min(run, key=lambda row: row.rank) for run in runs]
    equal = not any(FIELDS[name][0])
    wrong = mean(row.rank_high == 1 and (equal or row.bot != "0") for row in leaders)
    return [name, f"{covered:.1%}", f"{width:.1f}", f"{mean(spans):.1f}", f"{wrong:.1%}"]


def paired_scores(deal: int) -> tuple[tuple[int, float], ...]:
    """One deal, played by two versions that differ in risk: their plain and adjusted scores."""

    def score(risk: float) -> tuple[int, float]:
        def choose(view: View, decision: Decision) -> object:
            if decision.kind == "should_draw":
                return view.me.explosion_chance <= (risk if view.seat == deal % 4 else 0.2)
            return house.choose(view, decision)

        game = Game(Rules(), deal)
        result = game.play_out(choose)
        assert result
        points = result.scores[deal % 4]
        return points, points - sum(points_by_round(game, Rules())[deal % 4])

    return score(0.25), score(0.15)


def compare_row(name: str, gain: float, differences: list[float], runs: int) -> list[str]:
    shift = gain - mean(differences)
    verdicts, lengths = [], []
    for seed in range(runs):
        rng, running = Random(seed), RunningMean(SURPRISES["points"])
        while (
            running.count < MOST_GAMES and running.verdict(DEFAULT_MARGINS["points"]) == "unclear"
        ):
            for difference in rng.choices(differences, k=LOOK_EVERY):
                running.add(difference + shift)
        verdicts.append(running.verdict(DEFAULT_MARGINS["points"]))
        lengths.append(running.count)
    shares = (verdicts.count(one) / runs for one in ("better", "worse", "same", "unclear"))
    return [
        name,
        *(f"{share:.1%}" for share in shares),
        f"{median(lengths):.0f}",
        f"{mean(lengths):.0f}",
    ]


@click.command()
@click.option("--runs", default=200)
@click.option("--rank-by", type=click.Choice(["rating", "adjusted"]), default="rating")
@click.option("--jobs", type=int)
def main(runs: int, rank_by: str, jobs: int | None) -> None:
    with ProcessPoolExecutor(jobs) as pool:
        ranks = [
            rank_row(name, list(pool.map(partial(simulated_run, *field, rank_by), range(runs))))
            for name, field in FIELDS.items()
        ]
        pairs = list(pool.map(paired_scores, range(2000), chunksize=50))
    headers = ["field", "true rank covered", "mean width", "spread of ranks", "wrongly settled"]
    print(tabulate(ranks, headers, "pipe", disable_numparse=True), end="\n\n")

    differences = [new - old for (_, new), (_, old) in pairs]
    cases = (("equal", 0.0), ("1 point better", 1.0))
    rows = [compare_row(name, gain, differences, 5 * runs) for name, gain in cases]
    headers = ["truth", "better", "worse", "same", "unclear", "median games", "mean games"]
    print(tabulate(rows, headers, "pipe", disable_numparse=True), end="\n\n")
    variance = sum(stdev(plain for plain, _ in scores) ** 2 for scores in zip(*pairs, strict=True))
    for power in (0.8, 0.95):
        games = variance * (NormalDist().inv_cdf(0.975) + NormalDist().inv_cdf(power)) ** 2
        print(f"A fixed-size, unpaired test finds 1 point in {games:.0f} games, {power:.0%} sure.")


if __name__ == "__main__":
    main()
