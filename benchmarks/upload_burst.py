"""How soon a burst of uploads is answered, beside release 2.0.0.

python -m benchmarks.upload_burst [--members 200] [--verdicts]

Each member has a bot and a rank, and the server has nothing left to do. Then all upload at once.
"""

import argparse
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import perf_counter

from tabulate import tabulate

from benchmarks.releases import SECOND, checkout_of
from benchmarks.served_league import ServedLeague

_NEW = "versions WHERE version = 2 AND"
_THEN = {"known to load": f"{_NEW} status != 'waiting'", "scored": f"{_NEW} trial IS NOT NULL"}
_NOW = _THEN | {"known to load": f"{_NEW} stage > 1", "given a verdict": f"{_NEW} stage = 4"}


def seconds_until_all(commit: str | None, members: int, stages: dict[str, str]) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        league = ServedLeague(Path(folder), members, checkout_of(commit))
        league.arena("league", "run", league.folder, "--games", 4, "--trusted")
        if commit is None:
            with league.served():  # It tries what the teacher added. No warm worker is kept.
                league.wait_for(members, "versions WHERE trial IS NOT NULL")
        with league.served(), ThreadPoolExecutor(8) as people:
            began, seconds = perf_counter(), {}
            people.map(league.upload, range(members))
            for stage, rows in stages.items():
                league.wait_for(members, rows)
                seconds[stage] = perf_counter() - began
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=200)
    parser.add_argument("--verdicts", action="store_true")
    given = parser.parse_args()
    stages = {name: _NOW[name] for name in (_NOW if given.verdicts else _THEN)}
    now = seconds_until_all(None, given.members, stages)
    then = seconds_until_all(SECOND, given.members, _THEN)
    rows = [
        [f"all {name}", now[name], then.get(name), then[name] / now[name] if name in then else None]
        for name in stages
    ]
    print(tabulate(rows, ["", "today, s", "2.0.0, s", "times as soon"], floatfmt=".1f"))


if __name__ == "__main__":
    main()
