"""A league under load, against a server on loopback, at each of several sizes.

python -m benchmarks.server_load [--members 200 2000] [--top N] [--watchers 50] [--seconds 60]

Every member has a bot already. While a run is playing, all upload within the given time, a class
joins with the code, and the watchers read the standings. Then the server is killed, and each
upload that it acknowledged is looked for in the league.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import quantiles
from typing import NamedTuple

import psutil
from tabulate import tabulate

from arena.classroom.league import League
from arena.league.lineup import run_is_due
from arena.league.play import play
from benchmarks.releases import checkout_of
from benchmarks.served_league import ServedLeague

_PAGES = ("/", "/live/standings", "/live/standings?page=2", "/?search=ot", "/api/standings")
_WATCH_EVERY = 1.0
"""Seconds. A browser asks a third as often."""
_JOINERS = 200
_SAMPLE_EVERY = 3.0


class Sample(NamedTuple):
    """The megabytes of the web process, of the dispatcher, and of all the server's processes."""

    web: float
    dispatcher: float
    everything: float


def timed(at: float, act: Callable[..., object], *arguments: object) -> float:
    time.sleep(max(0, at - time.monotonic()))
    asked = time.perf_counter()
    act(*arguments)
    return time.perf_counter() - asked


def ask(connection: HTTPConnection, path: str, body: object = None) -> None:
    headers = {"Content-Type": "application/json"}
    connection.request("POST" if body else "GET", path, json.dumps(body) if body else None, headers)
    answer = connection.getresponse()
    if not answer.read() or answer.status > 201:
        raise SystemExit(f"{path} was answered with {answer.status}.")


def watch(port: int, start: float, seconds: int) -> list[float]:
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        return [
            timed(start + turn * _WATCH_EVERY, ask, connection, _PAGES[turn % len(_PAGES)])
            for turn in range(int(seconds / _WATCH_EVERY))
        ]


def join(port: int, code: str, start: float, seconds: int) -> list[float]:
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        guest = {"code": code, "name": "Guest"}
        times = (start + seconds * n / _JOINERS for n in range(_JOINERS))
        return [timed(at, ask, connection, "/api/join", guest) for at in times]


def sample(server: psutil.Process) -> Sample:
    """Pages that processes share are split among them."""
    sizes, web = {}, 0.0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.Error):
            sizes[process] = process.memory_full_info().pss / 2**20
            listens = any(it.status == psutil.CONN_LISTEN for it in process.net_connections())
            web = sizes[process] if listens and process != server else web
    return Sample(web, sizes[server], sum(sizes.values()))


def spread(waits: list[float]) -> str:
    cuts = quantiles(waits, n=20, method="inclusive")
    return f"{1000 * cuts[9]:.0f}, {1000 * cuts[18]:.0f}"


def measure(folder: Path, members: int, size: argparse.Namespace) -> dict[str, object]:
    served = ServedLeague(folder, members, checkout_of(None), f"top = {size.top}")
    league = League(served.folder)
    play(league, by_server=True, games=4, trusted=True)  # So that there are standings.
    code = served.arena("league", "invite", served.folder, "--code").strip()
    with served.served() as server, ThreadPoolExecutor(size.watchers + 50) as people:
        served.client(0).upload("bot.py", served.uploads[-1])  # This makes a run due.
        served.wait_for(1, "runs WHERE standings IS NULL")
        start, samples = time.monotonic() + 1, []
        starts = (start + _WATCH_EVERY * n / size.watchers for n in range(size.watchers))
        watching = [people.submit(watch, served.port, at, size.seconds) for at in starts]
        joining = people.submit(join, served.port, code, start, size.seconds)
        sending = [
            people.submit(timed, start + size.seconds * n / members, served.upload, n)
            for n in range(members)
        ]
        while wait(sending, _SAMPLE_EVERY).not_done:
            samples.append(sample(server))
        uploads = "versions WHERE upload IS NOT NULL AND NOT (member = 1 AND version = 2) AND"
        found = {
            "a page, ms": spread([took for job in watching for took in job.result()]),
            "an upload, ms": spread([job.result() for job in sending]),
            "a join, ms": spread(joining.result()),
            "seconds for all": round(time.monotonic() - start),
            "known to load by then": served.count(f"{uploads} stage > 1"),
            "scored by then": served.count(f"{uploads} trial IS NOT NULL"),
        }
    stored = (league.upload_of(league.versions(it)[-1]) for it in league.members()[:members])
    lost = sum(kept != sent for kept, sent in zip(stored, served.uploads, strict=True))
    parts = zip(Sample._fields, zip(*samples, strict=True), strict=True)
    peaks = {f"{part}, MB": round(max(sizes)) for part, sizes in parts}
    found["`league show`, s"] = round(timed(0, served.arena, "league", "show", served.folder), 1)
    found["choosing who plays, s"] = round(timed(0, run_is_due, league), 2)
    return {**found, "lost after a kill": lost, **peaks}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, nargs="+", default=[200, 2000])
    for name, usual in (("--top", 500), ("--watchers", 50), ("--seconds", 60)):
        parser.add_argument(name, type=int, default=usual)
    size, columns = parser.parse_args(), []
    for members in size.members:
        with tempfile.TemporaryDirectory() as folder:
            columns.append(measure(Path(folder), members, size))
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    print(tabulate(rows, ["members", *size.members]))
    print("Times are the median and the 95th percentile, and memory is the peak.")
    if any(column["lost after a kill"] for column in columns):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
