"""A bot at one seat in the caller's process, which leaves the caller's random numbers alone."""

import random
from collections.abc import Collection

from arena.host.bot import Bot, BotSource
from engine import Decision, View


class SeatedBot(Bot):
    """It has its own state of `random`, which is in place only while it thinks."""

    def __init__(self, source: BotSource) -> None:
        super().__init__(source)
        self.kinds: Collection[str] = ()
        """The kinds of decision that it answers."""
        self._random_state = random.getstate()

    def begin(self, seed: int) -> None:
        """Start a game afresh, with `random` seeded as in a tournament."""
        if self.source.is_ours:
            self.load()
            self.kinds = self.start_game(seed)
            return
        callers = random.getstate()
        try:
            self.load()
            self.kinds = self.start_game(seed)
            self._random_state = random.getstate()
        finally:
            random.setstate(callers)

    def answer(self, view: View, decision: Decision) -> int:
        if self.source.is_ours or (self.modules and "random" not in self.modules.names_used):
            return super().answer(view, decision)  # Swapping takes longer than most answers.
        callers = random.getstate()
        random.setstate(self._random_state)
        try:
            return super().answer(view, decision)
        finally:
            self._random_state = random.getstate()
            random.setstate(callers)

    def _seed_libraries(self) -> None:
        """Leave numpy's and torch's generators to the caller, who may be training with them."""
