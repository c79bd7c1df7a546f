"""docs/contest.md, followed through an afternoon and four weeks, on Canvas and on Moodle."""

import csv
import json
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from arena.cli import main
from tests.arena.commands.pages import data_of
from tests.conftest import UNASKED
from tests.test_docs import commands

pytestmark = pytest.mark.slow

# The rungs are not beaten, whatever the luck: these bots stop with the pot a third full.
PLAYS = "def should_draw(view): return view.me.white_total < 2  # Week {}.".format
BEATS_HOUSE = "from bots.investor import *  # The same as a rung, which it therefore does not beat."
BROKEN = "import bots.expert"

CANVAS_IDS = {
    "Jane Doe": 101,
    "Al Birch": 102,
    "Mo Vance": 103,
    "Bea Stone": 104,
    "Dru Pout": 105,
    "Gil Green": 106,
    "김민준": 107,
    "Ned Nunn": 108,
    "Exa Cused": 109,
}
SCHOOL_IDS = dict(zip(CANVAS_IDS, [*range(102, 110), 101], strict=True))
"""Each one's number at the school is a classmate's in Canvas."""
TEAMS = {
    "Jane Doe": "Team Red",
    "Al Birch": "Team Red",
    "Mo Vance": "Team Red",
    "Bea Stone": "Team Blue",
    "Dru Pout": "Team Blue",
    "Gil Green": "Team Green",
    "Exa Cused": "Team Green",
}
LATER_TEAMS = {name: team for name, team in TEAMS.items() if name != "Dru Pout"}
LATER_TEAMS["Mo Vance"] = "Team Blue"
WEEKS = [
    # Who uploaded, their bot, and whether Canvas marks it as late.
    [("Mo Vance", PLAYS(1), 0), ("Dru Pout", PLAYS(1), 0), ("김민준", PLAYS(1), 0)],
    [("Mo Vance", PLAYS(2), 0), ("Gil Green", PLAYS(2), 0), ("김민준", PLAYS(2), 0)],
    [("Jane Doe", PLAYS(3), 0), ("Mo Vance", PLAYS(3), 0)],
    [("Jane Doe", BROKEN, 0), ("Mo Vance", BEATS_HOUSE, 1), ("Gil Green", PLAYS(4), 1)],
]


def write_csv(name, rows):
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


def write_class(site):
    """Write the two rosters, the four downloads and the gradebook."""
    for file, teams in (("roster.csv", TEAMS), ("new_roster.csv", LATER_TEAMS)):
        names = [name for name in CANVAS_IDS if teams is TEAMS or name != "Dru Pout"]
        rows = ([name, SCHOOL_IDS[name], teams.get(name, "")] for name in names)
        write_csv(file, [["Name", "Student ID", "Team"], *rows])
    for week, uploads in enumerate(WEEKS, start=1):
        with zipfile.ZipFile(f"week{week}.zip", "w") as download:
            for count, (student, source, is_late) in enumerate(uploads):
                name = (TEAMS if week < 3 else LATER_TEAMS).get(student, student)
                if site == "Canvas":
                    start = name.lower().replace(" ", "") + "_LATE" * is_late
                    path = f"{start}_{CANVAS_IDS[student]}_{1000 * week + count}_bot.py"
                else:  # A group's number is the same each week, and is some participant's too.
                    path = f"{name}_{41 + len(name)}_assignsubmission_file/bot.py"
                download.writestr(path, source)
    Path("submissions.zip").write_bytes(Path("week1.zip").read_bytes())
    marks = {"Exa Cused": "EX"}
    if site == "Canvas":
        header = [
            ["Student", "ID", "SIS User ID", "Bots (7)"],
            ["    Points Possible", "", "", 100],
        ]
        rows = [
            [", ".join(reversed(name.split())), id, SCHOOL_IDS[name], marks.get(name, "")]
            for name, id in CANVAS_IDS.items()
        ]
    else:
        header = [["Identifier", "Full name", "Group", "Grade", "Maximum Grade"]]
        rows = [
            [f"Participant {id - 60}", name, LATER_TEAMS.get(name, ""), marks.get(name, ""), 100]
            for name, id in CANVAS_IDS.items()
        ]
    write_csv("gradebook.csv", [*header, *rows])


def uploaded():
    with Path("upload.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file))[-len(CANVAS_IDS) :]
    return dict(zip(CANVAS_IDS, (row[3] for row in rows), strict=True))


@pytest.mark.parametrize("site", ["Canvas", "Moodle"])
def test_every_row_of_the_gradebook_is_right(desk, site):
    write_class(site)
    cheap = dict.fromkeys(("run", "resume", "check", "league run", "final"), "--games 2") | {
        "feedback": "--games 0",
        "similar": "--code-only",
        "grade term": "--games 48 --seed 5 --format json",
        "grade grading/entries/Team Red": "--games 48 --format json",
    }
    said, before_the_appeal = {}, None
    for words in commands("docs/contest.md"):
        start = " ".join(words[:2])
        if start == "league override":
            before_the_appeal = uploaded()
            Path("gradebook.csv").write_bytes(Path("upload.csv").read_bytes())
        words = [word.replace("SEED", "5") for word in words]
        words += (cheap.get(start) or cheap.get(words[0], "")).split()
        if {"run", "resume", "add", "grade", "final"} & {*words[:2]}:
            words += UNASKED
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        said[start] = result.stdout

    right = {
        "Jane Doe": "50",  # Her team's newest bot does not load, so that of week 3 counts.
        "Al Birch": "50",
        "Mo Vance": "70",  # He has his new team's grade, and the extension excuses it.
        "Bea Stone": "70",
        "Dru Pout": "",
        "Gil Green": "40" if site == "Canvas" else "50",  # Moodle's download shows no lateness.
        "김민준": "50",  # He last handed in in week 2.
        "Ned Nunn": "0",
        "Exa Cused": "EX",
    }
    assert before_the_appeal == right
    assert uploaded() == right | {"Jane Doe": "85"}

    def grades(output):
        return {row["name"]: row for row in json.loads(output)["grades"]}

    graded = grades(said["grade term"])
    assert "a broken laptop" in graded["Mo Vance"]["reason"]
    assert "does not allow the built-in bot expert" in str(graded["Al Birch"]["notes"])
    appealed = grades(said["grade grading/entries/Team Red"])
    assert appealed["Jane Doe"]["gaps"] == graded["Jane Doe"]["gaps"]
    page = data_of(Path("grades/Bea Stone.html").read_text(encoding="utf-8"))
    assert page["grade"]["grade"] == "70"
    assert "Verified" in said["verify grading"]
    assert "Version 3 (current)" in said["league show"]

    table = Path("standings.csv").read_bytes()
    assert table.startswith(b"\xef\xbb\xbf")
    assert all(f",{name}," in table.decode() for name in ("김민준", "gardener"))
    for page in ("site/index.html", "to_post.html", "final.html"):
        assert "김민준" not in Path(page).read_text(encoding="utf-8")
