"""Hits and false alarms of `arena similar` and of copydetect, on made-up classes with copies.

    python -m benchmarks.copies [CLASS]... [--code-only] [--size N]

The thresholds were chosen on every class but `held_out`. Keep that for measuring: once it has
been tuned on, it needs replacing. copydetect is installed from PyPI into build/peers.
"""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from math import comb
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import click
from tabulate import tabulate

from arena.commands.similar.job import find_pairs
from arena.copies.authors import Author
from arena.entries.entry import Entry
from arena.entries.starters import starter
from arena.source.parsing import one_parser
from arena.tournament.listener import Listener
from arena.tournament.settings import Settings
from benchmarks.generated_class import Class, Copy, generated_class
from benchmarks.measuring import peer_command

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

CLASSES = ("tuning_1", "tuning_2", "held_out", "generated")
SHORT = 15
"""A short bot has at most this many lines that are not the starter's."""
_SHUFFLES = 5

Pairs = set[frozenset[str]]


def read_class(name: str) -> Class:
    if name == "generated":
        return generated_class(300, 7)
    text = (Path(__file__).with_name("classes") / f"{name}.toml").read_text(encoding="utf-8")
    bots = tomllib.loads(text)
    copies = {
        id: Copy(bot["copies"], bot["disguise"]) for id, bot in bots.items() if "copies" in bot
    }
    return Class({id: bot["source"] for id, bot in bots.items()}, copies)


def as_authors(sources: dict[str, str]) -> list[Author]:
    entries = (Entry(name, "bot.py", {"bot.py": code.encode()}) for name, code in sources.items())
    return list(map(Author.of, entries))


def listed_by_us(sources: dict[str, str], by_play: bool) -> Pairs:
    result = find_pairs(
        as_authors(sources), [], Settings.of() if by_play else None, None, Listener()
    )
    return {frozenset(pair.bots) for pair in result.pairs}


def listed_by_copydetect(sources: dict[str, str]) -> Pairs:
    with TemporaryDirectory() as folder:
        bots, given = Path(folder, "bots"), Path(folder, "starter")
        bots.mkdir()
        given.mkdir()
        (given / "bot.py").write_bytes(starter())
        for name, source in sources.items():
            (bots / f"{name}.py").write_text(source, encoding="utf-8")
        command = [*peer_command("copydetect_pairs"), bots, given]
        return set(map(frozenset, json.loads(subprocess.check_output(command))))


def in_classes_of(size: int | None, whole: Class) -> Iterator[dict[str, str]]:
    """The class, or smaller ones dealt from it a few times. A copy stays with its source."""
    if size is None:
        yield whole.sources
        return
    for shuffle in range(_SHUFFLES):
        honest = [name for name in whole.sources if name not in whole.copies]
        Random(shuffle).shuffle(honest)
        parts = len(whole.sources) // size
        for part in (honest[start::parts] for start in range(parts)):
            part += [name for name, copy in whole.copies.items() if copy.source in part]
            yield {name: whole.sources[name] for name in part}


def score(whole: Class, size: int | None, lister: Callable[[dict[str, str]], Pairs]) -> list[str]:
    def family(name: str) -> str:
        source = whole.copies[name].source if name in whole.copies else name
        return "investor" if source == "planner" else source  # One buys as the other does.

    planted: Counter[bool] = Counter()
    found: Counter[bool] = Counter()
    pairs = false = 0
    for sources in in_classes_of(size, whole):
        listed = lister(sources)
        for name in sources.keys() & whole.copies.keys():
            source, disguise = whole.copies[name]
            planted[is_short := _is_short(sources.get(source))] += 1
            found[is_short] += (is_found := frozenset((name, source)) in listed)
            if not is_found and lister is not listed_by_copydetect:
                print(f"Missed: {name}, {disguise}, of {source}")
        pairs += comb(len(sources), 2)
        alarms = [pair for pair in listed if len(set(map(family, pair))) > 1]
        false += len(alarms)
        for pair in alarms if lister is not listed_by_copydetect else ():
            print("False alarm:", *sorted(pair))
    hits = [f"{found[is_short]} of {planted[is_short]}" for is_short in (True, False)]
    return [*hits, f"{false:,} in {pairs:,}", f"{10_000 * false / pairs:.1f}"]


def _is_short(source: str | None) -> bool:
    given = starter().decode().splitlines()
    return source is not None and sum(line not in given for line in source.splitlines()) <= SHORT


@click.command(help=__doc__)
@click.argument("classes", nargs=-1, type=click.Choice(CLASSES))
@click.option("--code-only", is_flag=True, help="Run no bot.")
@click.option("--size", type=click.IntRange(4, 100), help="Deal each into classes of this size.")
def main(classes: tuple[str, ...], code_only: bool, size: int | None) -> None:
    rows = []
    with one_parser():
        for name in classes or CLASSES:
            whole = read_class(name)
            ours = score(whole, size, lambda sources: listed_by_us(sources, not code_only))
            rows.append([name, "arena similar", *ours])
            rows.append([name, "copydetect", *score(whole, size, listed_by_copydetect)])
    headings = ["class", "by", "short copies", "longer copies", "false alarms", "in 10,000 pairs"]
    print(tabulate(rows, headings, disable_numparse=True))


if __name__ == "__main__":
    main()
