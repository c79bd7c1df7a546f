"""Plays a field that is ready, and stores it if asked. Every job of many games comes here."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path

from arena.commands.run.session import Session
from arena.entries.finding import are_the_users_own
from arena.options import StrPath
from arena.ratings.scoreboard import Scoreboard
from arena.ratings.standings import Results, results_of, stored_results
from arena.records.faults import Fault
from arena.records.games import PlayedGame
from arena.records.role import Role
from arena.store import layout
from arena.store.bot_logs import BotLogs
from arena.store.reader import StoredRun
from arena.store.starters import pack_starters
from arena.store.writer import RunWriter, create_run
from arena.system.installed import versions_of
from arena.tournament.batch import Plan
from arena.tournament.executors import Workers
from arena.tournament.field import Field
from arena.tournament.listener import Listener
from arena.tournament.loading import require_unreadable, scratch_copies
from arena.tournament.methods import Methods, Passes
from arena.tournament.schedule import schedule_of


def play_field(
    field: Field,
    workers: Workers,
    listener: Listener,
    *,
    store: bool,
    out: StrPath | None = None,
    deadline: float | None = None,
    until: Callable[[PlayedGame], bool] | None = None,
    about: Mapping[str, object] | None = None,
) -> Results:
    """Play the games. `until` is called with each in order, and returns True to end the run.

    `about` is stored in the run's `meta`, for the command that plays it.
    """
    entries, skipped, settings, starters, unloadable = field
    with new_session(field, workers, listener, store, deadline, until) as session:
        board, total = session.board, session.total
        ranked = sum(not entry.is_opponent for entry in entries)
        games_each = total * (settings.rules.players if ranked == len(entries) else 1) // ranked
        if games_each > 1.25 * settings.games:
            listener.note(f"To keep the balance, each bot plays {games_each:,} games.")
        if not store:
            faults: dict[int, Fault] = {}
            for games in session.games():
                for bot, fault in (pair for game in games for pair in game.first_faults):
                    faults.setdefault(bot, fault)
            seed, rank_by = settings.seed, settings.rank_by
            return results_of(board, seed, board.games, skipped, None, rank_by, faults)

        require_unreadable(Path(out or "."), settings)
        session.folder = folder = layout.make_run_folder(None if out is None else Path(out))
        left_out = [bot.to_dict() for bot in skipped]
        meta = {"settings": asdict(settings), "skipped": left_out, "planned_games": total}
        meta["reference_bots"] = [entry.name for entry in entries if entry.role is Role.REFERENCE]
        meta["only_own_bots"] = are_the_users_own([*entries, *skipped])
        meta["starters"] = pack_starters(starters)
        meta["methods"] = asdict(board.methods)
        meta["versions"] = versions_of(name for entry in entries for name in entry.packages)
        create_run(folder, entries, {**meta, **(about or {})}, unloadable)
        listener.stored_in(folder)
        with closing(RunWriter(folder)) as writer:
            writer.write_entries(entries, skipped)
            record(session, writer)
    return write_report(folder)


@contextmanager
def new_session(
    field: Field,
    workers: Workers,
    listener: Listener,
    keep_events: bool,
    deadline: float | None = None,
    until: Callable[[PlayedGame], bool] | None = None,
) -> Iterator[Session]:
    """Get ready to play a field from its first game."""
    methods = Methods(Passes.EQUAL if deadline is None else Passes.SHORT_FIRST)
    # A comparison that is not kept has no use for ratings, which take time.
    board = Scoreboard(field.entries, rated=keep_events or until is None, methods=methods)
    total = schedule_of(field.entries, field.settings, methods).total_for(field.settings.games)
    with scratch_copies(field.entries) as sources:
        plan = Plan(field.settings, sources, keep_events)
        yield Session(plan, board, total, workers, listener, deadline=deadline, until=until)


def record(session: Session, writer: RunWriter) -> None:
    board = session.board
    names = [entry.name for entry in board.entries]
    logs = BotLogs(writer.folder, names, [board.retries.count(bot) for bot in range(len(names))])
    saved_at = board.games
    with closing(session.games()) as chunks:
        for games in chunks:
            # The scoreboard has a row for each bot, so it is saved once in as many games. Readers
            # add the later games to it, but formats 1 and 2 keep a retry nowhere else.
            if board.games - saved_at >= len(names) or any(game.result.retries for game in games):
                writer.append(games, scoreboard=board.saved())
                saved_at = board.games
            else:
                writer.append(games)
            for game in games:
                logs.add(game)
    # A run that ended early counts as finished, so its plan shrinks to the games played.
    writer.append([], scoreboard=board.saved(), planned_games=board.games)


def write_report(folder: Path) -> Results:
    from arena.commands.report import report  # It is slow to import, and not every job stores.

    report(folder, output=None, anonymous=None, review=(), games=None, listener=Listener())
    with StoredRun(folder, known_sound=True) as stored:
        return stored_results(stored)
