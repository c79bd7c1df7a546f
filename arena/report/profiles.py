"""How each bot plays, summed from the games' tallies."""

from collections import Counter
from typing import Any

from arena.store.tallies import EXPLODED, Tally


class Profile:
    def __init__(self, rounds: int) -> None:
        self.games = 0
        self._scores, self._spaces, self._explosions, self._stops, self._risks = (
            [0] * rounds for _ in range(5)
        )
        self._bought: Counter[tuple[int, str]] = Counter()
        self._points: Counter[str] = Counter()
        self._rubies: Counter[str] = Counter()
        self._flasks = 0
        self._seconds = self._longest = 0.0

    def add(self, tally: Tally, seconds: float) -> None:
        self.games += 1
        for round, ending in enumerate(tally.endings):
            self._scores[round] += tally.scores[round]
            self._spaces[round] += tally.spaces[round]
            if ending >= 0:
                self._stops[round] += 1
                self._risks[round] += ending
            elif ending == EXPLODED:
                self._explosions[round] += 1
        self._bought.update(enumerate(tally.bought))
        for totals, more in ((self._points, tally.points), (self._rubies, tally.rubies_spent)):
            for source, amount in more.items():
                totals[source] += amount
        self._flasks += len(tally.flask_rounds)
        self._seconds += seconds
        self._longest = max(self._longest, seconds)

    def absorb(self, other: "Profile") -> None:
        longest = max(self._longest, other._longest)
        for name, theirs in vars(other).items():
            ours = getattr(self, name)
            if isinstance(ours, list):  # A list goes by round.
                setattr(self, name, list(map(sum, zip(ours, theirs, strict=True))))
            else:
                setattr(self, name, ours + theirs)
        self._longest = longest

    def means(self) -> dict[str, Any]:
        """The means for one game. Lists go by round."""

        def mean(total: float) -> float:
            return round(total / max(self.games, 1), 4)

        bought: dict[str, list[int]] = {}
        for (in_round, basket), times in self._bought.items():
            for code in basket.split():
                bought.setdefault(code, [0] * len(self._scores))[in_round] += times
        before = [0, *self._scores]
        return {
            "points": [mean(now - then) for then, now in zip(before, self._scores, strict=False)],
            "spaces": list(map(mean, self._spaces)),
            "explosions": list(map(mean, self._explosions)),
            "risks": [
                round(risk / stops / 100, 3) if stops else None
                for risk, stops in zip(self._risks, self._stops, strict=True)
            ],
            "bought": {code: list(map(mean, times)) for code, times in sorted(bought.items())},
            "sources": {source: mean(total) for source, total in sorted(self._points.items())},
            "rubies": {use: mean(total) for use, total in sorted(self._rubies.items())},
            "flasks": mean(self._flasks),
            "seconds": mean(100 * self._seconds) / 100,
            "longest": round(self._longest, 4),
        }
