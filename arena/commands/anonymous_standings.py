"""`arena standings --anonymous`: the standings as the run's anonymous report has them.

Only what is named here is shown, so a fact that a run gains later stays private.
"""

import json
from dataclasses import replace
from pathlib import Path

from arena.commands.standings import as_text
from arena.entries.entry import Skipped
from arena.ratings.standings import PUBLIC_FIELDS, Results, Standing, stored_results
from arena.report.aliases import aliases_of, author_of
from arena.report.audience import Audience, end_at_a_whole_pass
from arena.saving.kinds import ALIASES_LINE
from arena.store.reader import StoredRun
from arena.text.csv_writing import csv_lines
from arena.text.english import listed

_FACTS = ("total_games", "planned_games", "partial", "games_to_settle", "rank_by")
_OPPONENTS = ("against", "withdrawn_opponents")
_COLUMNS = ("bot", *PUBLIC_FIELDS)


def anonymous_standings(folder: Path, rank_by: str | None) -> Results:
    """A run's results under aliases. Ties and lists go by alias: another order would tell names."""
    with StoredRun(folder) as run:
        end_at_a_whole_pass(run)
        audience = Audience.everyone(run, aliases_of(run))
        real = stored_results(run, rank_by)

    def alias(name: str) -> str:
        return audience.name(audience.person(name))

    rows = (
        Standing(bot=alias(row.bot), id="", **{name: getattr(row, name) for name in PUBLIC_FIELDS})
        for row in real.standings
    )
    left_out = sorted(audience.name(author_of(bot)) for bot in real.skipped)
    return Results(
        seed="hidden",
        folder=None,
        standings=sorted(rows, key=lambda row: (row.rank, row.bot)),
        skipped=[Skipped(name, reason="") for name in left_out],
        against=sorted(map(alias, real.against)),
        withdrawn_opponents=sorted(map(alias, real.withdrawn_opponents)),
        **{name: getattr(real, name) for name in _FACTS},
    )


def render_anonymous(results: Results, format: str) -> str:
    rows = [{name: getattr(row, name) for name in _COLUMNS} for row in results.standings]
    left_out = [bot.name for bot in results.skipped]
    if format == "json":
        data = {
            "anonymous": True,
            **{name: getattr(results, name) for name in (*_FACTS, *_OPPONENTS)},
            "skipped": [{"name": name} for name in left_out],
            "standings": rows,
        }
        return json.dumps(data, indent=2) + "\n"
    if format == "csv":
        cells = [_COLUMNS, *(list(row.values()) for row in rows)]
        return "".join(csv_lines(cells, (row.bot for row in results.standings)))
    notes = [f"Left out: {listed(left_out)}."] if left_out else []
    return as_text(replace(results, skipped=[]), format, [*notes, ALIASES_LINE])
