"""Reading a class list, and reading it again."""

from pathlib import Path

import pytest

from arena.classroom.class_list import read_roster
from arena.errors import UsageError
from tests.arena.commands.pages import command
from tests.arena.league.conftest import Term, bot, moodle


def read(tmp_path, text, encoding="utf-8", teams=None):
    (tmp_path / "r.csv").write_bytes(text.encode(encoding))
    return read_roster(tmp_path / "r.csv", teams).students()


@pytest.mark.parametrize(
    ("text", "who"),
    [
        (
            'Student,ID,SIS User ID\n    Puntos posibles,,\n"Doe, Zoë",12,s\n"Student, Test",9,\n',
            ("Doe, Zoë", "12", "Canvas"),
        ),
        ("Student,ID\nZoë Doe,12\n", ("Zoë Doe", "12", "")),
        ("Identifier,Full name,Grade\nParticipant 12,Zoë Doe,\n", ("Zoë Doe", "12", "Moodle")),
        ("ID,Vollständiger Name,Note\nTeilnehmer/in12,Zoë Doe,\n", ("Zoë Doe", "12", "Moodle")),
        ("Class 3\n\nLast name;First name;Student ID\nDoe;Zoë;12.0\n;;\n", ("Zoë Doe", "12", "")),
        ("name,id\nZoë Doe,007\nZoë Doe,007\n", ("Zoë Doe", "007", "")),
        ("name\nZoë Doe\n---\nTotal\n", ("Zoë Doe", "", "")),
        ("identifier,github_username,github_id,name\nZoë Doe,zd,1001,\n", ("Zoë Doe", "zd", "")),
        ("identifier,github_username,github_id,name\ns77,zd,1,Zoë Doe\n", ("Zoë Doe", "s77", "")),
        ("Name,Surname,ID\nZoë,Doe,1\n", ("Zoë Doe", "1", "")),
        ("Name,Surname,ID\nZoë Doe,Doe,1\n", ("Zoë Doe", "1", "")),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_layouts(tmp_path, text, who, encoding):
    assert [student.identities[0] for student in read(tmp_path, text, encoding)] == [who]


def test_canvas_groups_give_both_ids_the_login_the_section_and_the_team(tmp_path):
    text = (
        "name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id\n"
        '"Doe, Jane",1234,S77,jdoe,CS101-A,Team 01,501,\n"Roe, Rich",2345,,rroe,CS101-B,,,\n'
    )
    jane, rich = read(tmp_path, text, teams="group_name")
    assert [who[1:] for who in jane.identities] == [("1234", "Canvas"), ("S77", ""), ("jdoe", "")]
    assert (jane.name, jane.section, jane.team, rich.team) == ("Jane Doe", "CS101-A", "Team 01", "")
    assert read(tmp_path, text)[0].team == "", "teams are never assumed"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada,1\nBo,2\n", "no column of names"),
        ("name,id\n", "lists nobody"),
        ("name,id\nAda,1\nBo,1\n", "lines 2 and 3"),
        ("name,id\nAda,1.2E+11\n", "rounded"),
        ("Name\nDoe, Jane\n", "line 2 .* needs quotes"),
        ('Name\nAda\n"Doe, Jane\nRich Roe\n', "line 3 that is never closed"),
        pytest.param(f"name,id\nAda,{'1' * 100_000}\n", "over 256 characters", id="a long id"),
    ],
)
def test_refusals(tmp_path, text, cause):
    with pytest.raises(UsageError, match=rf"r\.csv .*{cause}"):
        read(tmp_path, text)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "r.csv").open("wb") as file:
        file.truncate(20 * 10**6 + 1)
    with pytest.raises(UsageError, match="over 20 MB"):
        read_roster(tmp_path / "r.csv")


def test_a_few_names_are_shown_as_they_were_read(desk):
    desk.write("r.csv", "Name\nAl Birch\nJiří Dvořák\nZdeněk Černý\n".encode("cp1250"))
    assert "such as Jiří Dvořák; Zdeněk Černý" in command("league", "new", "L", "--roster", "r.csv")


CLASS = "Name,ID,Team,Section\nAda Ames,1,Red,A\nBo Berg,2,Red,A\nCy Cole,3,Blue,B\nDi Dorn,4,,B\n"


@pytest.fixture
def term(desk):
    term = Term(CLASS, "Team")
    term.add(moodle({"Red_7": bot(1), "Blue_8": bot(2), "Di Dorn_9": bot(3)}))
    return term


def teams(term):
    """Each playing member's students, and its bot."""
    return {
        name: ([student.name for student in entry.hand_in.students], entry.files["bot.py"].decode())
        for name, entry in term.bots.items()
        if hasattr(entry, "files")
    }


def test_the_same_list_changes_nothing(term):
    before = command("league", "show", "L", "--format", "json")
    assert "Nothing has changed" in term.read(CLASS, "--teams", "Team")
    assert "everyone stays in their team" in term.read(
        "Name\nAda Ames\nBo Berg\nCy Cole\nDi Dorn\n"
    )
    assert command("league", "show", "L", "--format", "json") == before


def test_students_join_leave_and_move_and_no_bot_moves_with_them(term):
    term.league.invite([term.league.member("Red")])
    said = term.read(
        "Name,ID,Team,Section\nAda Ames,1,,A\nBo Byrd,2,Red,B\nDi Dorn,4,Blue,B\nEd Eng,5,Red,A\n"
    )
    for line in (
        "Ada Ames: moved from Red to no team",
        "Bo Byrd: renamed, from Bo Berg",
        "section changed from A to B",
        "Cy Cole: left",
        "Ed Eng: joined, in Red",
        "arena league invite L Red",
    ):
        assert line in said
    assert teams(term) == {"Red": (["Bo Byrd", "Ed Eng"], bot(1)), "Blue": (["Di Dorn"], bot(2))}
    assert term.bots["Ada Ames"].reason == "Never handed in a bot."

    assert "Cy Cole: is on the roster again" in term.read(CLASS)
    assert teams(term)["Di Dorn"] == (["Di Dorn"], bot(3)), "her own bot was kept for her"


def test_a_team_with_a_new_name_keeps_its_bot(term):
    assert "Wizards: renamed, from Red" in term.read(CLASS.replace("Red", "Wizards"))
    assert teams(term)["Wizards"] == (["Ada Ames", "Bo Berg"], bot(1))


def test_a_teams_old_name_may_be_given_to_a_new_team(term):
    term.read(roster := CLASS.replace("Red", "Wizards"))
    term.read(roster + "Ed Eng,5,Red,A\n")
    assert term.add(moodle({"Red_17": bot(5)}))["Red"] == ("new", 1)
    assert teams(term)["Wizards"] == (["Ada Ames", "Bo Berg"], bot(1))


def test_how_teams_are_written(tmp_path):
    cells = ["Blue", "blue ", "-", "None", "Lab 1-11", "Lab 11-1"]
    text = "Name,ID,Team\n" + "".join(f"S{n},{n},{cell}\n" for n, cell in enumerate(cells))
    teams = [student.team for student in read(tmp_path, text, teams="Team")]
    assert teams == ["Blue", "Blue", "", "", "Lab 1-11", "Lab 11-1"]


def test_members_that_were_named_after_teams_become_those_teams(desk):
    term = Term()
    term.add({"red_1_5000_bot.py": bot(1), "blue_3_5001_bot.py": bot(2)})
    alias = term.league.member("red").alias
    term.read(CLASS, "--teams", "Team")
    assert teams(term) == {"red": (["Ada Ames", "Bo Berg"], bot(1)), "blue": (["Cy Cole"], bot(2))}
    assert term.league.member("Bo Berg").alias == alias


@pytest.mark.parametrize("row", ["Zed Quinn,1,Red,A", "Ada Aems,,Red,A", "Ada Ames,77,Red,A"])
def test_a_doubt_changes_nothing_until_it_is_settled(term, row):
    roster, before = CLASS.replace("Ada Ames,1,Red,A", row), Path("L/league.sqlite").read_bytes()
    assert "(Ada Ames)" in term.read(roster, status=1)
    assert Path("L/league.sqlite").read_bytes() == before
    assert "Ada Ames: left" in term.read(roster, "--new")


def test_show_is_limited_to_a_section(term):
    shown = command("league", "show", "L", "--section", "b")
    assert ("Blue is Cy Cole" in shown, "Di Dorn" in shown, "Red" in shown) == (True, True, False)
    assert "The sections are A and B" in command("league", "show", "L", "--section", "C", status=2)
