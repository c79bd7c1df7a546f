"""All that turns a grading's games into grades. A run keeps them, for its feedback pages."""

import os
from contextlib import closing
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from arena.commands.grade.result import Scale
from arena.records.lateness import Late
from arena.records.people import Student, aware_time
from arena.store.opening import damaged
from arena.store.reader import StoredRun
from arena.store.writer import RunWriter

TERMS = "grading_terms"
"""The key in a grading run's `meta` of the terms under which it was last graded."""


@dataclass(frozen=True)
class Terms:
    scale: Scale
    most_faults: float
    starter_plays: bool
    deadline: datetime | None = None
    late: Late | None = None
    roster: tuple[Student, ...] = ()
    section: str = ""
    """The only section whose bots were played, or ""."""
    leagues: tuple[str, ...] = ()
    """The bots' leagues, as paths from the run's folder and as absolute ones in case it moves."""

    def with_leagues(self, leagues: list[Path], run: Path) -> "Terms":
        places = []
        for league in map(Path.resolve, leagues):
            is_on_one_drive = league.anchor == run.resolve().anchor
            places += [os.path.relpath(league, run.resolve())] if is_on_one_drive else []
            places.append(str(league))
        return replace(self, leagues=tuple(places))

    def stored(self) -> dict[str, Any]:
        return asdict(self) | {"deadline": self.deadline and self.deadline.isoformat()}


def stored_terms(run: StoredRun) -> Terms | None:
    if not (stored := run.meta.get(TERMS)):
        return None
    try:
        return Terms(
            scale=Scale(**stored["scale"]),
            most_faults=stored["most_faults"],
            starter_plays=stored["starter_plays"],
            deadline=stored["deadline"] and aware_time(stored["deadline"]),
            late=stored["late"] and Late(*stored["late"]),
            roster=tuple(map(Student.from_stored, stored["roster"])),
            section=stored["section"],
            leagues=tuple(stored["leagues"]),
        )
    except (LookupError, TypeError, ValueError):
        raise damaged(run.folder, "its terms of grading cannot be read") from None


def keep_terms(folder: Path, terms: Terms) -> None:
    with closing(RunWriter(folder)) as writer:
        writer.append([], **{TERMS: terms.stored()})
