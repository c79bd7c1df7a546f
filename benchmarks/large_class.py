"""How a league's bookkeeping grows with the class and with the weeks. No game is played.

    python -m benchmarks.large_class

The bots are not loaded either, so only our own work is timed, in CPU seconds.
"""

import random
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import click
from tabulate import tabulate

from arena.classroom.adding import Arrival, Attempt, Intake, store_download
from arena.classroom.authors import identity_of, match_bots
from arena.classroom.current_bots import current_bots
from arena.classroom.league import League
from arena.commands.grade.gradebook import Gradebook
from arena.commands.grade.result import Grading, Scale, zero_grade
from arena.commands.grade.students import Graded
from arena.entries.entry import Entry
from arena.league.new import new_league
from arena.league.roster import read_again
from arena.records.hand_in import HandIn
from arena.tournament.listener import Listener

_SYLLABLES = [consonant + vowel for consonant in "bdfghklmnprstvz" for vowel in "aeiou"]


def made_up_names(count: int, seed: str) -> list[str]:
    """Names of which many share a given name, as in a real class."""
    rng = random.Random(seed)

    def word(syllables: int) -> str:
        return "".join(rng.choices(_SYLLABLES, k=syllables)).title()

    given = [word(2) for _ in range(200)]
    return [f"{rng.choice(given)} {word(5)}" for _ in range(count)]


def add_week(league: League, names: list[str], week: int) -> None:
    """Match and store a Moodle download, whose numbers are new each week."""
    bots = [
        Entry(
            name,
            "bot.py",
            {"bot.py": f"# {name}, week {week}".encode()},
            hand_in=HandIn(str(week * len(names) + place), "Moodle"),
        )
        for place, name in enumerate(names)
    ]
    matches = match_bots(bots, league.members())
    arrivals = [
        Arrival(Attempt(bot), identity_of(bot), match)
        for bot, match in zip(bots, matches, strict=True)
    ]
    added = store_download(league.folder, arrivals, Intake("", None, None), lambda _: False)
    if sum(each.result == "new" for each in added) != len(names):
        raise SystemExit("Some bots were not added.")


def fill(league: League, worksheet: Path, size: int) -> None:
    bots = current_bots(league.folder, None)
    graded = [Graded(zero_grade(bot, ""), bot, bot.hand_in.students[0]) for bot in bots]
    gradebook = Gradebook(worksheet, None, 100)
    _, filled = gradebook.fill(Grading([], Scale(100, {}), 1, 0, [], None), graded)
    if not gradebook.to_bytes() or filled != size:
        raise SystemExit("Some cells were not filled.")


def seconds(job: Callable[[], object]) -> float:
    started = process_time()
    job()
    return process_time() - started


def measure(folder: Path, size: int, weeks: int) -> dict[str, float]:
    names, roster, worksheet = made_up_names(size, f"{size}"), folder / "r.csv", folder / "w.csv"
    roster.write_text("Name,ID\n" + "".join(f"{name},s{n}\n" for n, name in enumerate(names)))
    rows = (f"Participant {n},{name},\n" for n, name in enumerate(names))
    worksheet.write_text("Identifier,Full name,Grade\n" + "".join(rows))
    times = {"`league new`": seconds(lambda: new_league(folder / "L", roster=roster))}
    league = League(folder / "L")
    times["`league roster`"] = seconds(lambda: read_again(league, roster, None, False, Listener()))
    for week in range(1, weeks + 1):
        took = seconds(lambda: add_week(league, names, week))  # noqa: B023
        if week in (4, weeks):
            times[f"`league add`, week {week}"] = took
        if week == 4:
            times["`--gradebook`"] = seconds(lambda: fill(league, worksheet, size))
    strangers = made_up_names(size, f"other {size}")
    times["`league add`, all strangers"] = seconds(lambda: add_week(league, strangers, weeks + 1))
    return times


@click.command()
@click.option("--small", default=300)
@click.option("--large", default=3000)
@click.option("--weeks", default=40)
def main(small: int, large: int, weeks: int) -> None:
    with (
        TemporaryDirectory() as first,
        TemporaryDirectory() as second,
        TemporaryDirectory() as third,
    ):
        measure(Path(first), 20, 4)  # So that no import is timed.
        few, many = measure(Path(second), small, weeks), measure(Path(third), large, weeks)
    rows = [[job, few[job], many[job], many[job] / few[job]] for job in few]
    headings = ["", f"{small:,} students", f"{large:,} students", "ratio"]
    print(tabulate(rows, headings, "pipe", floatfmt=["", ".2f", ".2f", ".1f"]))


if __name__ == "__main__":
    main()
