"""`arena verify`: checks a stored run against its seed, schedule and checksums. No bot is run."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from math import inf, isclose
from pathlib import Path

from arena.errors import ArenaError, UsageError
from arena.luck.meter import points_by_round
from arena.ratings.scoreboard import Scoreboard
from arena.records.faults import FORFEITS
from arena.records.games import GameResult
from arena.seats.referee import places_with_forfeits
from arena.store.entry_copies import check_entries
from arena.store.reader import StoredRun
from arena.store.tallies import tally
from arena.story.retrace import require_todays_rules, retrace
from arena.system.process_pool import in_workers, stop_if_unwanted
from arena.text.english import counted
from arena.tournament.executors import jobs_or_default
from arena.tournament.listener import Listener
from arena.tournament.methods import Luck, Methods
from arena.tournament.schedule import schedule_of
from arena.tournament.settings import Settings
from engine import Game, IllegalChoice

_GAMES_IN_A_SLICE = 200
_PROBLEMS_SHOWN = 100

Say = Callable[[str], None]


def check_schedule_and_totals(run: StoredRun) -> Iterator[str]:
    methods = Methods.of(run)
    schedule = schedule_of(run.entries, Settings(**run.settings), methods)
    board = Scoreboard(run.entries, methods=methods)
    totals = board.saved()
    saved = run.meta.get("scoreboard", totals)
    stored = run.results()
    game = next(stored, None)
    for fixture in schedule.between(0, max(run.total_games, saved["games"])):
        if game is None or game.number != fixture.number:
            yield f"Game {fixture.number} is missing."
            continue
        if (game.deal, tuple(seat.bot for seat in game.seats)) == (fixture.deal, fixture.bots):
            board.add(game)
            if board.games == saved["games"]:  # An unfinished run may have later games.
                totals = board.saved()
        else:
            yield f"Game {game.number}: its deal or its seating is not the schedule's."
        game = next(stored, None)
    is_complete = board.games == run.total_games and board.games >= saved["games"]
    if is_complete:
        for name, was, now in zip_longest(run.names, saved["scores"], totals["scores"]):
            # The last digits of a rating may differ between machines.
            if not was or not all(
                isclose(*pair, abs_tol=1e-6) for pair in zip(was, now, strict=False)
            ):
                yield f"{name}: its row of the standings does not follow from the stored games."
        if saved.get("withdrawals") not in (None, totals["withdrawals"]):
            yield "Who is withdrawn does not follow from the stored games."
        if saved.get("digests") not in (None, totals["digests"]):
            yield "Who shares a rank does not follow from the stored games."
        # An older format has no column for retries, so only its totals know of any.
        if run.format >= 3 and saved.get("retries") != totals["retries"]:
            yield "The retries do not follow from the stored games."


def check_games(folder: Path, numbers: range) -> list[str]:
    """Check a range of games. This opens the run itself, so that it can run in a worker."""
    with StoredRun(folder, known_sound=True) as run:
        settings = Settings(**run.settings)
        return [
            f"Game {game.number}: {problem}."
            for game in run.results(numbers[0], numbers[-1])
            for problem in _check_game(run, settings, game)
        ]


def _check_game(run: StoredRun, settings: Settings, stored: GameResult) -> Iterable[str]:
    stop_if_unwanted()
    game = Game(settings.rules, settings.deal_seed(stored.deal))
    try:
        events, tallies = run.events(stored.number), run.tallies(stored.number)
    except ArenaError:
        return ["its log cannot be read"]
    try:
        for _ in retrace(game, events):
            pass
    except IllegalChoice:
        return [f"its choices do not fit its deal, in round {game.round}"]
    for number, (logged, true) in enumerate(zip_longest(events, game.events), start=1):
        if logged != true:
            return [f"event {number} is stored as {logged}, but the engine gives {true}"]
    if game.result is None or len(stored.seats) != settings.rules.players:
        return ["it is not whole"]
    if tallies != tally(game.raw_events, len(stored.seats)):
        return ["its tallies do not follow from its events"]
    if Methods.of(run).luck is not Luck.UNMEASURED:
        for seat, luck in zip(stored.seats, points_by_round(game, settings.rules), strict=True):
            # Another version of Python may add up, and so round, a little differently.
            pairs = zip_longest(seat.luck, luck, fillvalue=inf)
            if not all(isclose(logged, true, abs_tol=0.011) for logged, true in pairs):
                return ["its luck does not follow from its events"]

    incidents = run.incidents(stored.number)
    forfeited = {seat for seat, incident in incidents if incident.fault.cause in FORFEITS}
    forfeits = [seat in forfeited for seat in range(len(stored.seats))]
    places = places_with_forfeits(game.result.places, forfeits)
    truths = zip(stored.seats, game.result.scores, places, forfeits, strict=True)
    return [
        f"the {name} of seat {number} ({run.names[seat.bot % len(run.names)]}) is stored as "
        f"{getattr(seat, name)}, but is {true}"
        for number, (seat, *values) in enumerate(truths)
        for name, true in zip(("score", "place", "forfeit"), values, strict=True)
        if getattr(seat, name) != true
    ]


@dataclass
class Verification:
    """What was found in one run. Its fields are those of the JSON."""

    folder: str
    ok: bool = True
    games: int | None = None
    """The games that are stored. This and `planned_games` are None if the store does not open."""
    planned_games: int | None = None
    problem_count: int = 0
    problems: list[str] = field(default_factory=list)
    """The first problems. One damaged row can cause one in every game."""

    def add(self, problem: str, say: Say) -> None:
        self.ok = False
        self.problem_count += 1
        if len(self.problems) < _PROBLEMS_SHOWN:
            self.problems.append(problem)
            say(problem)

    @property
    def verdict(self) -> str:
        if not self.ok:
            return f"FAILED: {counted(self.problem_count, 'problem')} in {self.folder}."
        played, planned = self.games or 0, self.planned_games or 0
        so_far = f" (of {planned:,} planned)" if played < planned else ""
        return f"Verified: {counted(played, 'game')}{so_far}, the standings and the bots."


def verify(
    folder: Path,
    jobs: int | None,
    listener: Listener,
    say: Say,
    *,
    errors_are_problems: bool = False,
) -> Verification:
    """Check a run, and say each problem as it is found.

    A run that cannot be read or checked raises ArenaError, unless `errors_are_problems`.
    """
    found, jobs = Verification(str(folder)), jobs_or_default(jobs)
    try:
        with StoredRun(folder, known_sound=True) as run:
            found.games, found.planned_games = run.total_games, run.planned_games
        for problem in _problems_in(folder, jobs, listener):
            found.add(problem, say)
    except ArenaError as error:
        if isinstance(error, UsageError) or not errors_are_problems:
            raise
        found.add(str(error), say)
    return found


def _problems_in(folder: Path, jobs: int, listener: Listener) -> Iterator[str]:
    with StoredRun(folder) as run:
        yield from check_entries(run)
        require_todays_rules(run, "verified")
        Methods.of(run)  # Refuses a run whose methods this release does not know.
        total = run.total_games
        # Each slice opens the run, which reads a row for every bot.
        size = max(_GAMES_IN_A_SLICE, len(run.entries))
    games = range(1, total + 1)
    slices = [games[at : at + size] for at in range(0, total, size)]
    with (
        in_workers(partial(check_games, folder), slices, jobs) as checked,
        listener.playing(0, total),
    ):
        with StoredRun(folder) as run:
            yield from check_schedule_and_totals(run)
        for numbers, problems in zip(slices, checked, strict=True):
            yield from problems
            listener.advanced(len(numbers))
