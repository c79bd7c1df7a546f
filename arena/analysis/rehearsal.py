"""What a dry run found."""

from dataclasses import dataclass

from arena.entries.entry import Skipped


@dataclass(frozen=True)
class Tried:
    bot: str
    id: str
    file: str
    notes: tuple[str, ...]
    games: int
    faults: int
    forfeits: int
    worst_fault: str | None


@dataclass(frozen=True)
class Rehearsal:
    entries: list[Tried]
    skipped: list[Skipped]
    planned_games: int
    estimated_seconds: float
    forecast: str
