"""Those who join with the class code, among the students whom the teacher knows."""

import re
from pathlib import Path

import pytest

from arena.classroom import guests
from arena.league.play import play
from arena.tournament.listener import Listener
from tests.arena.commands.pages import command, data_of
from tests.arena.league.conftest import Term, bot, files_with, moodle

ROSTER = "name,id\nAda Lovelace,101\nBob Stone,102\n"
GRADEBOOK = "Student,ID,SIS User ID,Section,Quacks (7)\nPoints Possible,,,,50\n"


@pytest.fixture
def term(desk):
    term = Term(ROSTER)
    term.set(grades="")
    guests.open_code(term.league.folder, 10, lambda code: setattr(term, "code", code))
    return term


def join(term, name):
    return guests.join(term.league.folder, term.code, name)


def test_the_code_is_printed_alone_and_only_its_hash_is_kept(term, desk):
    [token] = term.league.invite([term.league.member("101")])
    said = desk.arena("league", "invite", "L", "--code", "--places", 2).stdout
    assert re.fullmatch(r"\w{4}-\w{4}-\w{4}\n", said)
    assert files_with(said.strip()) == files_with(said.strip().replace("-", "")) == []
    with pytest.raises(guests.Refused, match="wrong or closed"):
        join(term, "Zoe")
    term.code = said
    join(term, "Zoe"), join(term, "Yan")
    with pytest.raises(guests.Refused, match="full"):
        join(term, "Xi")
    assert "closed" in command("league", "invite", "L", "--code", "--revoke")
    with pytest.raises(guests.Refused, match="wrong or closed"):
        join(term, "Xi")
    assert term.league.member_with(token).name == "Ada Lovelace"


@pytest.mark.parametrize("words", [("--code", "101"), ("--code", "--all"), ("--places", "5")])
def test_a_code_is_for_nobody_in_particular(term, words):
    command("league", "invite", "L", *words, status=2)


def test_a_download_and_a_roster_never_match_a_guest(term):
    for name in ("Ada Lovelace", "Cy Cole", "Di Dunn", "Team Red"):
        join(term, name)
    added = term.add(moodle({"Ada Lovelace_1": bot(3), "Cy Cole_2": bot(4)}))
    assert added == {"Ada Lovelace": ("new", 1), "Cy Cole": ("new", 1), "Bob Stone": ("missing", 0)}
    said = term.read("name,id,team\nAda Lovelace,101,Team Red\nDi Dunn,104,\n", "--teams", "team")
    assert "guest" not in said
    Path("a.py").write_text(bot(5))
    command("league", "rename", "L", "Di Dunn (guest 3)", "Ed Eel")
    assert term.add(moodle({"Ed Eel_3": bot(5)}))["Ed Eel-3"] == ("new", 1)
    joined = [member for member in term.league.members() if member.is_guest]
    assert [term.league.versions(member) for member in joined] == [[]] * 4


def test_a_name_means_the_student_and_only_then_a_guest(term):
    ada, zoe = (join(term, name)[0] for name in ("Ada Lovelace", "Zoe"))
    term.league.choose_alias(zoe, "Bob Stone")
    found = [term.league.find(it).name for it in ("Ada Lovelace", "Bob Stone", "zoe", ada.alias)]
    assert found == ["Ada Lovelace", "Bob Stone", "Zoe (guest 2)", "Ada Lovelace (guest 1)"]


def test_a_guest_fills_no_row_until_the_teacher_merges_them(term):
    guest, token = join(term, "Ada Lovelace")
    term.upload(guest.name, bot(4))
    rows = '"Lovelace, Ada",1,101,A,\n"Stone, Bob",2,102,A,\n'
    Path("book.csv").write_text(GRADEBOOK + rows)

    def cells(file):
        term.grade("--gradebook", "book.csv", "-o", file)
        return [line.split(",")[-1] for line in Path(file).read_text().splitlines()[2:]]

    assert cells("before.csv") == ["", ""], "nor does anyone get a 0 whose bot it may be"
    assert "Guests fill no row" in term.warnings
    assert "other way round" in command("league", "merge", "L", "101", guest.name, status=2)
    command("league", "merge", "L", guest.alias, "101")
    assert cells("after.csv") == ["50", "0"]
    ada = term.league.member_with(token)
    assert (ada.name, ada.alias, ada.is_guest) == ("Ada Lovelace", guest.alias, False)


def test_the_name_that_a_guest_gave_does_not_become_the_students(term):
    command("league", "merge", "L", join(term, "Cy Cole")[0].name, "101")
    assert term.add(moodle({"Cy Cole_2": bot(4)}))["Cy Cole"] == ("new", 1)


def test_a_merge_locks_nobody_out_and_says_which_bot_plays(term):
    term.read("name,id,team\nAda Lovelace,101,Red\nBob Stone,102,Red\n", "--teams", "team")
    tokens, said = [], []
    for name, into in (("Ada", "101"), ("Bob", "Red")):
        guest, token = join(term, name)
        tokens.append(token)
        term.upload(guest.name, bot(len(tokens)))
        said.append(command("league", "merge", "L", name, into))
    assert "Version 1 plays." in said[0]
    assert "Version 2 is newer, and plays in place of 1" in said[1]
    assert [term.league.member_with(token).name for token in tokens] == ["Red", "Red"]
    command("league", "invite", "L", "Red")
    assert [term.league.member_with(token) for token in tokens] == [None, None]


def test_a_download_does_not_miss_whoever_hands_in_by_the_server(term):
    term.upload("102", bot(3))
    assert term.add(moodle({"Ada Lovelace_1": bot(4)})) == {"Ada Lovelace": ("new", 1)}
    assert (term.members["Bob Stone"].status, term.members["Bob Stone"].notes) == ("ready", [])


def test_a_guest_cannot_keep_a_students_name_from_being_forgotten(term):
    join(term, "Ada Lovelace")
    command("league", "remove", "L", "102", "--why", "copied from Lovelace")
    assert "Ada Lovelace (guest 1)" in command("league", "forget", "L", "101", "--yes")
    assert term.league.member("102").removed == "copied from forgotten-1"
    command("league", "forget", "L", "Ada Lovelace (guest 1)", "--yes")
    assert files_with("Lovelace") == []


def test_a_guest_is_forgotten_by_the_name_that_they_gave(term):
    for name in ("Zoe Quill", "Zoe Park", "guest", "Bob Stone"):
        join(term, name)
    why = "Zoe Quill; Quill; Zoe Park (guest 2) and Bob Stone"
    command("league", "remove", "L", "102", "--why", why)
    for who in ("Zoe Quill", "guest", "Bob Stone (guest 4)"):
        command("league", "forget", "L", who, "--yes")
    left = "forgotten-3; forgotten-3; Zoe Park (guest 2) and Bob Stone"
    assert term.league.member("102").removed == left


@pytest.mark.slow
def test_a_guest_can_be_merged_while_their_bot_plays_and_their_version_is_renumbered(term):
    guest, _ = join(term, "Ada")
    term.upload("101", bot(3), loads=False)
    term.upload(guest.name, bot(4))

    class Teacher(Listener):
        def started(self, done, total):
            command("league", "merge", "L", guest.name, "101")

    play(term.league, listener=Teacher(), trusted=True, jobs=1)
    placings = term.members["Ada Lovelace"].placings
    assert (placings.standing.bot, placings.version) == (guest.name, 2)
    command("feedback", "L/runs/run-1", "-o", "pages", "--games", 0, "-j", 1)
    assert data_of(Path(f"pages/{guest.name}.html").read_text())["occasion"]["version"] == 2
