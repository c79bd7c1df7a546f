"""`arena similar LEAGUE` looks at all that was ever handed in."""

from datetime import datetime, timezone
from pathlib import Path
from random import Random

import pytest

import arena
from benchmarks.generated_class import encoded, keen_student, renamed
from tests.arena.commands.pages import command, json_from
from tests.arena.league.conftest import RULES, Term, blackboard, bot, files_with
from tests.conftest import ROOT, UNASKED

PLANNER = (ROOT / "bots" / "planner.py").read_text(encoding="utf-8")
KEEN, OTHER = (keen_student(Random(seed)) for seed in (5, 6))


def found(*words, of="L"):
    return json_from("similar", of, *words, "--code-only")


def test_an_earlier_version_counts_and_says_who_came_first(term):
    term.add(blackboard("zoe", "2026-03-01-10-00-00", KEEN))
    term.add(blackboard("zoe", "2026-03-08-10-00-00", OTHER))
    term.add(blackboard("ada", "2026-03-02-10-00-00", bot(4)))
    term.add(blackboard("ada", "2026-03-05-10-00-00", renamed(KEEN)))
    (pair,) = found()["pairs"]
    assert (pair["bots"], pair["versions"], pair["first"]) == (["ada", "zoe"], [2, 1], "zoe")
    assert "zoe handed it in first" in command("similar", "L", "--code-only").replace("\n  ", "")


def test_first_is_who_had_such_code_first_and_not_whose_closest_version_is_older(term):
    term.add(blackboard("zoe", "2026-03-01-10-00-00", KEEN.partition("def use_flask")[0]))
    term.add(blackboard("ada", "2026-03-05-10-00-00", KEEN))
    term.add(blackboard("zoe", "2026-03-08-10-00-00", KEEN))
    (pair,) = found()["pairs"]
    assert (pair["versions"], pair["first"]) == ([1, 2], "zoe")


def test_first_goes_by_time_whatever_the_order_of_adding(term):
    term.add(blackboard("zoe", "2026-03-08-10-00-00", KEEN + "# Tidied."))
    term.add(blackboard("ada", "2026-03-05-10-00-00", KEEN))
    term.add(blackboard("zoe", "2026-03-01-10-00-00", KEEN))
    assert [pair["first"] for pair in found()["pairs"]] == ["zoe"]


def test_one_who_came_between_anothers_attempts_is_not_called_first(term):
    term.add(
        blackboard("zoe", "2026-03-01-10-00-00", KEEN)
        | blackboard("ada", "2026-03-02-10-00-00", KEEN)
        | blackboard("zoe", "2026-03-03-10-00-00", KEEN + "# Final.")
    )
    arena.run(["download1.zip"], games=1, trusted=True, jobs=1, out="run")
    assert [pair["first"] for of in ("L", "run") for pair in found(of=of)["pairs"]] == [None, None]


def test_a_leagues_run_calls_nobody_first_before_one_with_earlier_versions(term):
    term.add(blackboard("zoe", "2026-03-01-10-00-00", KEEN))
    term.add(blackboard("ada", "2026-03-02-10-00-00", KEEN))
    term.add(blackboard("zoe", "2026-03-03-10-00-00", KEEN + "# Final."))
    term.run("week")
    result = found(of="L/runs/week")
    assert [pair["first"] for pair in result["pairs"]] == [None]
    assert "name the league" in result["notes"][-1]


def test_a_members_own_versions_are_no_pair_and_undated_ones_have_no_first(term):
    term.add({"ada.py": KEEN, "bob.py": bot(4)})
    term.add({"ada.py": KEEN + "\nMORE = 1", "bob.py": bot(5)})
    assert not found()["pairs"]
    term.add({"ada.py": KEEN + "\nMORE = 2", "bob.py": KEEN})
    assert [pair["first"] for pair in found()["pairs"]] == [None]


@pytest.mark.slow
def test_nobody_is_called_first_by_play_alone_since_older_versions_are_not_played(term):
    term.add(blackboard("zoe", "2026-03-01-10-00-00", PLANNER))
    term.add(blackboard("ada", "2026-03-02-10-00-00", encoded(PLANNER)))
    term.add(blackboard("zoe", "2026-03-03-10-00-00", PLANNER + "# A comment."))
    pairs = json_from("similar", "L", *UNASKED)["pairs"]
    assert [pair["first"] for pair in pairs if pair["bots"] == ["ada", "zoe"]] == [None]


def test_an_upload_that_does_not_load_counts(term):
    term.add({"ada.py": KEEN, "bob.py": bot(4)})
    term.upload("bob", KEEN + "\n(", datetime(2100, 1, 1, tzinfo=timezone.utc), loads=False)
    (pair,) = found()["pairs"]
    assert (pair["versions"], pair["first"]) == ([1, 2], "ada")


def test_the_starter_of_an_earlier_week_is_nobodys(term):
    Path("L/old.py").write_text(KEEN)
    term.league.contest_file.write_text(RULES + "starter = 'old.py'")
    term.add({"ada.py": KEEN + "\nA = 1", "bob.py": KEEN + "\nB = 2"})
    term.league.contest_file.write_text(RULES)
    assert found()["pairs"]
    term.league.contest_file.write_text(RULES + "starter = 'old.py'")
    term.run()
    term.league.contest_file.write_text(RULES)
    assert not found()["pairs"]


def test_one_who_joins_a_team_is_not_listed_with_it(desk):
    term = Term("Name,Team\nAda Aa,\nBob Bb,\nCy Cc,\n", "Team")
    term.add({"Ada Aa.py": KEEN, "Cy Cc.py": bot(4)})
    term.read("Name,Team\nAda Aa,Red\nBob Bb,Red\nCy Cc,\n", "--teams", "Team")
    term.upload("Red", KEEN + "\nMORE = 1")
    assert not found()["pairs"]


def test_forgetting_a_student_erases_their_code_that_a_run_could_not_load(term):
    Path("there").touch()
    needs_a_file = f"open({str(Path('there').resolve())!r})  # zanzibar\n{KEEN}"
    term.add({"ada.py": KEEN, "bob.py": needs_a_file, "cy.py": bot(4)})
    Path("there").unlink()
    term.run("week")
    (run,) = Path("L/runs").iterdir()
    assert [bot.name for bot in arena.standings(run).skipped] == ["bob"]
    assert found(of=run)["groups"] == [["ada", "bob"]]
    command("league", "forget", "L", "bob", "--yes")
    assert not files_with("zanzibar")
