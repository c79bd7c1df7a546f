"""What a dry run found, in words."""

from tabulate import tabulate

from arena.analysis.rehearsal import Rehearsal, Tried
from arena.output.wording import counted
from arena.printable import one_line


def describe(rehearsal: Rehearsal) -> str:
    rows = [
        (one.bot, one_line(one.id), one_line(one.file), _how_it_went(one))
        for one in rehearsal.entries
    ]
    rows += ((one.name, one_line(one.id), "", "LEFT OUT") for one in rehearsal.skipped)
    lines = [tabulate(rows, ("Bot", "ID", "File", "Trial"), disable_numparse=True), ""]
    lines += (
        f"{one.bot}: {one_line(one.worst_fault)}" for one in rehearsal.entries if one.worst_fault
    )
    lines += (f"{one.name}: {one_line(one.reason)}" for one in rehearsal.skipped)
    games = counted(rehearsal.planned_games, "game")
    lines.append(f"Nothing was stored. The run would have {games}. {rehearsal.forecast}")
    return "\n".join(lines) + "\n"


def _how_it_went(tried: Tried) -> str:
    games = counted(tried.games, "game")
    if tried.forfeits:
        return f"forfeited {tried.forfeits} of {games}"
    return f"{counted(tried.faults, 'fault')} in {games}" if tried.faults else "ok"
