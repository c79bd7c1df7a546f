"""What a league's feedback tells each kind of student."""

import re
from datetime import datetime, timezone
from pathlib import Path

import pytest

from arena.commands.feedback.next_steps import HAND_IN, explain
from arena.records.reasons import Reason, ReasonKind
from arena.store.reader import StoredRun
from tests.arena.commands.pages import all_text, command, data_of
from tests.arena.league.conftest import BROKEN, Term, blackboard, bot, files_with, moodle

NAMES = ("Fine", "Crash", "Syntax", "Import", "Typo", "Paper", "Absent", "Tardy", "Gone", "Kept")
ROSTER = (
    "Name,Username,Team\n"
    + "".join(f"{name} Smith,{name.lower()}1,\n" for name in (*NAMES, "Idle"))
    + "".join(f"{name} Jones,{name.lower()}1,Team Red\n" for name in ("Tina", "Tom", "Ted"))
)
SYNTAX_ERROR = "def should_draw(view)\n"


def download(day, **bots):
    time = f"2020-03-{day:02}-10-00-00"
    files = (blackboard(f"{who}1", time, source) for who, source in bots.items())
    return {path: source for file in files for path, source in file.items()}


def pages_of(run):
    command("feedback", run, "-o", "pages", "--games", 0, "-j", 1)
    pages = Path("pages").iterdir()
    return {page.stem.split()[0]: page.read_text(encoding="utf-8") for page in pages}


def advice_on(page):
    """The heading and all the steps, or "" if the page has no explanation."""
    if not (explanation := data_of(page).get("explanation")):
        return ""
    steps = (f"{step['text']} {step['command']}" for step in explanation["steps"])
    return " ".join([explanation["heading"], *steps])


@pytest.fixture
def term(desk):
    term = Term(ROSTER, "Team")
    term.set("2020-03-10T23:59:00Z")
    term.add(download(1, fine=bot(4), kept=bot(3), idle=bot(2), gone=bot(1), tina=bot(0)))
    term.run("week-1")
    second = download(
        8,
        fine=bot(5),
        crash="def should_draw(view): return 1 / 0",
        syntax=SYNTAX_ERROR,
        typo="def shuold_draw(view): pass",
        kept=SYNTAX_ERROR,
        tom=bot(6),
        **{"import": BROKEN},
    )
    second["Quacks_paper1_attempt_2020-03-08-10-00-00_bot.pdf"] = ""
    term.add(second | download(20, tardy=bot(4)))
    command("league", "remove", "L", "gone1", "--why", "copied Tina Jones and Fine Smith")
    command("league", "remove", "L", "ted1", "--why", "left it to Tom Jones")
    return term


@pytest.mark.slow
@pytest.mark.parametrize("run", ["L/runs/week-2", "midterm"])
def test_each_student_is_told_their_own_next_step(term, run):
    term.grade("--out", run) if run == "midterm" else term.run("week-2")
    pages = pages_of(run)
    expected = {
        "Crash": "has faults .*arena check.*Hand in",
        "Syntax": "Your bot does not start .*arena check.*Hand in",
        "Import": "imports something .*one zip.*Hand in",
        "Typo": "could not read a bot .*arena check",
        "Paper": "could not read a bot .*Hand in",
        "Absent": "no bot from you Hand in",
        "Tardy": "came too late Ask your teacher",
        "Gone": "removed .*Talk to your teacher",
        "Ted": "removed .*Talk to your teacher",
        "Kept": "Your new bot does not start .*arena check",
        "Idle": "no new bot from you Hand in",
    }
    advice = {name: advice_on(page) for name, page in pages.items()}
    assert {name for name in advice if not advice[name]} == {"Fine", "Tina", "Tom"}
    for name, pattern in expected.items():
        assert re.search(pattern, advice[name]), name
        assert ("arena check" in advice[name]) == ("arena check" in pattern or name == "Paper")
    kept = data_of(pages["Kept"])
    assert kept["explanation"]["older_version"] == 1
    assert "line 1: SyntaxError" in kept["explanation"]["details"]
    assert kept["bots"][kept["own"]]["notes"] == []
    # 20 March at 10:00 is in the tenth day after the end of 10 March.
    assert "10 days late" in data_of(pages["Tardy"])["explanation"]["details"]
    for page in pages.values():
        assert data_of(page)["occasion"]["names"] == [Path(run).name, "League L"]
    assert "copied … and …" in all_text(pages["Gone"])
    for reader, page in pages.items():
        others = pages.keys() - {reader}
        assert not [name for name in others if re.search(f"{name} (Smith|Jones)", all_text(page))]


@pytest.mark.slow
def test_after_an_extension_a_kept_grading_no_longer_says_too_late(term):
    term.grade("--out", "midterm")
    command("league", "extend", "L", "tardy1", "--until", "2020-03-21", "--why", "ill")
    data = data_of(pages_of("midterm")["Tardy"])
    assert "explanation" not in data
    assert "not decided yet" in data["grade"]["reason"]


@pytest.mark.slow
def test_a_page_says_when_its_run_began_and_whether_it_is_finished(term):
    before = datetime.now(timezone.utc).replace(microsecond=0)
    total = term.run("week-2").total_games
    with StoredRun(Path("L/runs/week-2")) as run:
        assert before <= run.started <= datetime.now(timezone.utc)
        day = run.started.date()
    occasion = data_of(pages_of("L/runs/week-2")["Absent"])["occasion"]
    assert datetime.strptime(f"{occasion['date']} +0000", "%d %B %Y %z").date() == day
    assert (occasion["games"], occasion["planned_games"]) == (total, total)


@pytest.mark.slow
def test_forgetting_reaches_the_reason_for_a_classmates_kept_bot(desk):
    term = Term()
    term.add(moodle({"Ada Ames_11": bot(1), "Bo Berg_12": bot(2)}))
    term.add(moodle({"Ada Ames_21": bot(1), "Bo Berg_22": "raise OSError('Ada A' + 'mes')"}))
    term.run("one")
    assert "OSError: Ada Ames" in term.bots["Bo Berg"].hand_in.in_league.kept_because.details
    command("league", "forget", "L", "Ada Ames", "--yes")
    assert files_with("Ada Ames") == []
    with StoredRun(Path("L/runs/one")) as run:
        reason = run.entries[run.names.index("Bo Berg")].hand_in.in_league.kept_because
    assert (reason.kind, reason.version) == (ReasonKind.BROKEN, 2)
    assert "OSError: forgotten" in reason.details


@pytest.mark.slow
def test_only_a_bot_that_fails_to_load_is_said_not_to_load(desk):
    term = Term()
    term.add(moodle(dict.fromkeys(("Ada Ames_11", "Bo Berg_12", "Cy Cole_13"), bot(1))))
    work = moodle({"Ada Ames_21": SYNTAX_ERROR, "Bo Berg_22": "def shuold_draw(view): pass"})
    for path, source in (work | {"Cy Cole_23_assignsubmission_file/bot.pdf": ""}).items():
        desk.write(f"week-2/{path}", source)
    added = command("league", "add", "L", "week-2", "--trusted", "-j", 1)
    for said in (added, command("league", "show", "L")):
        lines = said.splitlines()
        assert [line[:3] for line in lines if "does not load" in line] == ["Ada"]
        assert [line[:2] for line in lines if "cannot be read as a bot" in line] == ["Bo", "Cy"]


def test_every_kind_of_reason_has_a_heading_of_its_own_and_a_step():
    explanations = [explain(Reason(kind), HAND_IN) for kind in ReasonKind]
    assert len({explanation.heading for explanation in explanations}) == len(ReasonKind)
    assert all(explanation.steps for explanation in explanations)
