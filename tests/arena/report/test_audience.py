"""What each page may show, by who it is for."""

import csv
import re
from pathlib import Path

import pytest

import arena
from tests.arena.commands.pages import all_text, class_run, command, data_of
from tests.arena.store.editing import change

pytestmark = pytest.mark.slow

TALKER = """
def should_draw(view):
    print("a print")
    if view.round == 9:
        raise ValueError("a message")
    return view.me.white_total < 4
"""
PLAIN = "def should_draw(view): return view.me.white_total < {}".format
CLASS = {
    "amesada_LATE_7011_91_bot.py": TALKER,
    "bergbo_7012_92_bot.py": TALKER,
    "colecy_7013_93_bot.py": "raise OSError('a reason')",
    "dunndi_7014_94_bot.py": "from bots.cautious import *",
}
SIX_STUDENTS = {f"student{end}_70{n}_9{n}_bot.py": PLAIN(n) for n, end in enumerate("abcdef")}
OWN_WORDS = ["a print", "a message"]
PRIVATE = [*OWN_WORDS, '"late":true', "a reason", "same code as", "imports the built-in"]
SECRET_SEED = 2**128 + 5


def read(path):
    return Path(path).read_text(encoding="utf-8")


def private_words(path):
    text = all_text(read(path))
    return [word for word in PRIVATE if word in text]


def test_only_the_teachers_page_has_everything_and_a_student_has_their_own(desk):
    class_run(desk.folder, CLASS)
    posted = read("run/report.html")
    command("report", "run", "--private")
    command("feedback", "run", "-o", "pages", "--games", 0)
    command("replay", "run", 1, "--html", "game.html")
    command("final", "run", "-o", "final.html", "--games", 2, "--trusted", "-j", 1)
    assert read("run/report.html") == posted
    assert private_words("run/report-private.html") == PRIVATE
    for page in ("run/report.html", "game.html", "final.html", "pages/dunndi.html"):
        assert private_words(page) == [], page
    assert private_words("pages/amesada.html") == [*OWN_WORDS, '"late":true']
    assert private_words("pages/colecy.html") == ["a reason"]
    assert "line 5: It raised an exception (ValueError) in should_draw()" in posted


def test_the_teachers_page_is_never_the_one_that_gets_posted(desk):
    class_run(desk.folder, CLASS)
    before = desk.files()
    for more in (["-o", "run/report.html"], ["-o", "Report.HTML"], ["--anonymous"]):
        command("report", "run", "--private", *more, status=2)
    assert desk.files() == before


def test_authors_keep_their_own_words_where_each_bot_was_named_by_its_path(desk):
    bots = [desk.write("mine/a.py", TALKER), desk.write("mine/b.py", PLAIN(3))]
    for out, named in {"own": [*bots, "house"], "folder": ["mine", "house"]}.items():
        arena.run(named, games=3, out=out, trusted=True, jobs=1)
        command("play", *named, "--trusted", "--html", f"{out}.html")
    assert private_words("own/report.html") == OWN_WORDS
    assert private_words("own.html") == ["a print", "a message"]
    assert private_words("folder/report.html") == private_words("folder.html") == []
    command("report", "own", "--anonymous")
    assert private_words("own/report.html") == []


@pytest.mark.parametrize(
    "path",
    ["un/roe_LATE_70{0}_9800{0}_bot.py", "un/Rich Roe_70{0}_assignsubmission_file/bot.py"],
)
def test_a_download_that_the_shell_lists_file_by_file_is_still_a_class(desk, path):
    for number in (11, 12):
        desk.write(path.format(number), TALKER)
    arena.run(list(Path("un").iterdir()), games=2, out="run", trusted=True, jobs=1)
    assert private_words("run/report.html") == []
    assert "_7011_" not in all_text(read("run/report.html"))


@pytest.mark.parametrize(
    "words", ["report run -o", "replay run 1 --html", "final run --trusted --games 2 -j 1 -o"]
)
def test_an_anonymous_page_stays_so_until_real_names_are_asked_for(desk, words):
    class_run(desk.folder, CLASS)
    for flags, has_names in (["--anonymous"], False), ([], False), (["--real-names"], True):
        command(*words.split(), "page.html", *flags)
        assert ("amesada" in all_text(read("page.html"))) == has_names


def test_student_numbers_are_not_posted_as_names(desk):
    path = "HW1_{}_attempt_2026-03-01-10-00-00_bot.py".format
    class_run(desk.folder, {path("s2026001"): PLAIN(3), path("s2026002"): PLAIN(4)})
    assert "s202600" not in all_text(read("run/report.html"))
    command("report", "run", "--real-names")
    assert "s2026001" in read("run/report.html")


def anonymous_pages(desk, seed):
    class_run(desk.folder, SIX_STUDENTS, seed=seed)
    Path("post").mkdir()
    command("report", "run", "--anonymous", "--review", "all", "--games", 1, "-o", "post/all.html")
    command("replay", "run", 2, "--anonymous", "--html", "post/game.html")
    command("feedback", "run", "-o", "pages", "--games", 0)
    assert {path.name for path in Path("post").iterdir()} == {"all.html", "game.html"}
    pages = [read(path) for path in ("post/all.html", "post/game.html", "pages/studenta.html")]
    for text in map(all_text, pages):
        assert not re.search(rf"student[b-i]\b|{seed}", text)
    aliases = {row["alias"] for row in csv.DictReader(read("run/report-key.csv").splitlines())}
    return *map(data_of, pages), aliases


def seated(data):
    return {seat["name"] for game in data["games"].values() for seat in game["seats"]}


def test_under_a_secret_seed_anonymous_pages_keep_their_games(desk):
    report, replay, feedback, aliases = anonymous_pages(desk, SECRET_SEED)
    assert seated(report) == aliases
    assert list(replay["games"]) == ["2"]
    assert seated(replay) < aliases
    assert seated(feedback) - {"studenta"} <= aliases


@pytest.mark.parametrize("seed", [2**128 - 1, "Wednesday"])
def test_under_a_known_seating_nothing_shows_who_sat_where(desk, seed):
    report, replay, feedback, _ = anonymous_pages(desk, seed)
    assert (report["games"], report["close_games"], report["hides_seating"]) == ({}, [], True)
    for bot in report["bots"]:  # With 4 games each, not all pairs have met equally often.
        assert (bot["replays"], bot["review"]["costliest"], bot["met"]) == ({}, [], [])
    assert list(replay["games"]) == ["1"]
    assert seated(replay) == {f"Player {number}" for number in (1, 2, 3, 4)}
    assert seated(feedback) == {"studenta", "an opponent"}


def test_with_a_known_seating_half_a_pass_does_not_tell_who_comes_first(desk):
    class_run(desk.folder, SIX_STUDENTS, games=8)  # Two passes, of six games and four for each bot.
    for table in ("seats", "games"):
        change(f"DELETE FROM {table} WHERE game > 7")("run/run.sqlite")
    assert {row.games for row in arena.standings("run").standings} == {4, 5}
    command("report", "run", "--anonymous")
    assert {bot["games"] for bot in data_of(read("run/report.html"))["bots"]} == {4}
    command("feedback", "run", "-o", "pages")
    pages = [data_of(read(page)) for page in desk.folder.glob("pages/**/*.html")]
    assert [page["bots"][page["own"]]["games"] for page in pages] == [4] * 6
