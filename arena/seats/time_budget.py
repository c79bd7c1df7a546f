"""The time that a bot may take. A busy machine takes none of it."""

from arena.system.meters import Meter

_GRACE = 0.02
"""Seconds added for carrying views and answers, so that a bot may use up all its `time_left`."""
_GRACE_STEPS = 3
"""A coarse CPU clock can jump as a game starts, after the bot's last look, and as it answers."""
_SPARE_WAITING = 2.0
"""A bot may sleep or wait for this many seconds more than its limit."""
_UNEXPLAINED_WAIT = 0.25
_NO_QUEUE_DATA_FACTOR = 5
"""Where waiting for a core cannot be told from sleeping, the backstop is this much longer."""


class TimeBudget:
    """Limits a bot's CPU seconds, and as a backstop those in which it neither answers nor works."""

    def __init__(self, meter: Meter, seconds: float, purpose: str) -> None:
        self._meter, self._seconds, self._purpose = meter, seconds, purpose
        self._grace = _GRACE + _GRACE_STEPS * meter.cpu_step
        self._cpu_before = meter.cpu()
        self._baseline: float | None = None  # Waiting less queueing, when first measured.
        self.waited = 0.0
        """Wall-clock seconds spent on waiting for its answers. The caller adds to it."""
        self.cpu = self.idle = 0.0

    def spent(self) -> float:
        """The seconds that it has kept us waiting, or used a core, whichever are more."""
        self.left()
        return max(self.cpu, self.waited)

    def left(self) -> float:
        self.cpu = max(self.cpu, self._meter.cpu() - self._cpu_before)
        return self._seconds + self._grace - self.cpu

    def overrun(self) -> str | None:
        if self.left() < 0:
            return f"Out of time: it used up its {self._seconds:g} s of CPU time {self._purpose}."
        backstop = self._seconds + _SPARE_WAITING
        unexplained = self.waited - self.cpu
        if unexplained > _UNEXPLAINED_WAIT:  # Reading the queues is too slow to do in every game.
            queued = self._meter.queued()
            if queued is None:
                self.idle = unexplained
                backstop = max(backstop, _NO_QUEUE_DATA_FACTOR * min(backstop, 6))
            elif self._baseline is None:
                self._baseline = unexplained - queued
            else:
                self.idle = max(0.0, unexplained - queued - self._baseline)
        if self.idle > backstop:
            return f"Out of time: it slept or waited for more than {backstop:g} s {self._purpose}."
        return None
