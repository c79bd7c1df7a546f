import json
import shlex
import zipfile

import pytest
from click.testing import CliRunner

import arena
from arena.cli import main
from arena.errors import UsageError
from arena.options import LEAST_SECRET_SEED
from arena.ratings.scoreboard import Scoreboard
from arena.store.reader import StoredRun
from arena.store.writer import RunWriter
from arena.tournament import executor, field, schedule
from tests.conftest import UNASKED
from tests.test_docs import follow

pytestmark = pytest.mark.slow

CONTEST = """
players = 2
against = ["house"]
bots = ["gambler"]
[grades]
plays = 50
beats = { random = 70, house = 100 }
"""
SAFE = "def should_draw(view): return view.me.explosion_chance == 0"
DICEY = "import random\ndef should_draw(view): return view.me.explosion_chance < random.random()/3"
DIES = "import os\ndef should_draw(view): os._exit(1)"


def download(students):
    with zipfile.ZipFile("submissions.zip", "w") as archive:
        for who, source in students.items():
            archive.writestr(f"{who}_assignsubmission_file/bot.py", source)
    return "submissions.zip"


def grade(*words, status=0):
    words = ["grade", "--contest", "contest.toml", "--format", "json", "-j", 1, *words]
    words += () if "--trusted" in words else UNASKED
    result = CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == status, result.stderr
    return result.stderr if status else json.loads(result.stdout)


def test_everyone_has_a_row_and_no_grade_depends_on_a_classmate(desk, monkeypatch):
    desk.write("contest.toml", CONTEST)
    students = {"Ada_2": DICEY, "Ada_1": DIES, "Bo_3": "def should_draw(:", "house_4": SAFE}
    with monkeypatch.context() as large_class:  # Its run is rounded up to more games.
        large_class.setattr(schedule, "LARGEST_WHOLE_FIELD", 2)
        whole = grade(download(students), "--games", 10, "--out", "class")
    rows = {row["id"]: row for row in whole["grades"]}
    assert {id: row["grade"] for id, row in rows.items() if id != "2"} == {"1": 0, "3": 0, "4": 70}
    assert "forfeited 10 of 10 games" in rows["1"]["reason"]
    assert "line 1" in rows["3"]["reason"]
    assert rows["4"]["beat"] == ["random"]
    assert whole["against"] == ["house"]

    again = ["--games", 10, "--seed", whole["seed"]]
    (alone,) = grade(desk.write("ada.py", DICEY), *again)["grades"]
    assert (alone["gaps"], alone["grade"]) == (rows["2"]["gaps"], rows["2"]["grade"])


def class_of(size):
    risks = {f"Student {n}_{n}": f"{DICEY} + {n % 5 / 20}" for n in range(1, size + 1)}
    return download(risks)


def test_a_class_too_large_for_a_tournament_gets_the_grades_of_a_class_of_five(desk, monkeypatch):
    def earned(grading):  # Only the notes, on equal code, speak of classmates.
        return {row["id"]: row | {"notes": []} for row in grading["grades"]}

    desk.write("contest.toml", CONTEST)
    seed = LEAST_SECRET_SEED  # Such a seed also shuffles the class.
    few = earned(grade(class_of(5), "--games", 10, "--seed", seed, "--trusted"))
    monkeypatch.setattr(field, "MOST_BOTS", 8)
    monkeypatch.setattr(schedule, "LARGEST_WHOLE_FIELD", 8)
    with pytest.raises(UsageError, match="8 bots at most, not 12"):
        arena.run(class_of(12), trusted=True)
    grade(class_of(12), "--games", 4, "--seed", seed, "--trusted", "--out", "large")
    many = earned(grade("large", "--games", 10, "--trusted"))
    assert len(many) == 12
    assert {id: many[id] for id in few} == few
    desk.arena("verify", "large")


def test_a_grading_that_stops_between_two_savings_of_its_scoreboard_goes_on(desk, monkeypatch):
    desk.write("contest.toml", CONTEST)
    words = [class_of(5), "--games", 4, "--seed", 1, "--trusted"]
    whole = grade(*words, "--out", "whole")
    bots, append = 5 + 2 + 1, RunWriter.append  # With the rungs and the opponent.

    def append_until_stopped(writer, games, **meta):
        if games and games[0].number > 2 * bots + 3:
            raise KeyboardInterrupt
        append(writer, games, **meta)

    with monkeypatch.context() as stopping:
        stopping.setattr(executor, "REPORT_EVERY", -1)  # Each game is stored by itself.
        stopping.setattr(RunWriter, "append", append_until_stopped)
        grade(*words, "--out", "cut", status=130)
    with StoredRun("cut") as run:
        assert run.meta["scoreboard"]["games"] == 2 * bots
        assert Scoreboard.of(run).games == run.total_games == 2 * bots + 3
    desk.arena("verify", "cut")
    assert grade("cut", "--trusted")["grades"] == whole["grades"]
    assert arena.standings("cut").standings == arena.standings("whole").standings


def test_a_kept_run_is_read_again_extended_and_verified(desk):
    desk.write("contest.toml", CONTEST)
    bot = desk.write("ada.py", DICEY)
    first = grade(bot, "--games", 1, "--seed", 1, "--out", "kept")
    assert first["games"] == 2
    assert grade("kept") == first
    more = grade(*shlex.split(first["play_more"])[2:])
    assert more["games"] == 8
    assert grade("kept") == more
    assert grade("kept/entries", "--games", 8, "--seed", 1)["grades"] == more["grades"]
    assert desk.arena("verify", "kept").stdout.startswith("Verified")
    assert "--seed cannot change it" in grade("kept", "--seed", 2, status=2)


def test_a_class_in_which_no_bot_plays_is_graded_with_a_fresh_seed(desk):
    desk.write("contest.toml", CONTEST)
    first, second = (grade(desk.write("ada.py", "import no_such_thing\n" + SAFE)) for _ in "12")
    assert [row["grade"] for row in first["grades"]] == [0]
    assert first["seed"] != second["seed"]


def test_a_broken_rung_gives_no_grades(desk):
    desk.write("contest.toml", CONTEST.replace("random", repr(desk.write("rung.py", DIES))))
    assert "No grade would be fair" in grade(desk.write("ada.py", SAFE), "--games", 2, status=1)


def test_the_commands_in_the_docs_fill_a_gradebook(desk):
    download({"김민준_45": SAFE, "Bo_46": "def should_draw(:"})
    sheet = "Identifier,Full name,Grade\nParticipant 45,김민준,{}\nParticipant 46,Bo,{}\n"
    desk.write("gradebook.csv", sheet.format("", ""))
    follow(desk, "docs/grades.md", games=4)
    assert (desk.folder / "upload.csv").read_text(encoding="utf-8") == sheet.format(50, 0)


def test_a_tournaments_students_are_graded_without_its_reference_bots(desk):
    desk.write("week.toml", f'bots = ["gambler", "{desk.write("base.py", SAFE)}"]')
    desk.run(
        download({"Ada_1": SAFE, "Bo_2": "def should_draw(:"}), "--contest", "week.toml", *UNASKED
    )
    desk.write("contest.toml", 'forbid = ["random"]' + CONTEST)
    assert [row["name"] for row in grade("run", "--games", 2)["grades"]] == ["Ada", "Bo"]


def test_a_leagues_members_are_graded_with_those_who_never_handed_in(desk):
    desk.write("contest.toml", CONTEST)
    sheet = 'Student,ID,Bots (7)\n"Doe, Jane",1234,{}\n"Roe, Rich",2345,{}\n'
    desk.write("class.csv", sheet.format("", ""))
    desk.write("week/doejane_1234_98765_bot.py", SAFE)
    desk.arena("league", "new", "term", "--contest", "contest.toml", "--roster", "class.csv")
    desk.arena("league", "add", "term", "week", *UNASKED)
    rows = grade("term", "--games", 8, "--gradebook", "class.csv")["grades"]
    assert [(row["id"], row["grade"]) for row in rows] == [("1234", 70), ("2345", 0)]
    assert (desk.folder / "class-graded.csv").read_text() == sheet.format(70, 0)

    edited = desk.write("class-graded.csv", sheet.format(70, 35))
    grade("term", "--games", 8, "--gradebook", "class.csv")
    assert (desk.folder / edited).read_text() == sheet.format(70, 35)
    assert (desk.folder / "class-graded-2.csv").read_text() == sheet.format(70, 0)
