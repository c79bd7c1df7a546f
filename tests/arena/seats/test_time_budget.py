from types import SimpleNamespace

import pytest

from arena.seats.time_budget import TimeBudget


@pytest.mark.parametrize(
    ("step", "used", "in_time"),
    [(0, 1.019, True), (0, 1.021, False), (1 / 64, 67 / 64, True), (1 / 64, 69 / 64, False)],
)
def test_the_grace_grows_with_the_steps_of_the_cpu_clock(step, used, in_time):
    meter = SimpleNamespace(cpu_step=step, cpu=iter([5, 5 + used]).__next__)
    assert (TimeBudget(meter, 1, "in a game").overrun() is None) == in_time
