import os
import sys

import pytest

import arena

pytestmark = pytest.mark.slow
POSIX = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX's pipes and signals")
RUN = ("run", "house", "random", "--games", 4, "--out", "run", "--jobs", 1)


def after(setup):
    """Python's arguments for the command, with some code run first."""
    return "-c", f"import os, signal\n{setup}\nfrom arena.cli import main\nmain()"


def nobody_reads():
    reading, writing = os.pipe()
    os.close(reading)
    os.dup2(writing, 1)
    os.dup2(writing, 2)


@POSIX
@pytest.mark.parametrize("spoil", [nobody_reads, lambda: os.close(1), lambda: os.closerange(0, 3)])
def test_without_a_reader_the_work_is_done_and_the_status_is_true(desk, spoil):
    desk.arena(*RUN, preexec_fn=spoil)
    assert arena.standings("run").total_games == 4
    desk.arena("export", "run", preexec_fn=spoil)
    desk.write("run/entries/house/added.py", "")
    desk.arena("verify", "run", status=1, preexec_fn=spoil)


@pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
def test_a_full_output_is_an_error(desk):
    told = desk.arena(
        "bots", status=1, preexec_fn=lambda: os.dup2(os.open("/dev/full", os.O_WRONLY), 1)
    )
    assert told.stderr == "Error: The output: No space left on device.\n"


@POSIX
def test_ctrl_c_while_a_worker_is_forked_stops_the_command(desk):
    python = after(
        "import multiprocessing\nmultiprocessing.set_start_method('fork')\n"
        "os.register_at_fork(after_in_parent=lambda: signal.raise_signal(signal.SIGINT))"
    )
    assert "To go on" in desk.arena(*RUN, python=python, status=130).stderr
    assert arena.resume("run").total_games == 4
    desk.arena("verify", "run", python=python, status=130)


def test_ctrl_c_in_a_finalizer_stops_the_command(desk):
    python = after(
        "import time, arena.commands.new as job\n"
        "class Brief:\n    def __del__(self): signal.raise_signal(signal.SIGINT)\n"
        "job.new = lambda name: [Brief() is None, *(time.sleep(0.1) for _ in range(100))]"
    )
    desk.arena("new", "mine", python=python, status=130)


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (("run", "--games", 10**20), "games takes a whole number from 1 to"),
        (("resume", "run", "--games", 10**20), "games takes a whole number from 1 to"),
        (("compare", "house", "random", "--games", 10**400), "games takes a whole number"),
        (("run", "--scheduler", "127.0.0.1"), "a host and a port"),
        (("resume", "run", "--scheduler", "tcp://127.0.0.1:99999"), "a host and a port"),
        (("new", "sub/../"), "a name for a bot"),
        (("new", ".py"), "a name for a bot"),
        (("new", ""), "a name for a bot"),
    ],
)
def test_senseless_arguments_are_refused_before_anything_is_written(desk, words, says):
    assert says in desk.arena(*words, status=2).stderr
    assert not list(desk.folder.iterdir())
