"""What the commands will and will not write over."""

import os
import shutil
import time
from pathlib import Path

import pytest

from arena.errors import ArenaError
from arena.saving.kinds import PAGE
from arena.saving.output import Output, save
from tests.arena.commands.pages import command, ladder
from tests.arena.league.conftest import Term, bot, write_zip
from tests.conftest import POSIX, Desk

GRADES = "[grades]\nplays = 50\nbeats = { random = 70 }"
OWN_FILES = {
    "my.py": bot(4),
    "other.py": bot(3),
    "bot.py.txt": bot(2),
    "project/bot.py": bot(1),
    "project/notes.html": "<p>What the bot reads</p>",
    "grades.toml": GRADES,
    "book.csv": "Student,ID,Bots (7)\nAda,1,\n",
    "project/data/empty.html": "",
    "essay.md": "# My essay",
    "notes.txt": "Kim, alias Misty Newt\n\n-  buy milk",
    "excel.csv": "sep=;\nStudent;ID;Bots (7)\nAda;1;\n",
    "names.csv": "First name,Last name,Email\n",
    "tokens.csv": "name,id,alias,token\r\nAda,1,Owl,quack_1\r\n",
    "spaced.csv": "\nStudent,ID,Bots (7)\nAda,1,\n",
}


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    """A teacher's folder, with the league L, its run `w`, and files of their own."""
    desk = Desk(tmp_path_factory.mktemp("office"))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(desk.folder)
        term = Term("name\nAda Lovelace\n")
        term.add(write_zip("class.zip", ladder()))
        term.run("w")
    for name, content in OWN_FILES.items():
        desk.write(name, content)
    return desk.folder


@pytest.fixture
def desk(desk, office):
    shutil.copytree(office, desk.folder, dirs_exist_ok=True)
    return desk


@pytest.mark.parametrize(
    ("words", "says"),
    [
        ("league show L -o L/league.sqlite", "database"),
        ("league show L -o L/contest.toml", "something else"),
        ("league show L --format csv -o roster.csv", "something else"),
        ("standings L/runs/w -o L/runs/w/run.sqlite-wal", "database"),
        ("standings L/runs/w -o L/runs/w/entries/house/new.txt", "a run's bots"),
        ("standings L/runs/w -o L/runs/w/report.html", "something else"),
        ("standings L/runs/w -o bot.py.txt", "a bot's file"),
        ("standings L/runs/w -o notes.txt", "something else"),
        ("standings L/runs/w --format markdown -o essay.md", "something else"),
        ("standings L/runs/w --format csv -o excel.csv", "something else"),
        ("standings L/runs/w --format csv -o names.csv", "something else"),
        ("run house random --out L/runs/w/entries/house/run", "a run's bots"),
        ("league new L/runs/w/entries/L", "a run's bots"),
        ("play my.py house --html new.py", "a bot's file"),
        ("play project house --html project/data/empty.html", "belongs to"),
        ("grade my.py --contest grades.toml --gradebook book.csv -o tokens.csv", "something else"),
        ("grade my.py --contest grades.toml --gradebook spaced.csv -o essay.md", "something else"),
        ("standings L/runs/w --format csv -o book.csv", "something else"),
        ("export L/runs/w -o L/runs/w/run.log", "something else"),
        ("export L/runs/w -o class.zip", "something else"),
        ("report L/runs/w -o essay.md", "something else"),
        ("replay L/runs/w 1 --html my.py", "a bot's file"),
        ("feedback L/runs/w -o class.zip", "something else"),
        ("final L/runs/w --trusted -o other.py", "a bot's file"),
        ("play my.py house --html other.py", "a bot's file"),
        ("play class.zip --html class.zip", "read by this command"),
        ("play project house --html project/notes.html", "belongs to"),
        ("grade my.py --contest grades.toml -o grades.toml", "read by this command"),
        ("grade my.py --contest grades.toml --gradebook book.csv -o book.csv", "read by this"),
        ("grade my.py --contest grades.toml -o lost/grades.txt", "no folder lost"),
        ("play my.py house --html lost/game.html", "no folder lost"),
        ("standings L/runs/w -o -", "leave out -o"),
        ("play my.py house --html -", "standard output"),
        ("feedback L/runs/w -o -", "standard output"),
        ("league site L -o -", "standard output"),
    ],
)
def test_a_refusal_names_the_file_and_comes_before_any_work(desk, words, says):
    before = desk.files()
    said = command(*words.split(), status=1)
    assert said.startswith(f"Error: {Path(words.split()[-1])} ")
    assert says in said
    assert desk.files() == before


@POSIX
@pytest.mark.parametrize("link", [os.symlink, os.link])
@pytest.mark.parametrize(
    "target", ["L/league.sqlite", "L/runs/w/run.sqlite", "L/runs/w/entries/Rich Roe/bot.py"]
)
def test_a_link_does_not_lead_round_the_rules(desk, link, target):
    link(target, "table.csv")
    kept = Path(target).read_bytes()
    # A hard link has a name of its own, so replacing that leaves the target alone.
    status = 0 if link is os.link and target.endswith(".py") else 1
    command("standings", "L/runs/w", "--format", "csv", "-o", "table.csv", status=status)
    assert Path(target).read_bytes() == kept


@pytest.mark.parametrize(
    "words",
    [
        *(f"standings L/runs/w --format {form}" for form in ("table", "markdown", "csv", "json")),
        *(f"league show L --format {form}" for form in ("table", "markdown", "csv", "json")),
        "league show L 70011",
        "league show L 70011 --format json",
        "export L/runs/w",
        "export L/runs/w --format csv",
        "export L/runs/w --table rounds",
        "report L/runs/w",
    ],
)
def test_our_last_output_is_replaced_whatever_it_is_called(desk, words):
    command(*words.split(), "-o", "L/runs/w/mine.out")
    file = Path("L/runs/w/mine.out")
    written = file.read_bytes()
    file.write_bytes(written + b"stale")
    command(*words.split(), "-o", file)
    assert file.read_bytes() == written


def test_a_named_file_of_the_same_kind_is_replaced_but_not_one_that_we_named(desk):
    command("report", "L/runs/w", "-o", desk.write("old.html", "<p>Last year</p>"))
    assert Path("old.html").read_bytes() == Path("L/runs/w/report.html").read_bytes()
    desk.write("L/runs/w/report.html", "<p>My own</p>")
    desk.write("pages/Rich Roe_70033_assignsubmission_file/feedback.html", "<p>My own</p>")
    before = desk.files()
    assert "not this command's own" in command("report", "L/runs/w", status=1)
    assert "not this command's own" in command("feedback", "L/runs/w", "-o", "pages", status=1)
    assert desk.files() == before


def test_nothing_private_replaces_a_posted_page_or_joins_a_site(desk):
    command("league", "site", "L", "-o", "site")
    command("report", "L/runs/w", "--anonymous", "-o", "posted.html")
    before = desk.files()
    for words, says in {
        "report L/runs/w --private -o posted.html": "not for everyone",
        "report L/runs/w --private -o site/mine.html": "gets posted",
        "feedback L/runs/w -o site/pages": "gets posted",
        "league show L -o site/league.txt": "gets posted",
    }.items():
        assert says in command(*words.split(), status=1)
    assert desk.files() == before


@POSIX
@pytest.mark.parametrize("name", ["run.log", "logs", "logs/house.log", "entries", "report.html"])
def test_a_run_that_somebody_sent_writes_through_no_link(desk, name):
    link = Path("L/runs/w", name)
    link.parent.mkdir(exist_ok=True)
    if link.exists():
        link.rename("moved")
    link.symlink_to(desk.folder / "startup")
    assert "is a link" in command("resume", "L/runs/w", "--games", 8, "--trusted", status=1)
    assert not Path("startup").exists()


@POSIX
def test_standard_output_is_added_to_even_if_it_is_a_file(desk):
    def to_the_log():
        os.dup2(os.open("notes.txt", os.O_WRONLY | os.O_APPEND), 1)

    desk.arena("export", "L/runs/w", "-o", "/dev/stdout", preexec_fn=to_the_log)
    assert Path("notes.txt").read_text() == OWN_FILES["notes.txt"] + desk.export("L/runs/w")


def test_a_failure_in_one_file_keeps_all_the_old_ones(desk):
    def full_disk():
        yield "half"
        raise OSError(28, "No space left on device")

    first, second = (Output(Path(desk.write(name, "old")), PAGE) for name in ("a.html", "b.html"))
    before = desk.files()
    with pytest.raises(ArenaError, match=r"b\.html cannot be written: No space"):
        save([(first, ["new"]), (second, full_disk())])
    assert desk.files() == before


def test_only_a_draft_that_is_a_day_old_is_taken_for_abandoned(desk):
    old, fresh = (Path(desk.write(f".arena-draft-{name}", "")) for name in ("old", "fresh"))
    os.utime(old, (0, time.time() - 25 * 3600))
    Output(Path("a.html"), PAGE).write(["new"])
    assert (old.exists(), fresh.exists()) == (False, True)


@POSIX
def test_a_link_to_our_own_output_stays_a_link_and_a_device_is_written_to(desk):
    Path("latest.html").symlink_to(desk.write("week.html", ""))
    command("report", "L/runs/w", "-o", "latest.html")
    assert Path("latest.html").is_symlink()
    assert "Quacks Arena" in Path("week.html").read_text(encoding="utf-8")
    command("export", "L/runs/w", "-o", os.devnull)
    assert Path(os.devnull).is_char_device()
