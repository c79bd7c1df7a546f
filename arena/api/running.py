"""Runs a tournament."""

import os
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from arena.analysis.scoreboard import Scoreboard
from arena.analysis.standings import Results, results_of, stored_results
from arena.api.field import Field, assemble, scratch_copies, sources_in
from arena.api.listener import Listener
from arena.api.session import Session, schedule_of
from arena.api.workforce import callers_luck_kept, jobs_or_default
from arena.entries.gather import BotSpecs
from arena.errors import UsageError
from arena.store import layout
from arena.store.bot_logs import BotLogs
from arena.store.reader import StoredRun
from arena.store.writer import RunWriter, create_run
from arena.tournament.batch import Plan
from arena.tournament.settings import Settings

Folder = str | os.PathLike[str]


def run(
    bots: BotSpecs = (),
    *,
    against: BotSpecs = (),
    jobs: int | None = None,
    out: Folder | None = None,
    store: bool = True,
    listener: Listener | None = None,
    **options: Any,
) -> Results:
    """Play a tournament. The options are those of `arena run`: see docs/python.md."""
    settings = Settings.of(**options)
    jobs = jobs_or_default(jobs)
    listener = listener or Listener()
    if out is not None:
        if not store:
            raise UsageError("store=False writes nothing, so it takes no out.")
        layout.refuse_if_taken(Path(out))
    with callers_luck_kept():
        field = assemble(bots, against, settings, jobs, listener)
        total = schedule_of(field.entries, field.settings).total_for(settings.games)
        if not store:
            return _run_unstored(field, total, jobs, listener)
        folder = layout.make_run_folder(None if out is None else Path(out))
        skipped = [asdict(one) for one in field.skipped]
        meta = {"settings": field.settings.as_dict(), "skipped": skipped, "planned_games": total}
        create_run(folder, field.entries, meta)
        with closing(RunWriter(folder)) as writer:
            writer.lay_out_entries(field.entries)
            plan = Plan(field.settings, sources_in(folder / layout.ENTRIES, field.entries))
            board = Scoreboard(field.entries)
            logs = BotLogs(folder, [entry.name for entry in field.entries])
            for games in Session(plan, board, total, jobs, listener, folder).games():
                writer.append(games, scoreboard=board.saved())
                for game in games:
                    logs.add(game)
    return standings(folder)


def standings(run: Folder) -> Results:
    """The results of a stored run, finished or not."""
    with StoredRun(run) as stored:
        return stored_results(stored)


def _run_unstored(field: Field, total: int, jobs: int, listener: Listener) -> Results:
    board = Scoreboard(field.entries)
    with scratch_copies(field.entries) as sources:
        plan = Plan(field.settings, sources, keep_events=False)
        for _ in Session(plan, board, total, jobs, listener).games():
            pass
    return results_of(board, field.settings.seed, total, field.skipped, None)
