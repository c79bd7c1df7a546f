"""A real scheduler and real workers on loopback, each in a folder of its own."""

import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from tests.arena.commands.run.test_resume import stored_games, wait_for_more_than
from tests.conftest import ROOT

pytestmark = pytest.mark.slow

pytest.importorskip("distributed", reason='the cluster tests need pip install ".[cluster]"')

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Lab:
    def __init__(self, folder, cleanup):
        self._folder, self._cleanup = folder, cleanup
        file = folder / "scheduler.json"
        self.scheduler = self._start(
            "scheduler", "scheduler", "--port", "0", "--scheduler-file", file
        )
        deadline = time.monotonic() + 60
        while not (file.exists() and file.read_text().endswith("}")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        self.address = json.loads(file.read_text())["address"]

    def _start(self, name, *words):
        (self._folder / name).mkdir(exist_ok=True)
        command = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
        process = subprocess.Popen(command, cwd=self._folder / name, stderr=subprocess.DEVNULL)
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        return process

    def worker(self, name):
        return self._start(name, "worker", self.address, "--no-nanny", "--nthreads", 2)


@pytest.fixture
def lab(tmp_path_factory):
    with ExitStack() as cleanup:
        yield Lab(tmp_path_factory.mktemp("lab"), cleanup)


def test_the_export_is_the_local_runs_though_workers_die_and_join(desk, lab):
    desk.write(
        "team/bot.py",
        "def should_draw(view): return view.me.white_total < int(open('limit').read())",
    )
    desk.write("team/limit", "5")
    desk.write("quitter.py", "import os\ndef buy(view): os._exit(1)")
    desk.write("nosy.py", "import os\ndef use_flask(view): return bool(os.listdir('..'))")
    words = ["team", "quitter.py", "nosy.py", "random", "--players", 2, "--games", 120, "--seed", 1]
    first = lab.worker("first")
    with desk.start("run", *words, "--scheduler", lab.address, "--out", "run") as run:
        wait_for_more_than(0, run)
        first.kill()
        lab.worker("second")
        told = run.communicate(timeout=120)[1]
    assert run.returncode == 0, told
    log = (desk.folder / "run/run.log").read_text()
    assert len({line.split()[3] for line in log.splitlines() if " played games" in line}) == 2
    desk.arena("run", *words, "--out", "local")
    assert desk.export() == desk.export("local")

    words = ["compare", "investor", "random", "--against", "house", "--seed", 1]
    assert desk.arena(*words, "--scheduler", lab.address).stdout == desk.arena(*words).stdout


def test_a_worker_of_another_version_is_refused(desk, lab):
    home = lab._folder / "old"
    for package in ("arena", "bots", "engine"):
        shutil.copytree(ROOT / package, home / package)
    (home / "arena/version.py").write_text('VERSION = "0.1"')
    lab.worker("old")  # `python -m` looks in its folder first.
    told = desk.arena("run", "house", "random", "--scheduler", lab.address, status=1).stderr
    assert "is refused" in told
    assert "has quacks-arena 0.1" in told


def test_a_scheduler_that_is_lost_or_was_never_there_leaves_a_run_to_resume(desk, lab):
    lab.worker("only")
    words = ["house", "random", "--games", 300, "--trusted", "--out", "run"]
    with desk.start("run", *words, "--scheduler", lab.address) as run:
        wait_for_more_than(0, run)
        lab.scheduler.kill()
        told = run.communicate(timeout=120)[1]
    assert run.returncode == 1
    assert "cannot be reached" in told
    assert "Traceback" not in told
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert (
            "arena resume run"
            in desk.arena("resume", "run", "--scheduler", address, status=1).stderr
        )
    desk.arena("resume", "run")
    assert stored_games() == 300
