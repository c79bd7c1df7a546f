"""Plays one game, and tells it as it goes."""

import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple, TextIO

from arena.api.field import all_loaded, refuse_skipped, scratch_copies
from arena.entries.entry import Entry
from arena.entries.gather import gather
from arena.entries.naming import told_apart
from arena.errors import UsageError
from arena.host.faults import Fault
from arena.output.narration import Narrator
from arena.printable import printable
from arena.seats.bench import Bench
from arena.seats.referee import Outcome, referee
from arena.seats.seat import Seat
from arena.seats.trusted import prints_captured
from arena.tournament.settings import Settings
from engine import Game
from engine.events import spell_out
from engine.reference import reference

HUMAN = "human"


class Played(NamedTuple):
    names: list[str]
    game: Game
    outcomes: list[Outcome]


def play(
    bots: Sequence[str],
    fillers: Sequence[str],
    settings: Settings,
    seat_a_person: Callable[[str], Seat],
) -> Played:
    """The bots sit in the order given, and `fillers` take the empty seats."""
    entries = _in_seat_order(bots, fillers, settings.players)
    settings = replace(settings, players=len(entries))
    loaded = all_loaded([entry for entry in entries if entry.main], settings, 1)
    game = Game(settings.rules, settings.deal_seed(1))
    names = [entry.name for entry in entries]
    with ExitStack() as stack:
        sources = stack.enter_context(scratch_copies(loaded))
        bench = stack.enter_context(closing(Bench(sources, settings.limits)))
        benched = iter(bench.seats_for(range(len(loaded))))
        seats = [next(benched) if entry.main else seat_a_person(entry.name) for entry in entries]
        commentary = _Commentary(game, seats, names, sys.stdin, sys.stdout)
        if settings.trusted:
            stack.enter_context(prints_captured(on_breakpoint=commentary.debug))
        outcomes = referee(game, seats, commentary.watch)
    commentary.conclude(outcomes)
    return Played(names, game, outcomes)


def _in_seat_order(bots: Sequence[str], fillers: Sequence[str], players: int | None) -> list[Entry]:
    entries = _entries(bots)
    seats = min(4, players or (4 if fillers else max(len(entries), 2)))
    if len(entries) > seats:
        raise UsageError(f"A table has {seats} seats, but {len(entries)} bots were named.")
    spare = _entries(islice(cycle(fillers or ["house"]), seats - len(entries)))
    return told_apart((entries + spare)[:seats])


def _entries(bots: Iterable[str]) -> list[Entry]:
    entries = []
    for bot in bots:
        found, skipped = ([Entry(HUMAN)], []) if bot == HUMAN else gather([bot])
        refuse_skipped(skipped)
        entries += found
    return entries


class _Commentary:
    def __init__(
        self, game: Game, seats: Sequence[Seat], names: Sequence[str], keys: TextIO, screen: TextIO
    ) -> None:
        self._game, self._seats, self._keys, self._screen = game, seats, keys, screen
        self._narrator = Narrator(reference(), names)
        self._told = 0
        self._thinking = 0

    def _say(self, lines: Iterable[str]) -> None:
        for line in lines:
            print(printable(line), file=self._screen)

    def _catch_up(self) -> None:
        log = self._game.raw_events
        for event in spell_out(log[self._told :], self._narrator.table.round):
            self._say(self._narrator.tell(event))
        self._told = len(log)

    def watch(self, seat: int, fault: Fault | None) -> None:
        self._thinking = seat
        self._catch_up()
        self._say(self._narrator.prints(seat, self._seats[seat].printed()))
        if fault and fault.message.startswith("BdbQuit"):
            raise KeyboardInterrupt  # `q` in the debugger.
        if fault:
            kind = self._game.decision.kind if self._game.decision and fault.cause != "load" else ""
            self._say(self._narrator.fault(seat, fault, kind))

    def debug(self, *_: object, **__: object) -> None:
        """Stands in for `breakpoint()`, because the bot's own streams are captured."""
        import pdb

        self.watch(self._thinking, None)
        debugger = pdb.Pdb(stdin=self._keys, stdout=self._screen)
        debugger.use_rawinput = False
        debugger.set_trace(sys._getframe(1))

    def conclude(self, outcomes: Sequence[Outcome]) -> None:
        self._catch_up()
        self._say(self._narrator.verdict([(one.score, one.place, one.forfeit) for one in outcomes]))
