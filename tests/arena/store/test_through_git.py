"""Runs and leagues that were committed to git and checked out with other line ends."""

import shutil
from pathlib import Path

import pytest

import arena
from arena.tournament.field import gather
from engine.reference import RULES_VERSION
from tests.arena.commands.pages import command, json_from
from tests.arena.league.conftest import GRADES, Term, bot, moodle
from tests.repositories import NEEDS_GIT, git

pytestmark = [pytest.mark.slow, NEEDS_GIT]
TRUSTED = {"trusted": True, "jobs": 1}

COUNTS_BYTES = """\
from pathlib import Path
DATA = Path(__file__).with_name("data.txt").read_bytes()
def should_draw(view):
    return view.me.white_total < len(DATA)
"""
FILES = {
    "class/plain.py": bot(3).encode(),
    "class/twin.py": bot(3).encode(),
    "class/windows.py": bot(4).replace("\n", "\r\n").encode(),
    "class/reader/bot.py": COUNTS_BYTES.encode(),
    "class/reader/data.txt": b"\n\n\r\n",
    "class/reader/weights.bin": b"\0\r\n\n",
}


def through_git(folder, autocrlf, as_earlier_release=True):
    """Commit a folder, and return its checkout."""
    if as_earlier_release:
        for attributes in list(Path(folder).rglob(".gitattributes")):
            attributes.unlink()
    setting = f"core.autocrlf={autocrlf}"
    git(".", "init", "-q")
    git(".", "-c", setting, "add", folder)
    git(".", "commit", "-qm", "Keep it")
    git(".", "clone", "-q", "-c", setting, ".", "clone")
    return Path("clone", folder)


def bots_in(place):
    entries, _ = gather([place])
    return {bot.name: (bot.files, bot.notes, bot.origin == "built in") for bot in entries}


@pytest.fixture
def run(desk):
    for name, content in FILES.items():
        desk.write(name, content)
    arena.run(["class", "cautious"], games=4, players=2, seed=1, out="run", **TRUSTED)


@pytest.mark.parametrize("autocrlf", ["true", "input"])
def test_a_checkout_is_the_run_that_was_committed(desk, run, autocrlf):
    copy = through_git("run", autocrlf)
    assert (copy / "entries/reader/data.txt").read_bytes() != FILES["class/reader/data.txt"]
    assert "Verified" in command("verify", copy, "-j", 1)
    for place in ("entries", "entries/reader"):
        assert bots_in(copy / place) == bots_in(Path("run", place))
    assert json_from("review", copy, "reader", "--games", 1)["bot"] == "reader"
    game = next(
        game["game"]
        for game in arena.games("run")
        if "reader" in [seat["bot"] for seat in game["seats"]]
    )
    asked = json_from("why", copy, "reader", game, 20, "--trusted")
    assert asked["answer"] == json_from("why", "run", "reader", game, 20, "--trusted")["answer"]
    for folder in ("run", copy):
        arena.resume(folder, games=16, **TRUSTED)
    assert list(arena.games(copy)) == list(arena.games("run"))


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("plain/plain.py", b"3", b"4"),
        ("plain/plain.py", b"\r\n", b"\r"),
        ("reader/data.txt", b"\r\n\r\n", b"\r\n"),
        ("reader/weights.bin", b"\r\n", b"\n"),
        ("reader/.main", b"bot.py", b"data.txt"),
    ],
)
def test_a_real_change_still_fails(run, file, old, new):
    copy = through_git("run", "true")
    path = copy / "entries" / file
    path.write_bytes(changed := path.read_bytes().replace(old, new))
    assert f"{file} was changed" in command("verify", copy, "-j", 1, status=1)
    assert f"{file} was changed" in command("resume", copy, "--trusted", status=1)
    if path.name != ".main":
        assert bots_in(path.parent)[path.parent.name][0][path.name] == changed


def test_git_leaves_a_new_run_alone(run):
    copy = through_git("run", "true", as_earlier_release=False)
    for name, content in FILES.items():
        if name.startswith("class/reader"):
            assert (copy / name.replace("class", "entries")).read_bytes() == content


@pytest.mark.skipif(RULES_VERSION != 1, reason="it was played under version 1 of the rules")
def test_a_run_of_the_second_release(desk):
    shutil.unpack_archive(Path(__file__).with_name("format_2.zip"), desk.folder)
    copy = through_git("run", "true")
    assert b"\r\n" in (copy / "entries/first/bot.py").read_bytes()
    assert bots_in(copy / "entries") == bots_in("run/entries")
    arena.resume(copy, games=9, sandbox="available", jobs=1, on_fault="ignore")
    assert "Verified: 9 games" in command("verify", copy, "-j", 1)


def test_our_key_and_tables_are_still_known_as_ours(run):
    writes = ["report {} --anonymous", "standings {0} -o {0}/standings.json"]
    for words in writes:
        command(*words.format("run").split())
    copy = through_git("run", "true")
    for words in writes:
        command(*words.format(copy).split())
    assert [key.name for key in copy.glob("report-key*")] == ["report-key.csv"]


def test_a_kept_grading_is_read_again_beside_its_contest(desk):
    desk.write("course/rung.py", bot(2))
    desk.write("course/start.py", bot(1))
    desk.write("course/c.toml", f'starter = "start.py"\n{GRADES}beats = {{ "rung.py" = 70 }}')
    flags = ("--contest", "course/c.toml", "--trusted", "-j", 1, "--out", "course/G")
    first = json_from("grade", desk.write("mine.py", bot(4)), *flags)
    copy = through_git("course", "true")
    assert json_from("grade", copy / "G", "--contest", copy / "c.toml")["grades"] == first["grades"]


@pytest.mark.parametrize("has_played", [False, True])
def test_a_league_goes_on_though_git_drops_its_empty_folder(desk, has_played):
    term = Term()
    term.add(moodle({"Ada Ames_11": bot(3), "Bo Berg_12": bot(4)}))
    if has_played:
        term.run()
    copy = through_git("L", "true")
    assert (copy / "runs").exists() == has_played
    assert json_from("verify", copy, "-j", 1)["ok"]
    command("league", "run", copy, "--trusted", "-j", 1)
    assert len(json_from("verify", copy, "-j", 1)["runs"]) == has_played + 1
    again = json_from("league", "add", copy, copy / "runs/run-1/entries", "--trusted")
    assert {bot["result"] for bot in again["bots"]} == {"unchanged"}


def test_git_leaves_a_new_leagues_contest_alone(desk):
    Term()
    copy = through_git("L", "true", as_earlier_release=False)
    assert (copy / "contest.toml").read_bytes() == Path("L/contest.toml").read_bytes()
