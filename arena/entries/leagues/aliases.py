"""The aliases that a league's members have today."""

import json
from pathlib import Path

from arena.entries.leagues.database import RUNS, is_league, transaction


def todays_aliases(run: Path) -> dict[str, str]:
    """Return the alias behind each name in a league's run. Empty if the run is in no league."""
    run = run.resolve()
    league = run.parent.parent
    if run.parent.name != RUNS or not is_league(league):
        return {}
    with transaction(league) as db:
        aliases = dict(db.execute("SELECT member, alias FROM members").fetchall())
        row = db.execute("SELECT field FROM runs WHERE name = ?", [run.name]).fetchone()
    field = json.loads(row["field"]) if row else {}
    return {name: aliases[member] for name, (member, _) in field.items()}
