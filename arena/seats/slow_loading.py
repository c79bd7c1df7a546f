"""Notices the bots that hold the games up by being loaded again and again."""

from collections import Counter, defaultdict

_IN_ALL, _FOR_A_GAME = 5.0, 0.25
"""A bot is named once its loading has taken more seconds than both of these."""


class SlowLoading:
    def __init__(self) -> None:
        self._seconds: dict[int, float] = defaultdict(float)
        self._games: Counter[int] = Counter()

    def add(self, bot: int, seconds: float) -> None:
        self._seconds[bot] += seconds
        self._games[bot] += 1

    def slow_bots(self) -> dict[int, float]:
        """The mean seconds that each slow bot has spent on loading for a game."""
        return {
            bot: seconds / self._games[bot]
            for bot, seconds in self._seconds.items()
            if seconds > max(_IN_ALL, _FOR_A_GAME * self._games[bot])
        }


def slow_loading_note(seconds: float) -> str:
    return (
        f"it is loaded again for its games, which adds {seconds:.1f} s to each. "
        'Make its top-level code quicker, or see "Slow top-level code" in docs/bots.md'
    )
