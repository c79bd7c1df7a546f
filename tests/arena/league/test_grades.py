"""Each student's grade, from a league or from a roster."""

import shutil
from pathlib import Path

import pytest

from arena.entries.starters import starter
from tests.arena.commands.pages import command, data_of
from tests.arena.league.conftest import GRADES, RULES, Term, bot, moodle, waiting_in, write_zip
from tests.conftest import ROOT

pytestmark = pytest.mark.slow

CLASS = "Name,ID,Team,Section\nAda Ames,1,Red,A\nBo Berg,2,Red,B\nCy Cole,3,Blue,B\nDi Dorn,4,,B\n"
WEEK = moodle({"Red_7": bot(4), "Di Dorn_9": bot(3)})
EARNED = {"Ada Ames": 50, "Bo Berg": 50, "Cy Cole": 0, "Di Dorn": 50}


@pytest.fixture
def term(desk):
    term = Term(CLASS, "Team")
    term.set()
    term.add(WEEK)
    return term


def grades(rows):
    return {name: row["grade"] for name, row in rows.items()}


def page_of(name):
    return data_of(Path(f"pages/{name}.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("from_league", [True, False])
def test_every_student_has_a_row_and_a_page_with_their_teams_grade(term, from_league):
    roster = () if from_league else ("--roster", "roster.csv", "--teams", "Team")
    bots = "L" if from_league else "download1.zip"
    rows = term.grade("--out", "grading", *roster, bots=bots)
    assert grades(rows) == EARNED
    assert [rows["Bo Berg"][key] for key in ("id", "team", "section")] == ["2", "Red", "B"]
    assert term.grade(bots="grading") == rows
    command("feedback", "grading", "-o", "pages", "--games", 0)
    assert {name: int(page_of(name)["grade"]["grade"]) for name in EARNED} == EARNED
    assert list(term.grade("--section", "A", bots="grading")) == ["Ada Ames"]
    assert list(term.grade("--section", "A", "--out", "a", *roster, bots=bots)) == ["Ada Ames"]
    assert list(term.grade(bots="a")) == ["Ada Ames"]


def test_a_students_own_override_comes_before_the_teams_and_reaches_a_kept_grading(term):
    term.grade("--out", "grading")
    command("league", "override", "L", "Ada Ames", "--grade", 20, "--why", "did no work")
    command("league", "override", "L", "Red", "--grade", 45.5, "--why", "on appeal")
    rows = term.grade(bots="grading")
    assert grades(rows) == EARNED | {"Ada Ames": 20, "Bo Berg": 45.5}
    assert (rows["Ada Ames"]["earned"], "did no work" in rows["Ada Ames"]["reason"]) == (50, True)
    assert "Ada Ames: 20: did no work" in command("league", "show", "L", "Red")
    command("feedback", "grading", "-o", "pages", "--games", 0)
    assert "on appeal" in page_of("Bo Berg")["grade"]["reason"]
    assert "did no work" not in str(page_of("Bo Berg"))

    command("league", "override", "L", "Ada Ames", "--clear", "--why", "she did")
    term.add(moodle({"Red_7": bot(2)}))
    assert term.grade()["Ada Ames"]["grade"] == 45.5
    assert "override for Ada Ames and Bo Berg is older than the bot" in term.warnings


def test_a_kept_grading_keeps_its_teams_and_finds_its_league_after_a_move(term, desk):
    term.grade("--out", "grading")
    term.read(CLASS.replace("2,Red", "2,Blue"))
    command("league", "override", "L", "Blue", "--grade", 5, "--why", "tried")
    for name in ("L", "grading"):
        shutil.move(name, desk.folder / "archive" / name)
    desk.write("L/contest.toml", RULES + GRADES)
    assert grades(term.grade(bots="archive/grading")) == EARNED | {"Cy Cole": 5}
    assert "has changed for Bo Berg" in term.warnings
    shutil.rmtree("archive/L")
    assert grades(term.grade(bots="archive/grading")) == EARNED
    assert "was not found" in term.warnings


def test_one_student_is_removed_and_the_team_goes_on(term):
    term.grade("--out", "grading")
    command("league", "remove", "L", "Ada Ames", "--why", "cheated")
    command("league", "override", "L", "Red", "--grade", 45, "--why", "on appeal")
    for bots in ("L", "grading"):
        assert grades(term.grade(bots=bots)) == EARNED | {"Ada Ames": 0, "Bo Berg": 45}


def test_a_name_that_two_have_is_not_enough_to_set_a_grade(term):
    term.read(CLASS + "Di Dorn,5,,B\n")
    override = ("--grade", 45, "--why", "on appeal")
    assert "(5)" in command("league", "override", "L", "Di Dorn", *override, status=2)
    command("league", "override", "L", "4", *override)
    assert grades(term.grade()) == EARNED | {"Di Dorn": 45, "Di Dorn-5": 0}


def test_an_upload_that_waits_is_tried_first(term, monkeypatch):
    monkeypatch.setattr("arena.commands.check.job.GAMES", 4)
    term.upload("Blue", bot(4), loads=None)
    term.upload("Blue", "def should_draw(:", loads=None)
    assert grades(term.grade()) == EARNED | {"Cy Cole": 50}
    assert waiting_in(term.league) == []


def test_a_forbidden_copy_has_no_grade_until_the_teacher_decides(term, desk):
    term.league.contest_file.write_text(f'forbid = ["investor"]\n{RULES}{GRADES}')
    term.add(moodle({"Blue_8": (ROOT / "bots/investor.py").read_text(encoding="utf-8")}))
    sheet = "Identifier,Full name,Grade\nParticipant 1,Cy Cole,{}\n"
    fill = ("--gradebook", desk.write("sheet.csv", sheet.format("")), "-o", "upload.csv")
    row = term.grade("--out", "grading", *fill)["Cy Cole"]
    assert (row["grade"], row["earned"], "league override" in row["reason"]) == (None, 50, True)
    assert Path("upload.csv").read_text() == sheet.format("")
    command("feedback", "grading", "-o", "pages", "--games", 0)
    assert "investor" not in str(page_of("Cy Cole")["grade"])
    command("league", "override", "L", "Blue", "--grade", 10, "--why", "copied")
    term.grade(*fill, bots="grading")
    assert Path("upload.csv").read_text() == sheet.format(10)


def test_a_bot_that_always_raises_and_the_starter_earn_nothing_unless_the_contest_says_so(term):
    bots = {
        "always.py": "def should_draw(view): return 1 / 0",
        "once.py": "def should_draw(view): return view.me.white_total < 4 + 0 / (9 - view.round)",
        "untouched.py": starter(),
    }
    rows = term.grade("--out", "grading", bots=write_zip("class.zip", bots))
    assert grades(rows) == {"always": 0, "once": 50, "untouched": 0}
    assert all("ZeroDivisionError" in rows[name]["reason"] for name in ("always", "once"))
    assert "untouched starter" in rows["untouched"]["reason"]
    term.set(grades="most_faults = 100\nstarter_plays = true")
    assert set(grades(term.grade(bots="grading")).values()) == {50}


def test_a_starter_is_touched_if_its_helper_or_its_data_is(term, desk):
    given = {
        "bot.py": "import plan\ndef should_draw(view): return view.me.white_total < plan.LIMIT",
        "plan.py": "LIMIT = int(open('limit.txt').read())",
        "limit.txt": "3",
    }
    edits = {"same": {}, "helper": {"plan.py": "LIMIT = 4"}, "data": {"limit.txt": "4"}}
    for path, source in given.items():
        desk.write(f"L/given/{path}", source)
        for name, edit in edits.items():
            desk.write(f"class/{name}/{path}", edit.get(path, source))
    term.league.contest_file.write_text(f'starter = "given"\n{RULES}{GRADES}')
    assert grades(term.grade(bots="class")) == {"same": 0, "helper": 50, "data": 50}


def test_nobody_gets_zero_while_a_bot_may_be_theirs(term):
    week = write_zip("typo.zip", moodle({"Red_7": bot(4), "Di Dron_9": bot(3)}))
    rows = term.grade("--roster", "roster.csv", "--teams", "Team", bots=week)
    assert grades(rows) == EARNED | {"Di Dorn": None, "Di Dron": None}

    assert term.add(week)["Di Dron"] == ("refused", 0)
    assert grades(term.grade()) == EARNED | {"Di Dorn": None}
    term.add(week, only="Di Dron", who="Di Dorn")
    assert grades(term.grade()) == EARNED


def test_forgetting_the_teams_gives_no_teammate_zero(term, desk):
    desk.write("canvas.csv", "Student,ID,SIS User ID,Team\nAda Ames,1,,Owls\nBo Berg,2,,Owls\n")
    week = write_zip("week.zip", {"owls_1_5000_bot.py": bot(4)})
    assert set(grades(term.grade("--roster", "canvas.csv", bots=week)).values()) == {None}
    assert "without --teams" in term.warnings


def test_of_a_teams_several_bots_the_newest_counts_if_the_site_says_which(term):
    def earned(bots):
        roster = () if bots == "L" else ("--roster", "roster.csv", "--teams", "Team")
        return term.grade(*roster, bots=bots)["Ada Ames"]["grade"]

    raises = "def should_draw(view): return 1 / 0"
    dated = {"amesada_11_5001_bot.py": raises, "bergbo_12_5000_bot.py": bot(2)}
    undated = moodle({"Ada Ames_21": bot(1), "Bo Berg_22": raises})
    for files, grade in ((dated, 0), (undated, None)):
        term.add(week := write_zip(f"{grade}.zip", files))
        assert earned("L") == earned(week) == grade


def test_no_zero_is_entered_while_a_bot_belongs_to_nobody_in_the_gradebook(term, desk):
    term.add(moodle({"Wizards_8": bot(4)}))
    sheet = "Identifier,Full name,Grade\nParticipant 1,Cy Cole,{}\nParticipant 2,Bo Berg,{}\n"
    fill = ("--gradebook", desk.write("sheet.csv", sheet.format("", "")), "-o", "upload.csv")
    term.grade(*fill)
    assert Path("upload.csv").read_text() == sheet.format("", 50)
    assert "No 0 was entered for Cy Cole" in term.warnings
    command("league", "merge", "L", "Wizards", "Blue")
    term.grade(*fill)
    assert Path("upload.csv").read_text() == sheet.format(50, 50)
