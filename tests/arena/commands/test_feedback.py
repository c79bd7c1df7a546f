import zipfile
from pathlib import Path

import pytest

import arena
from arena.commands.feedback.job import feedback_page
from arena.errors import UsageError
from arena.report.aliases import Person, aliases_of
from arena.store.reader import StoredRun
from tests.arena.commands.pages import STUDENTS, all_text, class_run, command, data_of

pytestmark = pytest.mark.slow

LEFT_OUT = "Omar Said"
PLAIN = "def should_draw(view): return view.me.white_total < 4"


def folder_of(name):
    return f"{name}_{STUDENTS[name]}_assignsubmission_file"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Each bot's prints, messages and notes hold a word of its own. It prints the class list."""
    bots = {}
    for number, name in enumerate(STUDENTS):
        bots[f"{folder_of(name)}/bot.py"] = (
            f"def should_draw(view):\n"
            f"    print('print{number}x', {STUDENTS!r})\n"
            f"    if view.round == 9: raise ValueError('message{number}x')\n"
            f"    return view.me.white_total < {5 - number}\n"
            f"{'raise OSError(chr(119) + `hy4x`)' if name == LEFT_OUT else ''}"
        ).replace("`", "'")
        bots[f"{folder_of(name)}/note{number}x.py"] = PLAIN
    return class_run(tmp_path_factory.mktemp("class"), bots)


@pytest.fixture(scope="module")
def pages(run):
    command("feedback", run.folder, "-o", run.folder.parent / "back.zip", "--games", 2)
    with zipfile.ZipFile(run.folder.parent / "back.zip") as archive:
        assert sorted(archive.namelist()) == sorted(
            f"{folder_of(n)}/feedback.html" for n in STUDENTS
        )
        return {n: archive.read(f"{folder_of(n)}/feedback.html").decode() for n in STUDENTS}


def test_a_page_has_its_readers_words_and_nobody_elses(pages):
    for reader, page in pages.items():
        text = all_text(page)
        for number, (name, id) in enumerate(STUDENTS.items()):
            words = ["why4x"] if name == LEFT_OUT else [f"print{number}x", f"message{number}x"]
            for word in (name, f"note{number}x", *words):
                assert (word in text) == (name == reader), (reader, word)
            assert str(id) not in text


def test_a_page_has_the_place_the_review_and_the_games_that_it_links_to(run, pages):
    for row in run.standings:
        data = data_of(pages[row.bot])
        own = data["bots"][data["own"]]
        assert (own["bot"], own["rank"], own["review"]["games"]) == (row.bot, row.rank, 2)
        moments = [*(mistake["moment"] for mistake in own["mistakes"]), *own["review"]["costliest"]]
        linked = {*own["replays"].values(), *(one["game"] for one in moments)}
        assert set(map(int, data["games"])) == linked
        # Another's fault shows in the replay, in the arena's words.
        assert "It raised an exception (ValueError)" in str(data["games"])


def test_printing_the_class_list_does_not_give_its_aliases(run, pages):
    with StoredRun(run.folder) as stored:
        aliases = aliases_of(stored)
    data = data_of(pages["Rich Roe"])
    prints = data["bots"][data["own"]]["prints"]
    assert "Rich Roe" in prints
    assert not any(alias in prints for alias in aliases.values())
    assert data["alias"] == aliases[Person("Rich Roe", str(STUDENTS["Rich Roe"]))]


def test_a_page_counts_the_class_but_has_rows_for_only_its_reader_and_the_leader(run, pages):
    with StoredRun(run.folder) as stored:
        aliases = {who.name: alias for who, alias in aliases_of(stored).items()}
    first, *_, last = (row.bot for row in run.standings)
    for reader, named in ((first, [first]), (last, [aliases[first], last])):
        bots = data_of(pages[reader])["bots"]
        assert len(bots) == len(run.standings)
        assert [bot["bot"] for bot in bots if bot] == named


def test_one_persons_page_is_the_same(run, pages):
    with StoredRun(run.folder) as stored:
        for name in ("Rich Roe", LEFT_OUT):
            assert feedback_page(stored, Person(name, str(STUDENTS[name])), 2) == pages[name]
        with pytest.raises(UsageError, match="not a student"):
            feedback_page(stored, Person("Rich Roe", "1"))


SPAWNING = (
    "import multiprocessing as m; m.set_start_method('spawn'); from arena.cli import main; main()"
)


@pytest.mark.parametrize(("jobs", "python"), [(1, ("-m", "arena")), (3, ("-c", SPAWNING))])
def test_the_pages_do_not_depend_on_the_workers(run, pages, desk, jobs, python):
    desk.arena("feedback", run.folder, "-o", "pages", "--games", 2, "--jobs", jobs, python=python)
    for name, page in pages.items():
        written = desk.folder / "pages" / folder_of(name) / "feedback.html"
        assert written.read_bytes() == page.encode()


def test_every_member_of_a_team_gets_the_page_also_from_a_download_without_folders(desk):
    members = [
        "Team Red-Jo Ash_11_assignsubmission_file_",
        "Team Red-Al Birch_12_assignsubmission_file_",
    ]
    bots = {f"{member}bot.py": PLAIN for member in members}
    class_run(desk.folder, bots | {"Default group_assignsubmission_file_bot.py": PLAIN + "+ 1"})
    said = command("feedback", "run", "-o", "back.zip", "--games", 0)
    with zipfile.ZipFile("back.zip") as archive:
        (page,) = {archive.read(f"{member}/feedback.html").decode() for member in members}
    assert "Team Red" in page
    assert "no sure Moodle number for Default group" in said


def test_no_page_is_filed_under_a_groups_number(desk):
    folders = ["Team Red_12_assignsubmission_file", "Wizards_13_assignsubmission_file"]
    class_run(desk.folder, {f"{folder}/bot.py": PLAIN for folder in folders})
    assert "--gradebook" in command("feedback", "run", "-o", "back.zip", "--games", 0)
    assert zipfile.ZipFile("back.zip").namelist() == ["Team Red.html", "Wizards.html"]

    rows = ["13,Jo Ash,Team Red", "14,Al Birch,Team Red", "12,Cy Cole,Wizards", "15,Di Dorn,Owls"]
    desk.write(
        "sheet.csv", "Identifier,Full name,Group" + "".join(f"\nParticipant {row}" for row in rows)
    )
    command("feedback", "run", "-o", "back.zip", "--games", 0, "--gradebook", "sheet.csv")
    with zipfile.ZipFile("back.zip") as archive:
        pages = {name: data_of(archive.read(name).decode()) for name in archive.namelist()}
    assert {
        name.partition("_assign")[0]: data["bots"][data["own"]]["bot"]
        for name, data in pages.items()
    } == {"Jo Ash_13": "Team Red", "Al Birch_14": "Team Red", "Cy Cole_12": "Wizards"}


def test_namesakes_get_a_page_each_and_opponents_none(desk):
    bots = {
        "doejane_11_91_bot.py": PLAIN,
        "doejane_12_92_bot.py": "def should_draw(",
        "roe_13_93_bot.py": PLAIN,
    }
    class_run(desk.folder, bots, against=["house", desk.write("teachers.py", PLAIN)], players=2)
    command("feedback", "run", "-o", "pages", "--games", 0)
    pages = {
        page.name: data_of(page.read_text(encoding="utf-8")) for page in Path("pages").iterdir()
    }
    left_out = {name: "left_out" in data for name, data in pages.items()}
    assert left_out == {"doejane-11.html": False, "doejane-12.html": True, "roe.html": False}


def test_what_cannot_be_done_is_said(desk, run):
    assert "in the way" in command("feedback", run.folder, "-o", desk.write("a.txt", ""), status=1)
    arena.run(["house", "house"], games=2, out="ours", trusted=True, jobs=1)
    assert "only built-in bots" in command("feedback", "ours", "-o", "pages", status=1)


def test_the_contests_own_bot_gets_no_page(desk):
    desk.write("baseline.py", PLAIN)
    contest = desk.write("contest.toml", 'bots = ["baseline.py"]')
    bots = {"doe_12_92_bot.py": PLAIN + "+ 1", "roe_13_93_bot.py": PLAIN + "+ 2"}
    class_run(desk.folder, bots, contest=contest, players=2)
    command("feedback", "run", "-o", "pages", "--games", 0)
    assert {page.name for page in Path("pages").iterdir()} == {"doe.html", "roe.html"}


def test_a_page_has_the_warnings_of_check_for_its_own_bot_alone(desk):
    desk.write("class/kai.py", "def should_draw(view): return view.me.explosion_chance <= 25")
    desk.write("class/bo.py", "def should_draw(view): return view.me.white_total < 5")
    desk.run("class", "--trusted", games=2)
    desk.arena("feedback", "run", "-o", "pages", "--games", 0)
    kai, bo = (
        (desk.folder / f"pages/{name}.html").read_text(encoding="utf-8") for name in ("kai", "bo")
    )
    assert "kai.py, line 1: explosion_chance goes from 0 to 1, never 25." in kai
    assert "never 25" not in bo
