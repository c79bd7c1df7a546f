"""A league of simple bots on a server on loopback, under today's code or a release's."""

import csv
import re
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import psutil

from arena.commands.submit import Server
from benchmarks.measuring import SIMPLE, write_field

_PATIENCE = 3600


class ServedLeague:
    def __init__(self, folder: Path, members: int, checkout: Path, contest: str = "") -> None:
        """Every member gets a token, and a bot that the teacher has added."""
        self.folder, self._checkout, self._log = folder / "league", checkout, folder / "server.log"
        (folder / "contest.toml").write_text(f'bots = ["house", "investor"]\n{contest}')
        self.arena("league", "new", self.folder, "--contest", folder / "contest.toml")
        bots = write_field(folder / "bots", members)
        self.arena("league", "add", self.folder, bots, "--trusted", "--new")
        rows = csv.DictReader(self.arena("league", "invite", self.folder).splitlines())
        self.tokens = [row["token"] for row in rows]
        # Each member's upload risks a little more, or a little less, than their bot.
        risks = (0.5 * n / members + 0.05 * (-1) ** n for n in range(members))
        self.uploads = [SIMPLE.format(risk=risk).encode() for risk in risks]

    def arena(self, *words: object) -> str:
        command = [sys.executable, "-m", "arena", *map(str, words)]
        return subprocess.check_output(
            command, cwd=self._checkout, stderr=subprocess.DEVNULL, text=True
        )

    @contextmanager
    def served(self) -> Iterator[psutil.Popen]:
        """Serve it until the block ends, and then kill the server."""
        words = ("-m", "arena", "serve", self.folder, "--port", 0)
        command = [sys.executable, *map(str, words)]
        with (
            self._log.open("w") as log,
            psutil.Popen(command, cwd=self._checkout, stderr=log) as self._server,
        ):
            try:
                self.wait_until(lambda: "Serving" in self._log.read_text())
                self.port = int(re.findall(r":(\d+)/", self._log.read_text())[0])
                self.client(0).me()  # Until it has answered, the server is still starting.
                yield self._server
            finally:
                self._server.kill()

    def client(self, member: int) -> Server:
        return Server(f"http://127.0.0.1:{self.port}", self.tokens[member])

    def upload(self, member: int) -> None:
        self.client(member).upload("bot.py", self.uploads[member])

    def count(self, rows: str) -> int:
        """Count rows in the league's file. Asking the server for each member would slow it."""
        with closing(sqlite3.connect(self.folder / "league.sqlite", timeout=60)) as db:
            return int(db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])

    def wait_for(self, count: int, rows: str) -> None:
        self.wait_until(lambda: self.count(rows) >= count)

    def wait_until(self, is_so: Callable[[], object]) -> None:
        end = time.monotonic() + _PATIENCE
        while not is_so():
            if self._server.poll() is not None or time.monotonic() > end:
                raise SystemExit(f"The server did not get there.\n{self._log.read_text()}")
            time.sleep(0.2)
