"""The result of a run."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import ceil, isinf
from pathlib import Path

from arena.entries.entry import Skipped
from arena.ratings.rank_ranges import games_to_settle, rank_ranges, win_rate_range
from arena.ratings.scoreboard import Score, Scoreboard
from arena.store.reader import StoredRun
from arena.text.english import counted, listed

_TOO_MANY_GAMES = 100_000
"""More games for each bot than anyone will play to split two bots."""


@dataclass(frozen=True)
class Standing:
    """One bot's row. Rates are fractions."""

    rank: int
    rank_low: int
    rank_high: int
    bot: str
    rating: float
    mu: float
    sigma: float
    games: int
    win_rate: float
    win_rate_low: float
    win_rate_high: float
    mean_score: float
    mean_place: float
    faults: int
    forfeits: int
    id: str
    """The course site's id for the student, or ""."""
    withdrawn: bool = False
    notes: list[str] = field(default_factory=list, hash=False)
    """What was assumed or noticed while the entry was read and loaded."""
    late: bool | None = None
    """Whether it was handed in late. None in a run that did not record this."""


@dataclass(frozen=True)
class Results:
    seed: int | str
    total_games: int
    planned_games: int
    partial: bool
    """True if the run has games left to play."""
    against: list[str]
    games_to_settle: int | None
    """About how many games for each bot would settle first place, if it is not settled."""
    skipped: list[Skipped]
    standings: list[Standing]
    """Best first."""
    folder: Path | None
    withdrawn_opponents: list[str] = field(default_factory=list)
    """Those of `against` that were withdrawn."""


def _rating(score: Score) -> float:
    return score.mu - 3 * score.sigma


def _order(score: Score) -> tuple[bool, float]:
    """The sort key of the standings. A bot with no game has shown nothing, and comes last."""
    return not score.games, -_rating(score)


def results_of(
    board: Scoreboard,
    seed: int | str,
    planned_games: int,
    skipped: Sequence[Skipped],
    folder: Path | None,
) -> Results:
    withdrawn = {board.entries[bot].name for bot in board.withdrawals.withdrawn}
    ranked = sorted(
        (pair for pair in zip(board.entries, board.scores, strict=True) if not pair[0].is_opponent),
        key=lambda pair: _order(pair[1]),
    )
    scores = [score for _, score in ranked]
    ranges = rank_ranges(scores)
    rows: list[Standing] = []
    ranks: dict[tuple[bool, float], int] = {}
    for (entry, score), (best, worst) in zip(ranked, ranges, strict=True):
        rank = ranks.setdefault(_order(score), len(rows) + 1)
        games = score.games or 1
        low, high = win_rate_range(score)
        rows.append(
            Standing(
                rank=rank,
                rank_low=min(best, rank),
                rank_high=worst,
                bot=entry.name,
                rating=_rating(score),
                mu=score.mu,
                sigma=score.sigma,
                games=score.games,
                win_rate=score.wins / games,
                win_rate_low=low,
                win_rate_high=high,
                mean_score=score.points / games,
                mean_place=score.places / games,
                faults=score.faults,
                forfeits=score.forfeits,
                id=entry.id,
                withdrawn=entry.name in withdrawn,
                notes=list(entry.notes),
                late=entry.late,
            )
        )
    needed = games_to_settle(scores) if ranges[0][1] > 1 else float("inf")
    against = [entry.name for entry in board.entries if entry.is_opponent]
    return Results(
        seed=seed,
        total_games=board.games,
        planned_games=planned_games,
        partial=board.games < planned_games,
        against=against,
        games_to_settle=None if isinf(needed) else ceil(needed),
        skipped=list(skipped),
        standings=rows,
        folder=folder,
        withdrawn_opponents=[name for name in against if name in withdrawn],
    )


def stored_results(run: StoredRun) -> Results:
    board = Scoreboard.of(run)
    results = results_of(board, run.settings["seed"], run.planned_games, run.skipped, run.folder)
    if run.format == 1:
        return replace(results, standings=[replace(row, late=None) for row in results.standings])
    return results


def withdrawal_notes(results: Results) -> list[str]:
    """Sentences that explain the withdrawals, if there were any."""
    notes = []
    if any(row.withdrawn for row in results.standings):
        notes.append("A withdrawn bot forfeited so often that it was given no more games.")
    if results.withdrawn_opponents:
        notes.append(
            f"Withdrawn among the opponents: {listed(results.withdrawn_opponents)}. "
            "The entries did not all meet the same ones: do not grade by this."
        )
    return notes


def first_place(results: Results) -> list[str]:
    """A sentence on whether first place is settled, if there is anything to say."""
    rows = results.standings
    if len(rows) < 2 or not results.total_games:
        return []
    if results.partial and (waiting := sum(not (row.games or row.withdrawn) for row in rows)):
        return [f"It is too early to name a winner: no game yet for {counted(waiting, 'bot')}."]
    if rows[0].rank_high == 1:
        return [f"First place is settled: {rows[0].bot} is the best of these bots."]
    if sum(not row.withdrawn for row in rows) < 2 and any(row.withdrawn for row in rows):
        return ["First place is not settled, and too few bots are left for more games to help."]
    if results.partial:
        return ["First place is not settled yet: the run has games left to play."]
    if (leaders := sum(row.rank == 1 for row in rows)) > 1:
        return [f"First place is shared: {leaders} bots have exactly the same rating."]
    needed = results.games_to_settle
    if needed is None or needed > _TOO_MANY_GAMES:
        return [
            f"First place is not settled, and even {_TOO_MANY_GAMES:,} games for each bot may not "
            "settle it: the leaders are about equal."
        ]
    rounded = 10 ** max(0, len(str(needed)) - 2)
    about = -(-needed // rounded) * rounded
    return [
        f"First place is not settled: if the gap holds, about {about:,} games each would do it."
    ]
