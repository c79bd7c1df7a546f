import os
import signal
import sys
from contextlib import suppress
from functools import partial

import pytest

import arena
from tests.arena.commands.pages import class_run, command, ladder
from tests.conftest import POSIX, until

pytestmark = pytest.mark.slow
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


def signal_at_third(module, function, name):
    """Python's arguments for a command that is signalled at the third call of a function."""
    return after(
        f"import itertools, {module} as job\n"
        f"calls, usual = itertools.count(1), job.{function}\n"
        "def signalling(*given):\n"
        f"    if next(calls) == 3: os.kill(os.getpid(), signal.{name})\n"
        "    return usual(*given)\n"
        f"job.{function} = signalling"
    )


@POSIX
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_export_or_feedback_leaves_all_as_it_was(desk, name):
    class_run(desk.folder, ladder())
    command("export", "run", "--bot", "Rich Roe", "-o", "games.jsonl")
    command("feedback", "run", "-o", "pages", "--games", 1)
    before = desk.files()
    python = signal_at_third("arena.commands.export", "_record", name)
    desk.arena("export", "run", "-o", "games.jsonl", python=python, status=130)
    python = signal_at_third("arena.saving.output", "_write_draft", name)
    for folder in ("pages", "new"):
        desk.arena("feedback", "run", "-o", folder, "--games", 0, python=python, status=130)
    assert desk.files() == before
    assert not (desk.folder / "new").exists()


@POSIX
def test_under_nohup_a_hang_up_stops_nothing(desk):
    desk.arena(*RUN)
    python = signal_at_third("arena.commands.export", "_record", "SIGHUP")
    nohup = partial(signal.signal, signal.SIGHUP, signal.SIG_IGN)
    desk.arena("export", "run", "-o", "games.jsonl", python=python, preexec_fn=nohup)
    assert (desk.folder / "games.jsonl").read_text() == desk.export()


@POSIX
@pytest.mark.parametrize("guards", [["--trusted"], ["--sandbox", "off"]])
def test_a_terminated_run_says_how_to_go_on_and_blames_no_bot(desk, guards):
    bot = desk.write("mine.py", "def should_draw(view): return view.me.white_total < 4")
    words = ("run", bot, "house", "--games", 10**6, "--out", "run", "--jobs", 1, *guards)

    def has_games():
        with suppress(arena.ArenaError):
            return arena.standings("run").total_games

    with desk.start(*words, start_new_session=True) as process:
        until(has_games)
        os.killpg(process.pid, signal.SIGTERM)  # As `timeout` and systemd do.
        _, said = process.communicate(timeout=60)
    assert process.returncode == 130
    assert f"To go on: arena resume run {' '.join(guards)}" in said
    assert [row.faults for row in arena.standings("run").standings] == [0, 0]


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
