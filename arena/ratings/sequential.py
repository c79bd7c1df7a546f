"""An interval for a mean that holds however often it is looked at.

It is a normal-mixture confidence sequence with the variance estimated: with 95% confidence, the
true mean lies inside it after every game at once. So stopping when it looks good is fair.
"""

from dataclasses import dataclass
from math import log, sqrt

_ALPHA = 0.05
_MIXTURE = 8.2 / 200
"""This makes the interval tightest at 200 games, and nearly as tight from 40 to 2,000."""
FEWEST_GAMES = 24


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


class RunningMean:
    def __init__(self, surprise: float) -> None:
        """The variance includes one made-up value of `surprise`, so a calm start proves little."""
        self._surprise = surprise
        self.count = 0
        self._sum = self._squares = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self._sum += value
        self._squares += value * value

    def estimate(self) -> Estimate:
        count = max(self.count, 1)
        mean = self._sum / count
        variance = (self._squares - count * mean**2 + self._surprise**2) / count
        spread = count * _MIXTURE + 1
        radius = sqrt(variance * 2 * spread / _MIXTURE * log(sqrt(spread) / _ALPHA)) / count
        return Estimate(mean, mean - radius, mean + radius)

    def verdict(self, margin: float) -> str:
        """Whether the mean is clearly above zero, below it, or within the margin of it."""
        estimate = self.estimate()
        if self.count < FEWEST_GAMES:
            return "unclear"
        if estimate.low > 0:
            return "better"
        if estimate.high < 0:
            return "worse"
        return "same" if -margin < estimate.low and estimate.high < margin else "unclear"
