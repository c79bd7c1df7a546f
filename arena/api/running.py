"""Runs a tournament, or goes on with one."""

import os
from collections.abc import Mapping
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from arena.analysis.replaying import require_todays_rules
from arena.analysis.scoreboard import Scoreboard
from arena.analysis.standings import Results, results_of, stored_results
from arena.analysis.verification import check_entries
from arena.api.contest import read_contest
from arena.api.field import assemble, scratch_copies, sources_in
from arena.api.guards import insist_on_guards
from arena.api.listener import Listener
from arena.api.session import Session
from arena.api.workforce import callers_luck_kept, jobs_or_default
from arena.entries.gather import BotSpec, BotSpecs
from arena.errors import ArenaError, UsageError
from arena.output.report.disguise import Disguise
from arena.output.report.pages import report_page
from arena.output.saving import save
from arena.store import layout
from arena.store.bot_logs import BotLogs
from arena.store.reader import StoredRun
from arena.store.writer import RunWriter, create_run
from arena.tournament.batch import Plan
from arena.tournament.schedule import schedule_of
from arena.tournament.settings import Settings, require_number

Folder = str | os.PathLike[str]

_SHARE_FOR_GAMES = 0.95
"""Of --minutes. The rest is for the standings and the report."""


class Request(NamedTuple):
    """The arguments of a run, checked, and merged with its contest file."""

    bots: BotSpecs
    against: BotSpecs
    settings: Settings
    deadline: float | None
    jobs: int

    @staticmethod
    def of(
        bots: BotSpecs = (),
        against: BotSpecs = (),
        contest: Folder | None = None,
        minutes: float | None = None,
        jobs: int | None = None,
        **options: Any,
    ) -> "Request":
        agreed = read_contest(contest)
        if isinstance(bots, Mapping):
            named: dict[Any, BotSpec] = {Path(bot).stem: bot for bot in agreed.bots}
            bots = named | dict(bots.items())
        else:
            bots = [*([bots] if isinstance(bots, str | os.PathLike) else bots), *agreed.bots]
        deadline = _deadline(agreed.minutes if minutes is None else minutes)
        settings = agreed.settings(**options)
        return Request(bots, against or agreed.against, settings, deadline, jobs_or_default(jobs))


def run(
    bots: BotSpecs = (),
    *,
    out: Folder | None = None,
    store: bool = True,
    listener: Listener | None = None,
    **options: Any,
) -> Results:
    """Play a tournament. The options are those of `arena run`: see docs/python.md."""
    bots, against, settings, deadline, jobs = Request.of(bots, **options)
    listener = listener or Listener()
    if out is not None:
        if not store:
            raise UsageError("store=False writes nothing, so it takes no out.")
        layout.refuse_if_taken(Path(out))
    with callers_luck_kept():
        entries, skipped, settings = assemble(bots, against, settings, jobs, listener)
        board = Scoreboard(entries)
        total = schedule_of(entries, settings).total_for(settings.games)
        if not store:
            with scratch_copies(entries) as sources:
                plan = Plan(settings, sources, keep_events=False)
                for _ in Session(plan, board, total, jobs, listener, deadline=deadline).games():
                    pass
            return results_of(board, settings.seed, board.games, skipped, None)

        folder = layout.make_run_folder(None if out is None else Path(out))
        left_out = [asdict(one) for one in skipped]
        meta = {"settings": settings.as_dict(), "skipped": left_out, "planned_games": total}
        create_run(folder, entries, meta)
        listener.stored_in(folder)
        with closing(RunWriter(folder)) as writer:
            writer.lay_out_entries(entries)
            plan = Plan(settings, sources_in(folder / layout.ENTRIES, entries))
            _record(Session(plan, board, total, jobs, listener, folder, deadline), writer)
    return _concluded(folder)


def resume(
    run: Folder,
    *,
    games: int | None = None,
    minutes: float | None = None,
    jobs: int | None = None,
    listener: Listener | None = None,
) -> Results:
    """Finish a stored run, or extend it to `games` for each bot."""
    deadline, jobs, listener = _deadline(minutes), jobs_or_default(jobs), listener or Listener()
    if games is not None:
        require_number("games", games, int, 1)
    with StoredRun(run) as stored:  # Nothing is written until the run is known to be ours.
        folder = stored.folder
        require_todays_rules(stored, "resumed")
        if not all(entry.main for entry in stored.entries):
            raise ArenaError(f"{folder} has bots that were Python objects. Run its script again.")
        settings = Settings(**stored.settings)
        insist_on_guards(settings)

    with callers_luck_kept(), closing(RunWriter(folder)) as writer:
        with StoredRun(folder) as stored:
            _restore_entries(stored, writer)
            wanted = schedule_of(stored.entries, settings).total_for(games) if games else 0
            total = max(stored.planned_games, wanted)
            plan = Plan(settings, sources_in(folder / layout.ENTRIES, stored.entries))
            session = Session(plan, Scoreboard.of(stored), total, jobs, listener, folder, deadline)
            for game in stored.results():
                session.withdrawals.add(game)
        if session.board.games < total:
            writer.append([], planned_games=total)
            listener.stored_in(folder)
            _record(session, writer)
        else:
            listener.note("Every game is played already. A higher --games extends the run.")
    return _concluded(folder)


def standings(run: Folder) -> Results:
    """The results of a stored run, finished or not."""
    with StoredRun(run) as stored:
        return stored_results(stored)


def _concluded(folder: Path) -> Results:
    with StoredRun(folder) as stored:
        save([report_page(stored, Disguise.none(stored))], folder / layout.REPORT)
        return stored_results(stored)


def _deadline(minutes: float | None) -> float | None:
    if minutes is None:
        return None
    require_number("minutes", minutes, float, 0.001, 10**6)
    return monotonic() + 60 * minutes * _SHARE_FOR_GAMES


def _restore_entries(stored: StoredRun, writer: RunWriter) -> None:
    writer.lay_out_entries(map(stored.with_files, range(len(stored.entries))))
    for problem in check_entries(stored):
        raise ArenaError(
            f"{problem} A run goes on only with the bots that it began with. Move that bot's "
            f"folder out of {stored.folder / layout.ENTRIES}, and `arena resume` restores it."
        )


def _record(session: Session, writer: RunWriter) -> None:
    board = session.board
    logs = BotLogs(writer.folder, [entry.name for entry in board.entries])
    with closing(session.games()) as lots:
        for games in lots:
            writer.append(games, scoreboard=board.saved())
            for game in games:
                logs.add(game)
    writer.append([], planned_games=board.games)  # Fewer than planned, if time ran out.
