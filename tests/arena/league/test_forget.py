from pathlib import Path

import pytest

from tests.arena.commands.pages import command
from tests.arena.league.conftest import Term, bot, files_of, files_with

pytestmark = pytest.mark.slow

CLASS = """Student,ID,SIS User ID,SIS Login ID,Team
"Doe, Jane",770011,S880011,jdoe@example.edu,
"Doe, Mary Jane",770022,S880022,mdoe@example.edu,
"Roe, Rich",770033,S880033,rroe@example.edu,Team Red
"Poe, Al",770044,S880044,apoe@example.edu,Team Red
"""
HERS = """def should_draw(view):
    print('her_words')
    return 1 / (view.round - 9) < -0.2  # her_code
"""


@pytest.fixture
def term(desk):
    term = Term(CLASS, "Team")
    term.set()
    term.add({"doejane_770011_5000_bot.py": bot(1), "doemaryjane_770022_5001_bot.py": bot(1)})
    term.run("one")
    gossip = "print('I sit by Ja' + 'ne Doe, 77' + '0011')\n"  # Her name is not in the code.
    term.add(
        {
            "doejane_770011_6000_bot.py": HERS,
            "doemaryjane_770022_6001_bot.py": gossip + bot(2),
            "teamred_770033_6002_bot.py": "# By Rich Roe\n" + bot(3),
        }
    )
    term.run("two")
    command("league", "override", "L", "770022", "--grade", 1, "--why", "copied from Jane Doe")
    command("report", "L/runs/two", "--private")
    command("report", "L/runs/two", "--anonymous")
    term.grade("--out", "L/grading")
    term.grade("--out", "outside")
    term.grade("--out", "L/by-roster", "--roster", "roster.csv", bots="download1.zip")
    command("league", "extend", "L", "Team Red", "--until", "2027-01-01", "--why", "Rich is ill")
    desk.write("L/runs/two/answer-key.csv", "question,answer\n")
    return term


def test_a_student_is_erased_and_the_runs_still_hold(term, desk):
    traces = [
        "Doe, Jane",
        "doejane",
        "770011",
        "S880011",
        "jdoe@",
        "her_words",
        "her_code",
        "by Jane Doe",
        "from Jane Doe",
    ]
    assert all(map(files_with, traces))
    before, games = (
        desk.files(),
        desk.games("L/runs/two"),
    )
    assert "--yes" in command("league", "forget", "L", "770011", status=2)
    assert desk.files() == before

    said = command("league", "forget", "L", "770011", "--yes")
    assert str(Path("outside").resolve()) in said
    assert {trace: files_with(trace) for trace in traces} == {trace: [] for trace in traces}
    for run in ("L/runs/one", "L/runs/two", "L/grading"):
        assert "Verified" in command("verify", run, "-j", 1)
        assert "Round 9" in command("replay", run, 1)
        assert "cannot be resumed" in command("resume", run, "--games", 99, "--trusted", status=1)
    assert [game["events"] for game in desk.games("L/runs/two")] == [g["events"] for g in games]
    assert "Doe, Mary Jane" in Path("L/runs/two/report-key.csv").read_text(encoding="utf-8")
    assert "Mary Jane" not in Path("L/runs/two/report.html").read_text(encoding="utf-8")

    assert sorted(term.members) == ["Doe, Mary Jane", "Team Red"]
    assert files_of(term.league, term.league.versions(term.league.member("770022"))[0]) == {
        "bot.py": bot(1).encode()
    }
    for grading in ("L/grading", "outside"):
        assert list(term.grade(bots=grading)) == ["Doe, Mary Jane", "Poe, Al", "Roe, Rich"]
    command("feedback", "L/runs/two", "-o", "pages", "--games", 0)
    assert len(list(Path("pages").iterdir())) == 3
    command("league", "site", "L", "-o", "site")
    term.run("three")


def test_a_teams_code_stays_and_is_named(term):
    said = command("league", "forget", "L", "Rich Roe", "--yes")
    assert str(Path("L/runs/two/entries/Team Red/bot.py")) in said
    assert (files_with("Roe, Rich"), files_with("770033"), files_with("rroe@")) == ([], [], [])
    assert (files_with("Rich is"), Path("L/runs/two/answer-key.csv").exists()) == ([], True)
    assert term.members["Team Red"].team == ["Poe, Al"]
    assert b"Rich Roe" in term.bots["Team Red"].files["bot.py"]
    command("resume", "L/runs/two", "--games", 8, "--trusted", "-j", 1)


def test_a_team_that_is_named_after_its_students_loses_that_name(desk):
    term = Term()
    people = "Name,SID,Submission ID\nAda Ames,770011,1\nBo Berg,770022,1\n"
    term.add({"submission_metadata.csv": people, "submission_1/bot.py": bot(1)})
    term.run("one")
    command("league", "forget", "L", "Ada Ames", "--yes")
    assert (files_with("Ada Ames"), files_with("770011")) == ([], [])
    assert term.members["forgotten-1 & Bo Berg"].placings.ranks.keys() == {"one"}
    assert "Verified" in command("verify", "L/runs/one", "-j", 1)
