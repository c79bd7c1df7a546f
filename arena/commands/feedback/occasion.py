"""Says which contest a feedback page is for, so that a student can tell ten pages apart."""

from pathlib import Path
from typing import NamedTuple

from arena.classroom.runs import league_of
from arena.commands.grade.terms import stored_terms
from arena.store import layout
from arena.store.reader import StoredRun


class Occasion(NamedTuple):
    names: list[str]
    """The run's name and its league's, as far as it has them. The teacher chose these words."""
    date: str
    """When the run began, or "" if an old one does not say."""


def occasion_of(run: StoredRun) -> Occasion:
    name = layout.chosen_name(run.folder)
    names = [name] if name else []
    names += (f"League {league}" for league in _league_names(run))
    if not (started := run.started):
        return Occasion(names, "")
    time = "" if name else f", {started:%H:%M}"  # Nothing else tells two runs of one day apart.
    return Occasion(names, f"{started.day} {started:%B %Y}{time}")


def _league_names(run: StoredRun) -> list[str]:
    if league := league_of(run.folder):
        return [league.name]
    places = map(Path, terms.leagues if (terms := stored_terms(run)) else ())
    return list(dict.fromkeys(place.name for place in places if place.is_absolute()))
