"""The result of a run."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, isinf
from pathlib import Path
from typing import Any

from arena.entries.entry import Skipped
from arena.errors import ArenaError
from arena.options import OPTIONS
from arena.ratings.adjusted import mean_and_margin
from arena.ratings.rank_ranges import (
    games_to_settle,
    lead_as_skill,
    rank_ranges,
    shared_ranges,
    win_rate_range,
)
from arena.ratings.scoreboard import Score, Scoreboard
from arena.records.faults import Fault
from arena.store.reader import StoredRun
from arena.text.english import counted, listed

_TOO_MANY_GAMES = 100_000
"""More games for each bot than anyone will play to tell two bots apart."""


@dataclass(frozen=True)
class Standing:
    """One bot's row. Rates are fractions. Leagues store rows, so a new field needs a default."""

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
    adjusted_score: float | None = None
    """Mean points with the luck taken out. Every `adjusted_` field is None if none was measured."""
    adjusted_score_low: float | None = None
    adjusted_score_high: float | None = None
    adjusted_lead: float | None = None
    """Mean adjusted points above the others at its table."""
    first_fault: str | None = None
    """Where its first fault was, and what it said."""
    retries: int = 0
    """The games that a retry saved from a forfeit."""
    commit: str = ""
    """The full hash, if the bot was named as `PATH@REV`."""


PUBLIC_FIELDS = (
    *("rank", "rank_low", "rank_high", "rating", "mu", "sigma", "games"),
    *("win_rate", "win_rate_low", "win_rate_high", "mean_score", "mean_place"),
    *("faults", "forfeits", "retries", "withdrawn"),
    *("adjusted_score", "adjusted_score_low", "adjusted_score_high", "adjusted_lead"),
)
"""The fields of a `Standing` that any page may show. A new one is private until it is here."""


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
    """The rows, best first."""
    folder: Path | None
    withdrawn_opponents: list[str] = field(default_factory=list)
    """The opponents in `against` that were withdrawn."""
    rank_by: str = "rating"
    """What the ranks and their ranges follow: "rating", or the "adjusted" lead."""
    versions: dict[str, str] = field(default_factory=dict)
    """The versions of Python and of the bots' packages when a stored run began, if known."""

    def _repr_html_(self) -> str:
        from arena.ratings.table import for_a_notebook

        return for_a_notebook(self)


def _rating(score: Score) -> float:
    return score.mu - 3 * score.sigma


def _adjusted_fields(score: Score) -> dict[str, Any]:
    mean, margin = mean_and_margin(score.adjusted, score.adjusted_squares, score.games)
    return {
        "adjusted_score": mean,
        "adjusted_score_low": min(mean, max(0.0, mean - margin)),
        "adjusted_score_high": mean + margin,
        "adjusted_lead": score.lead / score.games,
    }


def _sort_keys(board: Scoreboard, rank_by: str) -> dict[int, tuple[bool, float]]:
    """A sort key for each ranked bot, by its number. Bots with equal keys share a rank.

    Bots with the same results can still differ in rating or lead, by where they sat and whom they
    met. They all take the lowest of their figures, so that a tie costs no other bot a place.
    A bot with no game has shown nothing, and comes last.
    """
    alike: dict[tuple[bool, str], list[int]] = {}
    for bot, entry in enumerate(board.entries):
        if not entry.is_opponent:
            alike.setdefault((not board.scores[bot].games, board.digests[bot]), []).append(bot)

    def merit(score: Score) -> float:
        return _rating(score) if rank_by == "rating" else score.lead / (score.games or 1)

    keys: dict[int, tuple[bool, float]] = {}
    for (has_no_game, _), bots in alike.items():
        lowest = min(merit(board.scores[bot]) for bot in bots)
        keys |= dict.fromkeys(bots, (has_no_game, -lowest))
    return keys


def results_of(
    board: Scoreboard,
    seed: int | str,
    planned_games: int,
    skipped: Sequence[Skipped],
    folder: Path | None,
    rank_by: str = "rating",
    first_faults: Mapping[int, Fault] | None = None,
) -> Results:
    withdrawn = {board.entries[bot].name for bot in board.withdrawals.withdrawn}
    retries = {entry.name: board.retries.count(bot) for bot, entry in enumerate(board.entries)}
    faults = {board.entries[bot].name: str(fault) for bot, fault in (first_faults or {}).items()}
    keys = _sort_keys(board, rank_by)
    ranked = sorted(keys, key=lambda bot: (keys[bot], bot))
    in_order = [keys[bot] for bot in ranked]
    ranks = [bisect_left(in_order, key) + 1 for key in in_order]
    scores = [board.scores[bot] for bot in ranked]
    if rank_by == "adjusted":
        rivals = len(ranked) - 1 if len(ranked) == len(board.entries) else 0
        scores = [lead_as_skill(score, rivals) for score in scores]
    ranges = shared_ranges(ranks, rank_ranges(scores))
    rows: list[Standing] = []
    for bot, rank, (best, worst) in zip(ranked, ranks, ranges, strict=True):
        entry, score = board.entries[bot], board.scores[bot]
        games = score.games or 1
        low, high = win_rate_range(score)
        rows.append(
            Standing(
                rank=rank,
                rank_low=best,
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
                id=entry.hand_in.id,
                withdrawn=entry.name in withdrawn,
                notes=list(entry.notes),
                late=entry.hand_in.late,
                first_fault=faults.get(entry.name),
                retries=retries[entry.name],
                commit=entry.hand_in.commit,
                **(_adjusted_fields(score) if board.has_luck and score.games else {}),
            )
        )
    can_be_settled = ranges[0][1] > 1 and ranks.count(1) == 1
    needed = games_to_settle(scores) if can_be_settled else float("inf")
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
        rank_by=rank_by,
    )


def stored_results(run: StoredRun, rank_by: str | None = None) -> Results:
    """A run's results, ranked as it was started unless `rank_by` says otherwise."""
    board = Scoreboard.of(run)
    rank_by = rank_by or run.settings["rank_by"]
    OPTIONS["rank_by"].check("rank_by", rank_by)
    if rank_by == "adjusted" and not board.has_luck:
        raise ArenaError(
            f"{run.folder} was played before luck was measured, so it cannot be ranked by adjusted "
            f"points. Rank it by rating, or run {run.folder / 'entries'} again."
        )
    seed, faults = run.settings["seed"], run.first_faults()
    results = results_of(board, seed, run.planned_games, run.skipped, run.folder, rank_by, faults)
    return replace(results, versions=run.versions)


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
        return [f"First place is shared: {leaders} bots are exactly equal."]
    needed = results.games_to_settle
    if needed is None or needed > _TOO_MANY_GAMES:
        return ["First place is not settled: these games show no gap between the leaders."]
    step = 10 ** max(0, len(str(needed)) - 2)  # Round up to two significant digits.
    about = ceil(needed / step) * step
    return [
        f"First place is not settled: if the gap holds, about {about:,} games each would do it."
    ]
