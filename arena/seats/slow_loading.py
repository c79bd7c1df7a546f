"""Notices the bots that hold the games up by being loaded again and again."""

from collections import Counter, defaultdict

_TOTAL_SECONDS, _SECONDS_A_GAME = 5.0, 0.25
"""A bot is named once its loading has taken longer than both, in all and for each game."""


class SlowLoading:
    def __init__(self) -> None:
        self._seconds: dict[int, float] = defaultdict(float)
        self._games: Counter[int] = Counter()
        self._slow: dict[int, float] = {}

    def add(self, bot: int, seconds: float) -> None:
        self._seconds[bot] += seconds
        self._games[bot] += 1
        in_all, games = self._seconds[bot], self._games[bot]
        if in_all > max(_TOTAL_SECONDS, _SECONDS_A_GAME * games):
            self._slow[bot] = in_all / games
        else:
            self._slow.pop(bot, None)

    def slow_bots(self) -> dict[int, float]:
        """The mean seconds that each slow bot has spent on loading for a game."""
        return dict(self._slow)


def slow_loading_note(seconds: float) -> str:
    return (
        f"it is loaded again for its games, which adds {seconds:.1f} s to each. "
        'Make its top-level code quicker, or see "Slow top-level code" in docs/bots.md'
    )
