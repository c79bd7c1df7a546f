import json
import os
import signal
import subprocess
import sys
import textwrap
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
POSIX = pytest.mark.skipif(os.name == "nt", reason="it needs POSIX's links, modes or signals")
UNASKED = ("--sandbox", "available")
"""Without these flags, a class or a stored run is refused where there is no full sandbox."""


def pytest_addoption(parser):
    parser.addoption("--need-browser", action="store_true", help="fail if there is no browser")
    parser.addoption("--rewrite", action="store_true", help="rewrite the checked-in texts")


def pytest_configure():
    # A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def checked_in(request):
    """Compare a text with its file, or with --rewrite, write it there."""

    def compare(path, text):
        if request.config.getoption("--rewrite"):
            path.write_text(text, encoding="utf-8", newline="\n")
        assert path.read_text(encoding="utf-8") == text, "if that is meant: pytest --rewrite"

    return compare


def until(condition, seconds=120):
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)
    return result


class Desk:
    """An empty folder in which a user writes bots and types commands."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, source):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(source if isinstance(source, bytes) else textwrap.dedent(source).encode())
        return name

    @contextmanager
    def start(self, *words, env=None, python=("-m", "arena"), **popen):
        """Kills the command at the end, so that a failed test does not wait for it."""
        with subprocess.Popen(
            [sys.executable, *python, *map(str, words)],
            cwd=self.folder,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", **(env or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            **popen,
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def arena(self, *words, status=0, input="", **options):
        with self.start(*words, **options) as process:
            out, err = process.communicate(input, timeout=180)
        assert process.returncode == status, err
        assert f'File "{ROOT / "arena"}' not in err, "a user never sees our traceback"
        return subprocess.CompletedProcess(words, status, out, err)

    def run(self, *words, out="run", games=4, **options):
        """The rows of a small run's standings, by name."""
        flags = ["--games", games, "--seed", 1, "--out", out, "--format", "json"]
        self.last = self.arena("run", *flags, *words, **options)
        self.results = json.loads(self.last.stdout)
        self.skipped = {one["name"]: one["reason"] for one in self.results["skipped"]}
        return {row["bot"]: row for row in self.results["standings"]}

    def export(self, run="run"):
        return self.arena("export", run, "--format", "jsonl").stdout

    def games(self, run="run"):
        return [json.loads(line) for line in self.export(run).splitlines()]

    def files(self):
        """Every file's content, to see that a command changed nothing."""
        paths = (path for path in self.folder.rglob("*") if not path.name.endswith(".lock"))
        return {path: path.read_bytes() for path in paths if path.is_file()}

    def log(self, bot, run="run"):
        return (self.folder / str(run) / "logs" / f"{bot}.log").read_text(encoding="utf-8")


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Desk(tmp_path)
