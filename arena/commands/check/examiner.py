"""Plays the games of a check, and notes the scores and the faults."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from random import Random
from time import monotonic
from typing import NamedTuple

from arena.commands.check.profile import Profile, profile_of
from arena.commands.check.result import CheckResult, Problem
from arena.entries.entry import Entry, SubmissionPath
from arena.host.bot import BotSource
from arena.host.timings import GameProfile
from arena.ratings.adjusted import adjusted_score, mean_and_margin
from arena.records.decision_numbers import why_flags
from arena.records.faults import FORFEITS, Fault
from arena.records.games import Incident, Outcome
from arena.seats.launch import one_launcher
from arena.seats.loaded_bots import LoadedBots
from arena.seats.retries import MOST_RETRIES, Retries
from arena.seats.seat import Seat
from arena.seats.slow_loading import SlowLoading, slow_loading_note
from arena.source.lint.one_answer import unchanging_answers
from arena.system import IN_A_BROWSER
from arena.system.shell import command
from arena.text.english import listed
from arena.tournament.field import BotSpec
from arena.tournament.listener import Listener
from arena.tournament.one_game import play_game
from arena.tournament.settings import Settings
from arena.tournament.withdrawals import FORFEITS_IN_A_ROW
from engine import KINDS, Decision, Game, View
from engine.events import RawEvent

_TIME_FOR_GAMES = 20
"""Seconds, after which a slow bot's games are cut short."""
_FEWEST_GAMES = 8
_REPEATED_GAMES = 3
_STEERED_GAMES = 40
_PROFILED_GAMES = 10
_TIME_FOR_PROFILE = 5
"""Seconds, after which no further game is profiled."""


def problem_from(fault: Fault, times: int = 1) -> Problem:
    """A fault, with the advice that suits the bot's author."""
    message = fault.message
    if package := fault.missing_package:
        message += (
            f" If you wrote it, put {package}.py beside the bot. If it is a package, install it "
            "here, and ask whether the contest's computer has it: you cannot hand it in."
        )
    return Problem(message, fault.file, fault.line, fault.traceback, times, missing_package=package)


class _CheckedSeat(Seat):
    """Wraps the checked bot's seat, and notes what the bot is asked and what it answers.

    With `steering`, the bot is still asked, but random answers are played in place of its own, so
    that the game reaches kinds of decision that the bot would avoid.
    """

    def __init__(
        self,
        seat: Seat,
        asked: set[str],
        answers: dict[str, Counter[object]],
        steering: Random | None,
    ) -> None:
        self._seat, self._asked, self._steering = seat, asked, steering
        self._answers = answers

    def printed(self) -> str:
        return self._seat.printed()

    def end_game(self) -> float:
        seconds = self._seat.end_game()
        self.retried, self.loading = self._seat.retried, self._seat.loading
        self.profile = self._seat.profile
        return seconds

    def start_game(self, view: View) -> Collection[str]:
        self._kinds = self._seat.start_game(view)
        return KINDS if self._steering else self._kinds

    def answer(self, view: View, decision: Decision) -> int:
        self._asked.add(decision.kind)
        index = self._seat.answer(view, decision) if decision.kind in self._kinds else 0
        if not self._steering:
            self._answers[decision.kind][decision.choices[index]] += 1
            return index
        if decision.kind == "should_draw":
            return int(view.me.explosion_chance < self._steering.random())
        return self._steering.randrange(1, len(decision.choices))


class _CheckedGame(NamedTuple):
    table: list[int]
    """The number of the bot in each seat."""
    outcomes: list[Outcome]
    game: Game
    seed: str
    profile: GameProfile | None

    @property
    def seat(self) -> int:
        """The checked bot's seat."""
        return self.table.index(0)

    @property
    def outcome(self) -> Outcome:
        return self.outcomes[self.seat]


class Examiner:
    """Plays the games of a check, and fills in its result. Bot 0 is the one that is checked."""

    def __init__(
        self,
        result: CheckResult,
        settings: Settings,
        named: list[BotSpec],
        sources: Sequence[BotSource],
    ) -> None:
        self._result, self._settings = result, settings
        self._named, self._sources = named, sources
        self._asked: set[str] = set()
        self._answers: dict[str, Counter[object]] = defaultdict(Counter)
        self._problems: dict[tuple[str, str, int], Problem] = {}
        self._retries = Retries()

    def examine(self, entry: Entry, listener: Listener) -> Iterator[CheckResult]:
        """Yield the result after each game against the opponents, with the faults so far."""
        with (
            one_launcher() as launcher,
            closing(LoadedBots(self._sources, self._settings.limits, launcher)) as loaded_bots,
        ):
            games: list[_CheckedGame] = []
            for game in self._play_opponents(loaded_bots, listener):
                games.append(game)
                self._result.games += 1
                yield self._result
            self._summarize(games)
            if any(game.outcome.forfeit for game in games):
                return
            if entry.main and not self._problems:
                source = entry.files[entry.main]
                self._result.doubt(unchanging_answers(entry.main, source, self._answers))
            self._try_unasked_kinds(loaded_bots)
        self._check_repeatable(games, entry)

    def profile(self, entry: Entry) -> Profile:
        """Play the first games again under the profiler. Nothing else about them is noted."""
        sources = [self._sources[0]._replace(is_profiled=True), *self._sources[1:]]
        profiles, cut_short = [], False
        with (
            one_launcher() as launcher,
            closing(LoadedBots(sources, self._settings.limits, launcher)) as loaded_bots,
        ):
            deadline = monotonic() + _TIME_FOR_PROFILE
            for number in range(min(self._settings.games, _PROFILED_GAMES)):
                game = self._play(loaded_bots, number, self._seeded(number))
                if game.profile:
                    profiles.append(game.profile)
                    cut_short = game.outcome.forfeit
                if cut_short or monotonic() > deadline:
                    break
        return profile_of(profiles, cut_short, entry.files.get)

    def _seeded(self, number: int) -> Settings:
        return replace(self._settings, seed=f"{self._settings.seed}-{number}")

    def _play(
        self,
        loaded_bots: LoadedBots,
        number: int,
        settings: Settings,
        steering: Random | None = None,
    ) -> _CheckedGame:
        players, rivals = settings.rules.players, len(self._sources) - 1
        table = [1 + (number * (players - 1) + n) % rivals for n in range(players - 1)]
        table.insert(seat := number % players, 0)
        seats: list[Seat] = list(loaded_bots.seats_for(table, self._retries))
        seats[seat] = _CheckedSeat(seats[seat], self._asked, self._answers, steering)
        game, outcomes = play_game(settings, 1, seats)
        if cause := outcomes[seat].saved_from:
            self._retries.add([(0, cause)])
        return _CheckedGame(table, outcomes, game, settings.deal_seed(1), seats[seat].profile)

    def _play_opponents(
        self, loaded_bots: LoadedBots, listener: Listener
    ) -> Iterator[_CheckedGame]:
        forfeits = 0
        deadline = monotonic() + _TIME_FOR_GAMES
        with listener.playing(0, self._settings.games):
            for number in range(self._settings.games):
                settings = self._seeded(number)
                game = self._play(loaded_bots, number, settings)
                bots = [self._named[bot] for bot in game.table]
                can_be_typed = not any(
                    callable(bot) or isinstance(bot, SubmissionPath | Entry) for bot in bots
                )
                again = command("play", *bots, *settings.as_flags()) if can_be_typed else ""
                for incident in game.outcome.incidents:
                    self._note(incident, game, again)
                listener.advanced(1)
                yield game
                forfeits += game.outcome.forfeit
                is_slow = number + 1 >= _FEWEST_GAMES and monotonic() > deadline
                if is_slow or forfeits >= FORFEITS_IN_A_ROW:
                    break

    def _try_unasked_kinds(self, loaded_bots: LoadedBots) -> None:
        """Steer games, under any books, to the kinds of decision that the bot has not met yet."""
        untried = set(self._result.answers) - self._asked
        if not untried:
            return
        for number in range(_STEERED_GAMES):
            if untried <= self._asked and number >= _FEWEST_GAMES:
                return
            settings = replace(self._seeded(number), books="random", cards=True, test_tubes=True)
            game = self._play(loaded_bots, number, settings, Random(number))
            for incident in game.outcome.incidents:
                if incident.kind in untried:
                    self._note(incident, game, "")
                if incident.fault.cause in FORFEITS:
                    return
        if unasked := sorted(untried - self._asked):
            self._result.warnings.append(f"no game came to {listed(unasked)}")

    def _note(self, incident: Incident, game: _CheckedGame, again: str) -> None:
        """`again` is the command that plays the game again, or ""."""
        fault = incident.fault
        if fault.mistake not in self._problems:
            problem = problem_from(fault, 0)
            if again:
                problem.see = f"{again} {why_flags(game.game.events, game.seat, incident.event)}"
            if incident.kind:
                problem.moment = _moment(game, incident)
            self._problems[fault.mistake] = problem
            self._result.problems.append(problem)
        self._problems[fault.mistake].times += incident.count

    def _check_repeatable(self, games: list[_CheckedGame], entry: Entry) -> None:
        """Play the last games again, backwards and in a new process, to see if they repeat."""
        sources, limits = self._sources, self._settings.limits
        with (
            one_launcher() as launcher,
            closing(LoadedBots(sources, limits, launcher.second)) as loaded_bots,
        ):
            for number in reversed(range(len(games))[-_REPEATED_GAMES:]):
                first, second = games[number], self._play(loaded_bots, number, self._seeded(number))
                kind = _first_difference(first.game.raw_events, second.game.raw_events, first.seat)
                if kind is None:
                    continue
                text = f"Two tries of one seed went differently, first in {kind}()."
                if any(b"time_left" in source for source in entry.files.values()):
                    self._result.warnings.append(f"{text} Using view.time_left can cause that.")
                else:
                    advice = (
                        "Use view.rng for chance, read no clock, and keep nothing between games."
                    )
                    self._result.problems.append(Problem(f"{text} {advice}", entry.main))
                return

    def _summarize(self, games: list[_CheckedGame]) -> None:
        result = self._result
        scores = [adjusted_score(game.outcome) for game in games]
        squares = sum(score**2 for score in scores)
        mean, margin = mean_and_margin(sum(scores), squares, len(games))
        result.adjusted_score, result.adjusted_margin = mean, margin
        for game in games:
            outcome = game.outcome
            result.mean_score += outcome.score / len(games)
            result.forfeits += outcome.forfeit
            result.longest_seconds = max(result.longest_seconds, outcome.seconds)
            if outcome.place == 1:
                winners = sum(seat.place == 1 for seat in game.outcomes)
                result.win_rate += 1 / winners / len(games)
            for bot, theirs in zip(game.table, game.outcomes, strict=True):
                if bot != 0:
                    record = result.against[bot - 1]
                    record.games += 1
                    record.points += theirs.score
                    record.adjusted_points += adjusted_score(theirs)
                    if outcome.place <= theirs.place:
                        record.ahead += 0.5 if outcome.place == theirs.place else 1
        if IN_A_BROWSER:  # Its times say nothing of those in a contest.
            return
        if result.time_limit / 2 < result.longest_seconds <= result.time_limit:
            result.warnings.append("it uses over half its time, so a slower machine may forfeit it")
        self._warn_of_its_process([game.outcome for game in games])

    def _warn_of_its_process(self, outcomes: list[Outcome]) -> None:
        loading = SlowLoading()
        for outcome in outcomes:
            loading.add(0, outcome.loading)
        self._result.warnings += map(slow_loading_note, loading.slow_bots().values())
        if retried := next((outcome.retried for outcome in outcomes if outcome.saved_from), None):
            self._result.warnings.append(
                f"a game needed a retry, of which a run gives {MOST_RETRIES}, after: {retried}"
            )


def _moment(checked: _CheckedGame, incident: Incident) -> list[str]:
    """What the bot saw at a fault, as lines of text."""
    # Most bots have no fault, and their check need not wait for these imports.
    from arena.story.retrace import turn_at, turns_of
    from arena.story.scene import scene_lines, scene_of

    turns = turns_of(Game(checked.game.rules, checked.seed), checked.game.events)
    turn = turn_at(turns, checked.seat, incident.event)
    return list(scene_lines(scene_of(turn.view, turn.choice))) if turn else []


def _first_difference(events: list[RawEvent], again: list[RawEvent], seat: int) -> str | None:
    """The kind of decision at which `seat` made two games differ, if it was that seat."""
    for first, second in zip(events, again, strict=False):
        if first != second:
            if first[0] == "beat":
                return "should_draw" if (seat in first[1]) != (seat in second[1]) else None
            return str(first[2]) if first[1] == seat else None
    return None
