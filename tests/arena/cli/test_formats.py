"""`-o` takes its format from the file's ending, unless `--format` is given."""

import json
import shutil
from pathlib import Path

import pytest

from tests.arena.commands.pages import command, ladder
from tests.arena.league.conftest import Term, write_zip

GRADE = "grade L --contest L/contest.toml --trusted -j 1 --seed 1"


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    """A folder with the league L, its run `w`, and the kept grading `G`."""
    folder = tmp_path_factory.mktemp("office")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        term = Term()
        term.set()
        term.add(write_zip("class.zip", ladder()))
        term.run("w")
        command(*GRADE.split(), "--out", "G")
    return folder


@pytest.fixture
def desk(desk, office):
    shutil.copytree(office, desk.folder, dirs_exist_ok=True)
    return desk


@pytest.mark.parametrize(
    ("words", "name", "format"),
    [
        ("standings L/runs/w", "a.json", "json"),
        ("standings L/runs/w", "a.CSV", "csv"),
        ("standings L/runs/w", "a.md", "markdown"),
        ("standings L/runs/w", "a.txt", "table"),
        ("league show L", "a.json", "json"),
        ("league show L", "a.csv", "csv"),
        ("league show L", "a.markdown", "markdown"),
        ("league show L 70011", "a.json", "json"),
        ("grade G --contest L/contest.toml", "a.json", "json"),
        ("grade G --contest L/contest.toml", "a.csv", "csv"),
        ("export L/runs/w", "a.csv", "csv"),
        ("export L/runs/w", "a.json", "jsonl"),
        ("export L/runs/w --table rounds", "a.txt", "csv"),
        ("similar L --code-only", "a.json", "json"),
    ],
)
def test_the_ending_gives_the_format(desk, words, name, format):
    expected = desk.arena(*words.split(), "--format", format).stdout
    for _ in ("written", "replaced"):
        command(*words.split(), "-o", name)
        assert Path(name).read_text(encoding="utf-8") == expected


def test_a_format_that_is_given_wins(desk):
    command("standings", "L/runs/w", "--format", "json", "-o", "a.csv")
    assert json.loads(Path("a.csv").read_bytes())["partial"] is False


@pytest.mark.parametrize(
    "words",
    [
        "standings L/runs/w -o a.jsonl",
        "league show L 70011 -o a.csv",
        "export L/runs/w --table rounds -o a.jsonl",
        f"{GRADE} -o a.md",
    ],
)
def test_an_ending_that_the_result_has_no_format_for_is_refused(desk, words):
    before = desk.files()
    assert "say --format" in command(*words.split(), status=2)
    assert desk.files() == before


@pytest.mark.parametrize(("name", "start"), [("a.md", "|"), ("L/a.json", "{"), ("L/a.csv", "rank")])
def test_the_table_that_an_earlier_release_wrote_under_that_ending_is_replaced(desk, name, start):
    command("standings", "L/runs/w", "--format", "table", "-o", name)
    command("standings", "L/runs/w", "-o", name)
    assert Path(name).read_text(encoding="utf-8-sig").startswith(start)


def test_the_ending_of_a_filled_gradebook_is_not_the_format_of_the_grades(desk):
    desk.write("book.csv", "Student,ID,Bots (7)\nAda Lovelace,70011,\n")
    words = ("grade", "G", "--contest", "L/contest.toml", "--gradebook", "book.csv")
    assert desk.arena(*words, "-o", "upload.csv").stdout.startswith("Student  ")


def test_the_pairs_in_json_are_kept_out_of_a_site(desk):
    Path("site").mkdir()
    command("similar", "L", "--code-only", "-o", "site/pairs.json")
    assert "holds the private file" in command("league", "site", "L", "-o", "site", status=2)
