import multiprocessing
import os
import signal
import time

import psutil
import pytest

from arena.errors import ArenaError
from arena.system.process_pool import in_workers, stop_if_unwanted
from tests.conftest import POSIX, until
from tests.processes import is_running

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("tasks", [[], [-3, 1, -2]])
def test_results_come_in_the_order_of_the_tasks(tasks):
    with in_workers(abs, tasks, jobs=2) as results:
        assert list(results) == [3, 1, 2][: len(tasks)]


def until_stopped(marker):
    marker.touch()
    end = time.monotonic() + 60
    while time.monotonic() < end:
        stop_if_unwanted()
    marker.write_text("never stopped")


def test_leaving_early_stops_the_tasks_that_have_begun(tmp_path):
    with in_workers(until_stopped, [marker := tmp_path / "begun"], 1):
        until(marker.exists)
    assert marker.read_text() == ""


SCRIPT = """
import multiprocessing, os, time
from arena.system.process_pool import in_workers

def pid(_):
    return os.getpid()

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    with in_workers(pid, [1], 1) as pids:
        print(next(pids), flush=True)
        time.sleep(120)
"""


def test_a_worker_ends_with_a_killed_parent_on_the_portable_path(desk):
    script = desk.write("script.py", SCRIPT)
    with desk.start(python=[script], env={"QUACKS_ARENA_PORTABLE": "1"}) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))

    assert until(lambda: not is_running(worker), 60)


def interrupt_twice(parent):
    for _ in range(2):
        os.kill(parent, signal.SIGINT)
        time.sleep(0.5)


@POSIX
def test_a_second_ctrl_c_leaves_no_worker_behind():
    earlier = set(multiprocessing.active_children())
    with pytest.raises(KeyboardInterrupt), in_workers(interrupt_twice, [os.getpid()], 1) as results:
        next(results)
    assert set(multiprocessing.active_children()) <= earlier


def test_a_worker_that_dies_gives_a_message():
    with pytest.raises(ArenaError, match="A worker died"), in_workers(os._exit, [1], 2) as results:
        next(results)
