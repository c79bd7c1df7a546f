"""Reads from a grading run's games what each bot has earned."""

from collections.abc import Sequence
from dataclasses import replace

from arena.commands.grade.field import GRADING
from arena.commands.grade.result import (
    Gap,
    Judged,
    Trouble,
    earned_grade,
    forfeits_too_often,
    left_out,
)
from arena.commands.grade.terms import Terms
from arena.entries.entry import Entry
from arena.entries.starters import UNTOUCHED
from arena.errors import ArenaError
from arena.ratings.adjusted import adjusted_score
from arena.records.faults import FORFEITS
from arena.records.teacher_notes import tells_of_a_copy
from arena.store import layout
from arena.store.reader import FaultGroup, StoredRun
from arena.text.english import counted
from arena.text.printable import one_line


def judge(run: StoredRun, games: int, terms: Terms) -> tuple[list[Judged], list[str]]:
    """Judge each student's bot by its first `games`. Returns warnings about the measure too."""
    rungs: dict[str, int] = run.meta[GRADING]["rungs"]
    scores: list[list[float]] = [[] for _ in run.entries]
    forfeits, minor_faults = [0] * len(run.entries), [0] * len(run.entries)
    for game in run.results():  # Each entry meets the deals in the same order.
        for seat in game.seats if game.deal <= games else ():
            scores[seat.bot].append(adjusted_score(seat))
            forfeits[seat.bot] += seat.forfeit
            minor_faults[seat.bot] += 0 if seat.forfeit else seat.faults
    faults = run.fault_groups()
    opponents = run.opponents
    fixed = [*(rungs[name] for name in terms.scale.beats), *opponents]
    for bot in fixed:
        absent = any(group.is_absence for group in faults.get(bot, ()))
        if absent or forfeits_too_often(forfeits[bot], len(scores[bot])):
            raise ArenaError(
                f"No grade would be fair: {run.names[bot]}, a rung or an opponent, forfeited "
                f"{forfeits[bot]:,} of {counted(len(scores[bot]), 'game')}. "
                f"{one_line(str(faults[bot][0].fault))} Fix or replace it, and grade "
                f"{run.folder / layout.ENTRIES}."
            )

    def judged(bot: int) -> Judged:
        # With a roster, teammates' bots are compared by their files.
        entry = run.with_files(bot) if terms.roster else run.entries[bot]
        groups = faults.get(bot, [])
        trouble = Trouble(
            forfeits=forfeits[bot],
            first_forfeit=_costliest_fault(groups, is_forfeit=True),
            faults=minor_faults[bot],
            commonest_fault=_costliest_fault(groups, is_forfeit=False),
        )
        gaps = [Gap.between(name, scores[bot], scores[rungs[name]]) for name in terms.scale.beats]
        row = earned_grade(entry, scores[bot], trouble, gaps, terms.scale, terms.most_faults)
        if not terms.starter_plays and _is_the_starter(run, bot):
            reason = "It is the untouched starter, which does not count as playing."
            row = replace(row, grade=0, earned=0, beat=[], close=[], plays=False, reason=reason)
        forbidden = run.settings.get("forbid", "").split(",")
        copied = next((name for name in forbidden if tells_of_a_copy(entry.notes, name)), "")
        return Judged(entry, row, copied and _forbidden_copy(entry, copied))

    students = sorted(set(range(len(run.entries))) - {*rungs.values(), *opponents})
    everyone = [*map(judged, students), *map(left_out, run.skipped)]
    warnings = [
        f"{run.names[bot]} forfeited {counted(forfeits[bot], 'game')}, which may change grades."
        for bot in fixed
        if forfeits[bot]
    ]
    return [each for each in everyone if each.bot.name not in run.forgotten], warnings


def _costliest_fault(groups: Sequence[FaultGroup], is_forfeit: bool) -> str:
    """Word the costliest of the faults that forfeit a game, or of those that do not."""
    faults = (group.fault for group in groups if (group.fault.cause in FORFEITS) == is_forfeit)
    return one_line(str(next(faults, "")))


def _is_the_starter(run: StoredRun, bot: int) -> bool:
    """Whether a bot has the starter's code, and has changed none of the starter's data files."""
    if UNTOUCHED not in run.entries[bot].notes:
        return False
    files = run.with_files(bot).files
    given = (file for starter in run.starters() or () for file in starter.files.items())
    return all(files.get(path, data) == data for path, data in given if not path.endswith(".py"))


def _forbidden_copy(entry: Entry, built_in: str) -> str:
    way_out = (
        "Decide with `league override`." if entry.hand_in.in_league else "Decide, and enter it."
    )
    return f"It has much of the code of {built_in}, which the contest forbids. {way_out}"
