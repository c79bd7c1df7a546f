import os

import pytest

from arena.errors import ArenaError
from arena.system.process_pool import in_workers

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("tasks", [[], [-3, 1, -2]])
def test_results_come_in_the_order_of_the_tasks(tasks):
    with in_workers(abs, tasks, jobs=2) as results:
        assert list(results) == [3, 1, 2][: len(tasks)]


def test_a_worker_that_dies_gives_a_message():
    with pytest.raises(ArenaError, match="A worker died"), in_workers(os._exit, [1], 2) as results:
        next(results)
