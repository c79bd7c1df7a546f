"""A class that uploads all at once, against a server on loopback.

python -m benchmarks.server_load [--members 200] [--watchers 50] [--seconds 60]

Every member has a bot already, so a run of the whole class is playing throughout. At the end the
server is killed, and each upload that it acknowledged is looked for in the league.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

import psutil

from arena.classroom.league import League
from arena.classroom.runs import unfinished_runs
from arena.commands.submit import Server
from arena.league.add import add
from arena.league.new import new_league
from arena.league.play import play
from benchmarks.measuring import SIMPLE, write_field

_PAGES = ("/", "/live/standings", "/api/standings")
_WATCH_EVERY = 1.0
"""Seconds. A browser asks a third as often."""
_START_WITHIN = 180


class Sample(NamedTuple):
    web_mb: float
    dispatcher_mb: float
    load: float
    is_running: bool


def prepared(folder: Path, members: int) -> League:
    """Make a league that has standings, and whose field has changed since."""
    (folder / "contest.toml").write_text('bots = ["house", "investor"]\n')
    league = new_league(folder / "league", folder / "contest.toml")
    add(league, [str(write_field(folder / "bots", members))], trusted=True, new=True)
    play(league, games=4, trusted=True)
    (folder / "change.py").write_text(SIMPLE.format(risk=0.99))
    add(league, [str(folder / "change.py")], who=league.members()[0].name, trusted=True)
    return league


@contextmanager
def served(league: League) -> Iterator[tuple[psutil.Process, int]]:
    log = league.folder.with_name("server.log")
    command = [sys.executable, "-m", "arena", "serve", str(league.folder), "--port", "0"]
    with log.open("w") as stream, subprocess.Popen(command, stderr=stream) as server:
        try:
            end = time.monotonic() + _START_WITHIN
            while not unfinished_runs(league):
                if server.poll() is not None or time.monotonic() > end:
                    raise SystemExit(f"No run started.\n{log.read_text()}")
                time.sleep(0.5)
            yield psutil.Process(server.pid), int(re.findall(r":(\d+)/", log.read_text())[0])
        finally:
            server.kill()


def watch(port: int, delay: float, seconds: int) -> list[float]:
    waits, start = [], time.monotonic() + delay
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        for turn in range(int(seconds / _WATCH_EVERY)):
            time.sleep(max(0, start + turn * _WATCH_EVERY - time.monotonic()))
            asked = time.perf_counter()
            connection.request("GET", _PAGES[turn % len(_PAGES)])
            answer = connection.getresponse()
            if b"investor" not in answer.read():
                raise SystemExit(f"A page had no standings: {answer.status}")
            waits.append(time.perf_counter() - asked)
    return waits


def upload(port: int, token: str, source: bytes, delay: float) -> tuple[int, float]:
    time.sleep(delay)
    asked = time.perf_counter()
    version = Server(f"http://127.0.0.1:{port}", token).upload("bot.py", source)
    return version, time.perf_counter() - asked


def web_process(server: psutil.Process) -> psutil.Process:
    def listens(process: psutil.Process) -> bool:
        with suppress(psutil.Error):
            return any(one.status == psutil.CONN_LISTEN for one in process.net_connections())
        return False

    return next(filter(listens, server.children()))


def sample(
    server: psutil.Process, web: psutil.Process, league: League, seconds: int
) -> list[Sample]:
    samples = []
    for _ in range(seconds):
        time.sleep(1)
        sizes = [one.memory_info().rss / 2**20 for one in (web, server)]
        is_running = bool(unfinished_runs(league))
        samples.append(Sample(sizes[0], sizes[1], psutil.getloadavg()[0], is_running))
    return samples


def spread(waits: list[float]) -> str:
    cuts = quantiles(waits, n=20, method="inclusive")
    return f"median {cuts[9]:.3f} s, 95th percentile {cuts[18]:.3f} s, longest {max(waits):.3f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, usual in (("--members", 200), ("--watchers", 50), ("--seconds", 60)):
        parser.add_argument(name, type=int, default=usual)
    size = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        league = prepared(Path(folder), size.members)
        members = league.members()
        tokens = league.invite(members)
        sources = [f"{SIMPLE.format(risk=0.2)}# {one.number}\n".encode() for one in members]
        with served(league) as (server, port):
            watch(port, 0, len(_PAGES))  # Until it has answered, the server is still starting.
            web = web_process(server)
            with ThreadPoolExecutor(size.members + size.watchers) as people:
                watching = [
                    people.submit(watch, port, _WATCH_EVERY * n / size.watchers, size.seconds)
                    for n in range(size.watchers)
                ]
                sending = [
                    people.submit(upload, port, token, source, size.seconds * n / len(members))
                    for n, (token, source) in enumerate(zip(tokens, sources, strict=True))
                ]
                samples = sample(server, web, league, size.seconds)
            pages = [wait for one in watching for wait in one.result()]
            sent = [one.result() for one in sending]
        stored = [league.versions(one)[n - 1] for one, (n, _) in zip(members, sent, strict=True)]
        lost = sum(league.upload_of(one) != sent for one, sent in zip(stored, sources, strict=True))

    print(f"{len(pages)} pages: {spread(pages)}")
    print(f"{len(sent)} uploads: {spread([wait for _, wait in sent])}")
    print(f"Lost after a kill: {lost}. Tried by then: {sum(v.status != 'waiting' for v in stored)}")
    print(f"A run was playing in {sum(one.is_running for one in samples)} of {len(samples)} s")
    quarters = [samples[max(0, len(samples) * n // 4 - 1)] for n in (1, 2, 3, 4)]
    print("MB at each quarter, web:", *(f"{one.web_mb:.1f}" for one in quarters))
    print("MB at each quarter, dispatcher:", *(f"{one.dispatcher_mb:.1f}" for one in quarters))
    loads = [one.load for one in samples]
    print(f"Load average {min(loads):.1f} to {max(loads):.1f}, on {os.cpu_count()} cores")
    if lost:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
