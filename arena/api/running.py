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
from arena.api.workforce import Workforce, callers_luck_kept, jobs_or_default
from arena.entries.gather import BotSpec, BotSpecs
from arena.errors import ArenaError, UsageError
from arena.output.report.disguise import Disguise, key_beside
from arena.output.report.pages import report_page
from arena.output.saving import save
from arena.seats.bench import missing_library, try_out_all
from arena.store import layout
from arena.store.bot_logs import BotLogs
from arena.store.reader import StoredRun
from arena.store.writer import RunWriter, create_run
from arena.tournament.batch import Plan
from arena.tournament.schedule import schedule_of
from arena.tournament.settings import Settings, require_number

Folder = str | os.PathLike[str]

_GAMES_WITH_NO_BOT_NAMED = 500
"""A first try should be short, and this many tell the built-in bots apart."""


class Request(NamedTuple):
    """The arguments of a run, checked, and merged with its contest file."""

    bots: BotSpecs
    against: BotSpecs
    settings: Settings
    deadline: float | None
    workforce: Workforce

    @staticmethod
    def of(
        bots: BotSpecs = (),
        against: BotSpecs = (),
        contest: Folder | None = None,
        minutes: float | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        **options: Any,
    ) -> "Request":
        agreed = read_contest(contest)
        against = against or agreed.against
        joining = () if against else agreed.bots
        if isinstance(bots, Mapping):
            named: dict[Any, BotSpec] = {Path(bot).stem: bot for bot in joining}
            bots = named | dict(bots.items())
        else:
            bots = [*([bots] if isinstance(bots, str | os.PathLike) else bots), *joining]
        if not (bots or against):
            agreed = agreed._replace(options={"games": _GAMES_WITH_NO_BOT_NAMED} | agreed.options)
        deadline = _deadline(agreed.minutes if minutes is None else minutes)
        workforce = Workforce(jobs_or_default(jobs), scheduler)
        return Request(bots, against, agreed.settings(**options), deadline, workforce)


def run(
    bots: BotSpecs = (),
    *,
    out: Folder | None = None,
    store: bool = True,
    listener: Listener | None = None,
    **options: Any,
) -> Results:
    """Play a tournament. The options are those of `arena run`: see docs/python.md."""
    bots, against, settings, deadline, workforce = Request.of(bots, **options)
    listener = listener or Listener()
    if out is not None:
        if not store:
            raise UsageError("store=False writes nothing, so it takes no out.")
        layout.refuse_if_taken(Path(out))
    with callers_luck_kept():
        entries, skipped, settings = assemble(bots, against, settings, workforce.jobs, listener)
        board = Scoreboard(entries)
        total = schedule_of(entries, settings).total_for(settings.games)
        each = (
            total
            * (1 if against else settings.rules.players)
            // sum(not e.is_opponent for e in entries)
        )
        if each > 1.25 * settings.games:
            listener.note(f"To keep the balance, each bot plays {each:,} games.")
        if not store:
            with scratch_copies(entries) as sources:
                plan = Plan(settings, sources, keep_events=False)
                for _ in Session(
                    plan, board, total, workforce, listener, deadline=deadline
                ).games():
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
            _record(Session(plan, board, total, workforce, listener, folder, deadline), writer)
    return _concluded(folder)


def resume(
    run: Folder,
    *,
    games: int | None = None,
    minutes: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    listener: Listener | None = None,
) -> Results:
    """Finish a stored run, or extend it to `games` for each bot."""
    deadline, listener = _deadline(minutes), listener or Listener()
    workforce = Workforce(jobs_or_default(jobs), scheduler)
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
            session = Session(
                plan, Scoreboard.of(stored), total, workforce, listener, folder, deadline
            )
            for game in stored.results():
                session.withdrawals.add(game)
        if session.board.games < total:
            _require_libraries(session)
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
        page = folder / layout.REPORT
        # Whoever made it anonymous may post it without looking again.
        disguise = Disguise.aliases(stored) if key_beside(page).exists() else Disguise.none(stored)
        save([report_page(stored, disguise)], page)
        return stored_results(stored)


def _deadline(minutes: float | None) -> float | None:
    if minutes is None:
        return None
    require_number("minutes", minutes, float, 0.001, 10**6)
    seconds = 60 * minutes
    for_the_report = min(seconds / 3, 3 + seconds / 20)
    return monotonic() + seconds - for_the_report


def _restore_entries(stored: StoredRun, writer: RunWriter) -> None:
    writer.lay_out_entries(map(stored.with_files, range(len(stored.entries))))
    for problem in check_entries(stored):
        raise ArenaError(
            f"{problem} A run goes on only with the bots that it began with. Move that bot's "
            f"folder out of {stored.folder / layout.ENTRIES}, and `arena resume` restores it."
        )


def _require_libraries(session: Session) -> None:
    plan = session.plan
    playing = [bot for bot in range(len(plan.sources)) if bot not in session.withdrawals.withdrawn]
    sources = [plan.sources[bot] for bot in playing]
    trials = try_out_all(sources, plan.settings.limits, session.workforce.jobs)
    for bot, trial in zip(playing, trials, strict=True):
        if missing_library(trial):
            raise ArenaError(f"{session.board.entries[bot].name} no longer loads here. {trial}")


def _record(session: Session, writer: RunWriter) -> None:
    board = session.board
    logs = BotLogs(writer.folder, [entry.name for entry in board.entries])
    with closing(session.games()) as lots:
        for games in lots:
            writer.append(games, scoreboard=board.saved())
            for game in games:
                logs.add(game)
    writer.append([], planned_games=board.games)  # Fewer than planned, if time ran out.
