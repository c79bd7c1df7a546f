"""`arena run --dry-run`: loads everyone, tries them in a few games, and stores nothing."""

from dataclasses import asdict, dataclass, replace
from itertools import chain
from math import ceil
from time import monotonic
from typing import Any

from tabulate import tabulate

from arena.commands.run.forecast import forecast, seconds_left
from arena.commands.run.job import Request
from arena.commands.run.playing import new_session
from arena.entries.entry import Skipped
from arena.records.faults import FORFEITS, Fault
from arena.text.english import counted
from arena.text.printable import one_line
from arena.tournament.listener import Listener
from arena.tournament.schedule import schedule_of


@dataclass(frozen=True)
class TriedEntry:
    bot: str
    id: str
    file: str
    notes: tuple[str, ...]
    games: int
    faults: int
    forfeits: int
    worst_fault: str | None
    late: bool


@dataclass(frozen=True)
class DryRun:
    entries: list[TriedEntry]
    skipped: list[Skipped]
    planned_games: int
    estimated_seconds: float
    forecast: str

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"skipped": [bot.to_dict() for bot in self.skipped]}


_GAMES_FOR_EACH = 4


def dry_run(listener: Listener, **arguments: Any) -> DryRun:
    request, started = Request.of(**arguments), monotonic()
    field = request.assemble(listener)
    entries, settings = field.entries, field.settings
    total = schedule_of(entries, settings).total_for(settings.games)
    field = field._replace(settings=replace(settings, games=_GAMES_FOR_EACH))
    schedule = schedule_of(entries, field.settings)
    last_game = schedule.games_per_pass * ceil(_GAMES_FOR_EACH / schedule.games_per_bot)
    worst: dict[int, Fault] = {}
    with new_session(
        field,
        request.workers,
        listener,
        keep_events=True,
        until=lambda game: game.number == last_game,
    ) as session:
        for game in chain.from_iterable(session.games()):
            for bot, outcome in zip(game.bots, game.outcomes, strict=True):
                for fault in (incident.fault for incident in outcome.incidents):
                    earlier = worst.setdefault(bot, fault)
                    if fault.cause in FORFEITS and earlier.cause not in FORFEITS:
                        worst[bot] = fault
    board = session.board
    tried = [
        TriedEntry(
            entry.name,
            entry.hand_in.id,
            entry.main,
            entry.notes,
            score.games,
            score.faults,
            score.forfeits,
            str(worst[bot]) if bot in worst else None,
            bool(entry.hand_in.late),
        )
        for bot, (entry, score) in enumerate(zip(entries, board.scores, strict=True))
    ]
    # Loading the bots, and waiting for those that hang, will take as long again.
    pace = session.pace._replace(lead_in=monotonic() - started)
    return DryRun(
        tried, field.skipped, total, seconds_left(board, total, pace), forecast(board, total, pace)
    )


def describe(result: DryRun, with_reasons: bool = True) -> str:
    rows = [
        (entry.bot, one_line(entry.id), one_line(entry.file), _how_it_went(entry))
        for entry in result.entries
    ]
    rows += ((bot.name, one_line(bot.id), "", "LEFT OUT") for bot in result.skipped)
    everyone: list[TriedEntry | Skipped] = [*result.entries, *result.skipped]
    table = [dict(zip(("Bot", "ID", "File", "Trial"), row, strict=True)) for row in rows]
    for row, bot in zip(table, everyone, strict=True):
        if bot.late:
            row["Late"] = "late"
    lines = [tabulate(table, "keys", disable_numparse=True), ""]
    for entry in result.entries:
        if entry.worst_fault:
            lines.append(f"{entry.bot}: {one_line(entry.worst_fault)}")
    if with_reasons:
        lines += (f"{bot.name}: {one_line(bot.reason)}" for bot in result.skipped)
    games = counted(result.planned_games, "game")
    lines.append(f"Nothing was stored. The run would have {games}. {result.forecast}")
    return "\n".join(lines) + "\n"


def _how_it_went(tried: TriedEntry) -> str:
    games = counted(tried.games, "game")
    if tried.forfeits:
        return f"forfeited {tried.forfeits} of {games}"
    return f"{counted(tried.faults, 'fault')} in {games}" if tried.faults else "ok"
