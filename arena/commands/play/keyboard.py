"""A person at the keyboard takes a seat."""

import sys
from collections.abc import Collection
from contextlib import suppress

from arena.commands.play.explanations import explanation
from arena.commands.play.prompts import WHILE_SAFE, can_draw_to_risk, labels, prompt
from arena.errors import ArenaError
from arena.seats.seat import Seat
from engine import KINDS, Decision, IllegalChoice, View

_WORDS = {"y": True, "yes": True, "n": False, "no": False}
_WORDS_FOR_DRAWING = {"d": True, "draw": True, "s": False, "stop": False}


class KeyboardSeat(Seat):
    def __init__(self, name: str) -> None:
        self._name = name
        self._input, self._output = sys.stdin, sys.stdout  # A trusted bot's turn swaps them.
        self._drawing_in_round = 0  # The round in which the person said to draw until a risk.

    def start_game(self, view: View) -> Collection[str]:
        return KINDS

    def answer(self, view: View, decision: Decision) -> int:
        if self._drawing_in_round == view.round and view.me.explosion_chance == 0:
            if decision.kind in WHILE_SAFE:
                return decision.read(WHILE_SAFE[decision.kind])
        else:
            self._drawing_in_round = 0
        print("", *prompt(self._name, view, decision), sep="\n", file=self._output)
        while True:
            print("> ", end="", file=self._output, flush=True)
            line = self._input.readline()
            if not line:
                raise ArenaError("The input ended before the game did.")
            typed = line.strip().lower()
            if typed in ("q", "quit"):
                raise KeyboardInterrupt
            if typed in ("?", "h", "help"):
                lines = (*explanation(view, decision), labels(view, decision))
                print(*lines, sep="\n", file=self._output)
                continue
            if typed == "a" and can_draw_to_risk(view, decision):
                self._drawing_in_round = view.round
                return decision.read(WHILE_SAFE[decision.kind])
            index = _choice_index(typed, decision)
            if index is not None:
                return index
            print(
                f"Type a number from 1 to {len(decision.choices)}, ? for help, or q to quit.",
                file=self._output,
            )


def _choice_index(typed: str, decision: Decision) -> int | None:
    if typed.isdecimal() and len(typed) < 5:
        return int(typed) - 1 if 1 <= int(typed) <= len(decision.choices) else None
    words = _WORDS | _WORDS_FOR_DRAWING if decision.kind == "should_draw" else _WORDS
    with suppress(IllegalChoice):
        return decision.read(words.get(typed, typed))
    return None
