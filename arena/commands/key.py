"""The key to a run's aliases. It stays with the run, wherever the anonymous page goes."""

from pathlib import Path

from arena.errors import ArenaError
from arena.report.audience import Aliases
from arena.saving.editable import EditableTable
from arena.store import layout
from arena.text.csv_writing import csv_lines
from arena.tournament.listener import Listener


def keep_key(run: Path, aliases: Aliases, listener: Listener) -> None:
    rows = sorted((alias, who.name, who.id) for who, alias in aliases.items())
    lines = csv_lines([("alias", "bot", "id"), *rows], (cell for row in rows for cell in row))
    try:
        key = EditableTable(run / layout.KEY).write(lines)
    except ArenaError:  # A read-only run can still give pages.
        listener.warn(
            f"The key to the aliases cannot be written into {run}. To get it, give a copy "
            "of the run to `arena report --anonymous`."
        )
    else:
        listener.note(f"Who is who is in {key}.")
