"""Tries a bot as a tournament will, and finds what its author should know."""

from collections.abc import Collection, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace
from random import Random
from time import monotonic
from typing import Any, NamedTuple

from arena.analysis.checkup import Checkup, Finding, Rivalry
from arena.api.contest import read_contest
from arena.api.field import STAYS_LOADED, all_loaded, one_entry, scratch_copies, try_out
from arena.api.listener import Listener
from arena.api.workforce import callers_luck_kept, jobs_or_default
from arena.entries.built_in import built_in_paths
from arena.entries.entry import Entry
from arena.entries.gather import gather
from arena.entries.naming import told_apart
from arena.entries.slips import slips_in
from arena.errors import UsageError
from arena.host.bot import BotSource
from arena.host.faults import FORFEITS, Fault
from arena.output.wording import command, listed
from arena.seats.bench import Bench
from arena.seats.referee import Incident, Outcome, referee
from arena.seats.seat import Seat
from arena.seats.trusted import prints_captured
from arena.tournament.settings import Settings
from arena.tournament.withdrawals import FORFEITS_IN_A_ROW
from engine import KINDS, Decision, Game, View
from engine.events import RawEvent

GAMES = 60
_PATIENCE = 20
"""Seconds, after which a slow bot's games are cut short."""
_FEWEST_GAMES = 8
_REPEATED_GAMES = 3
_STEERED_GAMES = 40


def check(
    bot: str,
    *,
    contest: str | None = None,
    against: Sequence[str] = (),
    games: int | None = None,
    listener: Listener | None = None,
    **options: Any,
) -> Checkup:
    rules = read_contest(contest)
    options["seed"] = options.get("seed") or "check"  # An autograder wants one answer.
    settings = rules.settings(games=GAMES if games is None else games, **options)
    entries, skipped = gather([bot])
    if len(entries) + len(skipped) > 1:
        raise UsageError(f"{bot} holds several bots. Name one, or use `arena run --dry-run`.")
    if skipped:
        return Checkup(skipped[0].name, settings.time_limit, problems=[Finding(skipped[0].reason)])
    (entry,) = told_apart(entries)
    checkup = Checkup(entry.name, settings.time_limit, warnings=list(entry.notes))
    with callers_luck_kept():
        (trial,) = try_out([entry], settings, 1)
        if isinstance(trial, Fault):
            checkup.problems.append(Finding(trial.message, trial.file, trial.line, trial.traceback))
            return checkup
        checkup.answers = list(trial.kinds)
        checkup.left_to_house = [kind for kind in KINDS if kind not in trial.kinds]
        checkup.problems += (Finding(warning, entry.main) for warning in trial.warnings)
        slips = slips_in(entry, checkup.answers)
        checkup.problems += (Finding(slip.message, slip.file, slip.line) for slip in slips)
        if trial.stays_loaded:
            checkup.warnings.append(STAYS_LOADED)
        named = list(against or rules.opponents or built_in_paths())
        rivals = all_loaded(told_apart(map(one_entry, named)), settings, jobs_or_default(None))
        entry = replace(entry, stays_loaded=trial.stays_loaded)
        with scratch_copies([entry]) as own, scratch_copies(rivals) as others:
            checkup.against = [Rivalry(rival.name) for rival in rivals]
            _Examiner(checkup, settings, [bot, *named], (*own, *others)).examine(
                entry, listener or Listener()
            )
    checkup.ok = not checkup.problems
    return checkup


class _Examined:
    """The bot's seat. It notes what is asked, and can steer the game to what has not been."""

    def __init__(self, seat: Seat, asked: set[str], steering: Random | None) -> None:
        self._seat, self._asked, self._steering = seat, asked, steering
        self.printed, self.stand_up = seat.printed, seat.stand_up

    def sit_down(self, view: View) -> Collection[str]:
        self._kinds = self._seat.sit_down(view)
        return KINDS if self._steering else self._kinds

    def answer(self, view: View, decision: Decision) -> int:
        self._asked.add(decision.kind)
        index = self._seat.answer(view, decision) if decision.kind in self._kinds else 0
        if not self._steering:
            return index
        if decision.kind == "should_draw":
            return int(view.me.explosion_chance < self._steering.random())
        return self._steering.randrange(1, len(decision.choices))


class _Played(NamedTuple):
    table: list[int]
    outcomes: list[Outcome]
    events: list[RawEvent]

    @property
    def own(self) -> Outcome:
        return self.outcomes[self.table.index(0)]


class _Examiner:
    """Bot 0 is the one that is checked."""

    def __init__(
        self, checkup: Checkup, settings: Settings, named: list[str], sources: Sequence[BotSource]
    ) -> None:
        self._checkup, self._settings, self._named, self._sources = (
            checkup,
            settings,
            named,
            sources,
        )
        self._asked: set[str] = set()
        self._findings: dict[tuple[str, str, int], Finding] = {}

    def examine(self, entry: Entry, listener: Listener) -> None:
        with closing(Bench(self._sources, self._settings.limits)) as bench:
            games = self._play_the_field(bench, listener)
            self._sum_up(games)
            if any(game.own.forfeit for game in games):
                return
            self._meet_the_other_kinds(bench)
        self._repeat(games, entry)

    def _seeded(self, number: int) -> Settings:
        return replace(self._settings, seed=f"{self._settings.seed}-{number}")

    def _play(
        self, bench: Bench, number: int, settings: Settings, steering: Random | None = None
    ) -> _Played:
        players, rivals = settings.rules.players, len(self._sources) - 1
        table = [1 + (number * (players - 1) + n) % rivals for n in range(players - 1)]
        table.insert(number % players, 0)
        seats: list[Seat] = list(bench.seats_for(table))
        seats[number % players] = _Examined(seats[number % players], self._asked, steering)
        game = Game(settings.rules, settings.deal_seed(1))
        with prints_captured() if settings.trusted else nullcontext():
            return _Played(table, referee(game, seats), game.raw_events)

    def _play_the_field(self, bench: Bench, listener: Listener) -> list[_Played]:
        games: list[_Played] = []
        deadline = monotonic() + _PATIENCE
        listener.started(0, self._settings.games)
        try:
            for number in range(self._settings.games):
                settings = self._seeded(number)
                games.append(game := self._play(bench, number, settings))
                see = command(
                    "play", *(self._named[bot] for bot in game.table), *settings.as_flags()
                )
                for incident in game.own.incidents:
                    self._note(incident, see)
                listener.advanced(1)
                hopeless = sum(game.own.forfeit for game in games) >= FORFEITS_IN_A_ROW
                if hopeless or (len(games) >= _FEWEST_GAMES and monotonic() > deadline):
                    break
        finally:
            listener.ended()
        return games

    def _meet_the_other_kinds(self, bench: Bench) -> None:
        """Under any books and with other choices than its own. Only the new kinds are judged."""
        untried = set(self._checkup.answers) - self._asked
        for number in range(_STEERED_GAMES):
            if untried <= self._asked and (number >= _FEWEST_GAMES or not untried):
                return
            anything = replace(self._seeded(number), books="random", cards=True, test_tubes=True)
            for incident in self._play(bench, number, anything, Random(number)).own.incidents:
                if incident.kind in untried:
                    self._note(incident, "")
                if incident.fault.cause in FORFEITS:
                    return
        self._checkup.warnings.append(f"no game came to {listed(sorted(untried - self._asked))}")

    def _note(self, incident: Incident, see: str) -> None:
        fault = incident.fault
        if fault.origin not in self._findings:
            finding = Finding(fault.message, fault.file, fault.line, fault.traceback, 0, see)
            self._findings[fault.origin] = finding
            self._checkup.problems.append(finding)
        self._findings[fault.origin].times += incident.count

    def _repeat(self, games: list[_Played], entry: Entry) -> None:
        """The last games again, backwards and in a new process, so that a memory shows too."""
        with closing(Bench(self._sources, self._settings.limits)) as bench:
            for number in reversed(range(len(games))[-_REPEATED_GAMES:]):
                first, second = games[number], self._play(bench, number, self._seeded(number))
                kind = _first_difference(first.events, second.events, first.table.index(0))
                if kind is None:
                    continue
                text = f"Two tries of one seed went differently, first in {kind}()."
                if any(b"time_left" in source for source in entry.files.values()):
                    self._checkup.warnings.append(f"{text} That is the price of view.time_left.")
                else:
                    advice = (
                        "Use view.rng for chance, read no clock, and keep nothing between games."
                    )
                    self._checkup.problems.append(Finding(f"{text} {advice}", entry.main))
                return

    def _sum_up(self, games: list[_Played]) -> None:
        checkup = self._checkup
        checkup.games = len(games)
        for game in games:
            own = game.own
            checkup.mean_score += own.score / len(games)
            checkup.longest_seconds = max(checkup.longest_seconds, own.seconds)
            if own.place == 1:
                checkup.win_rate += 1 / sum(one.place == 1 for one in game.outcomes) / len(games)
            for bot, theirs in zip(game.table, game.outcomes, strict=True):
                if bot:
                    rivalry = checkup.against[bot - 1]
                    rivalry.games += 1
                    rivalry.points += theirs.score
                    rivalry.ahead += (own.place < theirs.place) + (own.place == theirs.place) / 2
        if checkup.time_limit / 2 < checkup.longest_seconds <= checkup.time_limit:
            checkup.warnings.append(
                "it uses over half its time, so a slower machine may forfeit it"
            )


def _first_difference(one: list[RawEvent], other: list[RawEvent], seat: int) -> str | None:
    """The kind of decision at which `seat` made two games part, if it was that seat."""
    for first, second in zip(one, other, strict=False):
        if first != second:
            if first[0] == "beat":
                return "should_draw" if (seat in first[1]) != (seat in second[1]) else None
            return str(first[2]) if first[1] == seat else None
    return None
