"""Tells a game while it is played, with each bot's prints and faults."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TextIO

from arena.records.decision_numbers import why_flags
from arena.records.faults import Fault
from arena.records.games import Outcome, Printed
from arena.seats.seat import Seat
from arena.story.narration import Narrator
from arena.text.printable import printable
from engine import Game
from engine.events import to_dicts
from engine.reference import reference


class Commentary:
    def __init__(
        self,
        seats: Sequence[Seat],
        names: Sequence[str],
        again: str,
        keys: TextIO,
        screen: TextIO | None,
    ) -> None:
        """`again` is the command that plays this game again, or ""."""
        self._seats, self._again, self._keys, self._screen = seats, again, keys, screen
        self._narrator = Narrator(reference(), names)
        self.lines: list[str] = []
        self.prints: list[Printed] = []
        self._events_told = 0
        self._thinking: tuple[Game, int] | None = None
        """The game, and the seat that was asked last."""

    def _say(self, lines: Iterable[str]) -> None:
        for line in map(printable, lines):
            self.lines.append(line)
            if self._screen:
                with suppress(BrokenPipeError):  # After `| head`, a page may still be wanted.
                    print(line, file=self._screen)

    def _catch_up(self, game: Game) -> None:
        log = game.raw_events
        for event in to_dicts(log[self._events_told :], self._narrator.table.round):
            self._say(self._narrator.tell(event))
        self._events_told = len(log)

    def watch(self, game: Game, seat: int, fault: Fault | None) -> None:
        self._thinking = game, seat
        self._catch_up(game)
        if printed := self._seats[seat].printed():
            self.prints.append(Printed(seat, self._events_told, printed))
            self._say(self._narrator.prints(seat, printed))
        if fault and fault.exception == "BdbQuit":
            raise KeyboardInterrupt  # `q` in the debugger.
        if fault:
            kind = game.decision.kind if game.decision and fault.cause != "load" else ""
            see = self._again and f"{self._again} {why_flags(game.events, seat, self._events_told)}"
            self._say(self._narrator.fault(seat, fault, kind, see=see))

    def debug(self, *_: object, **__: object) -> None:
        """Stands in for `breakpoint()`, because the bot's own streams are captured."""
        import pdb

        if self._thinking:
            self.watch(*self._thinking, None)
        debugger = pdb.Pdb(stdin=self._keys, stdout=self._screen)
        debugger.use_rawinput = False
        debugger.set_trace(sys._getframe(1))

    def conclude(self, game: Game, outcomes: Sequence[Outcome]) -> None:
        self._catch_up(game)
        self._say(self._narrator.result(outcomes))
