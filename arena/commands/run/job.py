"""Runs a tournament, or goes on with one."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from arena.classroom.league import League
from arena.classroom.runs import league_of
from arena.commands.report import report_file
from arena.commands.run.in_league import catch_up
from arena.commands.run.playing import play_field, record, write_report
from arena.commands.run.session import Session
from arena.commands.script_listener import OnFault, listening
from arena.commands.turns import in_turn
from arena.entries.entry import Entry
from arena.errors import ArenaError, UsageError
from arena.options import StrPath, options_among, require_number
from arena.ratings.scoreboard import Scoreboard
from arena.ratings.standings import Results
from arena.seats.loaded_bots import lacks_a_library, load_each
from arena.source.parsing import one_parser
from arena.store import layout
from arena.store.entry_copies import check_entries
from arena.store.reader import StoredRun
from arena.store.writer import RunWriter
from arena.story.retrace import require_todays_rules
from arena.system.installed import changes_since
from arena.tournament.batch import Plan
from arena.tournament.consent import require_consent, settings_to_go_on
from arena.tournament.contest import read_contest
from arena.tournament.executors import Workers, jobs_or_default, preserve_random_state
from arena.tournament.field import BotSpec, BotSpecs, Field, assemble
from arena.tournament.listener import Listener
from arena.tournament.loading import require_unreadable, scratch_copies
from arena.tournament.methods import Methods
from arena.tournament.schedule import schedule_of
from arena.tournament.settings import MOST_GAMES, Settings

_GAMES_WITH_NO_BOT_NAMED = 140
"""A first try should be short. In one round-robin, adjusted points tell the built-in bots apart."""


class Request(NamedTuple):
    """The arguments of a run, checked, and merged with its contest file."""

    bots: BotSpecs
    against: BotSpecs
    settings: Settings
    deadline: float | None
    workers: Workers
    starters: Sequence[str]

    @staticmethod
    def of(
        bots: BotSpecs = (),
        against: BotSpecs = (),
        contest: StrPath | None = None,
        minutes: float | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        **options: Any,
    ) -> "Request":
        contest_rules = read_contest(contest)
        against = against or contest_rules.against
        reference_bots = () if against else contest_rules.bots
        if isinstance(bots, Mapping):
            named: dict[Any, BotSpec] = {Path(bot).stem: bot for bot in reference_bots}
            bots = named | dict(bots.items())
        else:
            bots = [*([bots] if isinstance(bots, str | os.PathLike) else bots), *reference_bots]
        if not (bots or against):
            defaults = {"games": _GAMES_WITH_NO_BOT_NAMED} | contest_rules.options
            contest_rules = contest_rules._replace(options=defaults)
        deadline = _deadline(contest_rules.minutes if minutes is None else minutes)
        workers = Workers(jobs_or_default(jobs), scheduler)
        settings = contest_rules.settings(**options)
        return Request(bots, against, settings, deadline, workers, contest_rules.starters)

    def assemble(self, listener: Listener) -> Field:
        """Read the bots, and load each once."""
        jobs = self.workers.jobs
        with one_parser(self.settings.trusted):
            return assemble(self.bots, self.against, self.settings, jobs, listener, self.starters)


@in_turn()
def run(
    bots: BotSpecs = (),
    *,
    against: BotSpecs = (),
    contest: StrPath | None = None,
    games: int | None = None,
    minutes: float | None = None,
    players: int | None = None,
    books: int | str | Mapping[str, int | str] | None = None,
    cards: bool | None = None,
    test_tubes: bool | None = None,
    seed: int | str | None = None,
    time_limit: float | None = None,
    memory: int | None = None,
    packages: Sequence[str] | None = None,
    forbid: Sequence[str] | None = None,
    rank_by: str | None = None,
    trusted: bool | None = None,
    sandbox: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: StrPath | None = None,
    store: bool = True,
    on_fault: OnFault = "warn",
    progress: bool = False,
    listener: Listener | None = None,
    **other: Any,
) -> Results:
    """Play a tournament, and return its standings.

    The options are those of `arena run --help`. None stands for the contest file's value, or else
    the default. With `store=False` nothing is written. docs/python.md has examples.

    `listener` is private. `other` takes `no_cards=True`, and catches a misspelled option.
    """
    options = options_among(locals()) | other
    request = Request.of(bots, against, contest, minutes, jobs, scheduler, **options)
    if out is not None:
        if not store:
            raise UsageError("store=False writes nothing. Do not pass out= together with it.")
        layout.refuse_if_taken(Path(out))
    with listening(listener, on_fault, progress) as listener, preserve_random_state():
        field, workers = request.assemble(listener), request.workers
        return play_field(field, workers, listener, store=store, out=out, deadline=request.deadline)


@in_turn()
def resume(
    run: StrPath,
    *,
    games: int | None = None,
    minutes: float | None = None,
    trusted: bool | None = None,
    sandbox: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_fault: OnFault = "warn",
    progress: bool = False,
    listener: Listener | None = None,
) -> Results:
    """Finish a stored run, or extend it to `games` for each bot.

    A run that was played with `trusted=True` or `sandbox="off"` needs that to be given again.
    """
    Settings.of(trusted=trusted, sandbox=sandbox)  # Refuses wrong values, even if no game is left.
    deadline = _deadline(minutes)
    workers = Workers(jobs_or_default(jobs), scheduler)
    if games is not None:
        require_number("games", games, int, 1, MOST_GAMES)
    with StoredRun(run) as stored:  # Nothing is written until the run is known to be ours.
        folder = stored.folder
        require_resumable(stored)
        schedule = schedule_of(stored.entries, Settings(**stored.settings), Methods.of(stored))

    with (
        listening(listener, on_fault, progress) as listener,
        preserve_random_state(),
        closing(RunWriter(folder)) as writer,
        ExitStack() as stack,
    ):
        with StoredRun(folder) as stored:
            entries = stored.entries_with_files()
            total = max(stored.planned_games, schedule.total_for(games) if games else 0)
            board = Scoreboard.of(stored)
            if board.games < total:
                settings = settings_to_go_on(stored, entries, trusted, sandbox)
                require_consent(entries, settings, listener)
                require_unreadable(folder, settings)
                if changes := changes_since(stored.versions):
                    listener.warn(
                        f"Since this run began, versions have changed: {'; '.join(changes)}. "
                        "The bots may play differently from here on."
                    )
            report_file(stored)  # Refuses now if the report's place is taken.
            _restore_entries(stored, entries, writer)
        if board.games < total:
            plan = Plan(settings, stack.enter_context(scratch_copies(entries)))
            session = Session(plan, board, total, workers, listener, folder, deadline)
            _require_libraries(session)
            writer.append([], planned_games=total)
            listener.stored_in(folder)
            record(session, writer)
        else:
            writer.append([])  # This takes in the journal of a run that was killed at its end.
            listener.note("Every game is played already. A higher --games extends the run.")
    if league := league_of(folder):
        with suppress(ArenaError):  # The league's own commands say what is wrong with it.
            catch_up(League(league))
    return write_report(folder)


def require_resumable(run: StoredRun) -> None:
    require_todays_rules(run, "resumed")
    if run.forgotten:
        raise ArenaError(
            f"{run.folder} cannot be resumed: a student was forgotten, and their bot is erased. "
            "It can still be verified and replayed."
        )
    if not all(entry.main for entry in run.entries):
        raise ArenaError(f"{run.folder} has bots that were Python objects. Run its script again.")


def _deadline(minutes: float | None) -> float | None:
    if minutes is None:
        return None
    require_number("minutes", minutes, float, 0.001, 10**6)
    seconds = 60 * minutes
    for_the_report = min(seconds / 3, 3 + seconds / 20)
    return monotonic() + seconds - for_the_report


def _restore_entries(stored: StoredRun, entries: Sequence[Entry], writer: RunWriter) -> None:
    writer.write_entries(entries, stored.skipped)
    for problem in check_entries(stored):
        raise ArenaError(
            f"{problem} A run goes on only with the bots that it began with. Move that bot's "
            f"folder out of {stored.folder / layout.ENTRIES}, and `arena resume` restores it."
        )


def _require_libraries(session: Session) -> None:
    plan = session.plan
    playing = sorted(set(range(len(plan.sources))) - session.board.withdrawals.withdrawn)
    sources = [plan.sources[bot] for bot in playing]
    loadings = load_each(sources, plan.settings.limits, session.workers.jobs)
    for bot, loading in zip(playing, loadings, strict=True):
        if lacks_a_library(loading):
            raise ArenaError(f"{session.board.entries[bot].name} no longer loads here. {loading}")
