import pytest

from arena.classroom import decisions
from arena.errors import UsageError
from tests.arena.commands.pages import command
from tests.arena.league.conftest import BROKEN, Term, blackboard, bot, moodle, write_zip

WEEK_1 = moodle(
    {"Ada Ames_1": bot(1), "Bo Berg_2": bot(2), "Cy Cole_3": bot(3), "Di Dorn_4": bot(4)}
)
WEEK_2 = moodle({"Ada Ames_2": bot(1), "Bo Berg_1": bot(5), "Cy Cole_4": BROKEN})


def test_a_second_week_keeps_what_is_missing_or_broken_and_says_so(term):
    term.add(WEEK_1)
    assert term.add(WEEK_2) == {
        "Ada Ames": ("unchanged", 1),
        "Bo Berg": ("new", 2),
        "Cy Cole": ("rejected", 1),
        "Di Dorn": ("missing", 1),
    }
    bots = term.bots
    assert [one.files["bot.py"].decode() for one in bots.values()] == [*map(bot, (1, 5, 3, 4))]
    assert bots["Ada Ames"].notes == ()
    assert "version 2 does not load" in bots["Cy Cole"].notes[0]
    assert "kept last week's bot" in bots["Di Dorn"].notes[0]
    assert bots["Ada Ames"].hand_in.download_names == ("Ada Ames_2_assignsubmission_file",)
    assert bots["Di Dorn"].hand_in.download_names == (), "4 is now Cy's number"


@pytest.mark.slow
def test_a_download_that_is_added_again_changes_nothing(term):
    term.add(WEEK_1)
    term.add(WEEK_2)
    before = term.members, term.bots
    for download in (WEEK_1, WEEK_2):
        term.add(download)
        assert (term.members, term.bots) == before


@pytest.mark.slow
def test_an_earlier_bot_may_be_handed_in_for_a_new_assignment(term):
    term.add(WEEK_1)
    term.add(WEEK_2)
    added = term.add(moodle({"Bo Berg_7": bot(2), "Cy Cole_8": bot(3)}))
    assert (added["Bo Berg"], added["Cy Cole"]) == (("new", 3), ("unchanged", 1))
    assert term.members["Cy Cole"].status == "ready"


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ("ada_11_5000_bot.py", "ada_11_6000_bot.py"),
        ("Q_ada_attempt_2026-03-01-14-05-09_bot.py", "Q_ada_attempt_2026-03-08-09-00-00_bot.py"),
    ],
)
@pytest.mark.slow
def test_an_older_download_does_not_displace_a_newer_bot(term, older, newer):
    term.add({newer: bot(2)})
    assert list(term.add({older: bot(1)}).values()) == [("older", 1)]


def test_an_earlier_moodle_week_is_a_doubt_and_leaves_the_numbers_alone(term):
    term.add(moodle({"Ada Ames_21": bot(2), "Bo Berg_22": bot(5)}))
    week_1 = moodle({"Ada Ames_11": bot(1), "Bo Berg_12": bot(5), "Cy Cole_13": bot(3)})
    assert term.add(week_1) == {
        "Ada Ames": ("refused", 1),
        "Bo Berg": ("unchanged", 1),
        "Cy Cole": ("new", 1),
    }
    folders = [entry.hand_in.download_names for entry in term.bots.values()]
    assert folders == [
        ("Ada Ames_21_assignsubmission_file",),
        ("Bo Berg_22_assignsubmission_file",),
        (),
    ]
    assert "--newest" in command("league", "add", "L", "download2.zip", "--trusted", status=1)
    assert term.add(week_1, ask_if_newest=lambda _: True)["Ada Ames"] == ("new", 2)


@pytest.mark.parametrize("path", ["Ada_1_assignsubmission_file/bot.py", "Ada/bot.py"])
@pytest.mark.parametrize("how", [{"newest": True}, {"only": "Ada", "who": "Ada"}])
def test_going_back_to_earlier_code_is_asked_about_and_then_counts(term, path, how):
    def week(limit):
        return {path: bot(limit), path.replace("Ada", "Bo").replace("1", "2"): bot(9)}

    term.add(week(1))
    term.add(week(2))
    assert term.add(week(1)) == {"Ada": ("refused", 2), "Bo": ("unchanged", 1)}
    assert term.add(week(1), **how)["Ada"] == ("new", 3)


@pytest.mark.parametrize(
    ("download", "result"),
    [
        (blackboard("ada", "2020-03-01-14-05-09", bot(1)), "older"),
        ({"ada_11_5000_bot.py": bot(1)}, "refused"),
    ],
)
def test_a_download_does_not_displace_an_upload_unless_it_is_known_to_be_newer(
    desk, download, result
):
    term = Term("Name\nada\n")
    term.upload("ada", bot(2))
    assert term.add(download) == {"ada": (result, 1)}


def test_a_student_who_moves_takes_no_bot_along(desk):
    roster = (
        'Student,ID,SIS User ID,Team\n"Doe, Jane",1234,,{}\n'
        '"Poe, Al",7,,Team Red\n"Roe, Rich",8,,Team Blue\n'
    )
    term = Term(roster.format("Team Red"), "Team")
    under_her_name = {"doejane_1234_98765_bot.py": bot(1)}
    term.add(under_her_name)
    term.read(roster.format("Team Blue"))
    assert term.add(under_her_name) == {"Team Blue": ("refused", 0)}
    assert term.add({"teamblue_1234_99766_bot.py": bot(2)})["Team Blue"] == ("new", 1)
    assert term.bots["Team Red"].files["bot.py"].decode() == bot(1)


def test_a_login_does_not_become_the_teams_name(desk):
    term = Term("Name,Username,Team\nSam Lee,sl,Cats\n", "Team")
    for week in (1, 2):
        added = term.add(blackboard("sl", f"2026-03-0{week}-10-00-00", bot(week)))
        assert added == {"Cats": ("new", week)}


def test_those_who_hand_in_together_on_gradescope_are_a_team(term):
    def export(number, *people):
        rows = "".join(f"{name},{id},{number}\n" for name, id in people)
        metadata = {"submission_metadata.csv": f"Name,SID,Submission ID\n{rows}"}
        return metadata | {f"submission_{number}/bot.py": bot(number)}

    term.add(export(1, ("Ada Ames", 1), ("Bo Berg", 2)))
    assert term.add(export(2, ("Bo Berg", 2), ("Ada Ames", 1))) == {
        "Ada Ames & Bo Berg": ("new", 2)
    }
    assert term.add(export(3, ("Ada Ames", 1), ("Cy Cole", 3))) == {
        "Ada Ames & Cy Cole": ("refused", 0)
    }
    assert term.members["Ada Ames & Bo Berg"].team == ["Ada Ames", "Bo Berg"]


@pytest.mark.slow
def test_a_shells_star_and_canvas_test_student_add_nobody(term, desk):
    week = write_zip(
        "week.zip", {"ada_11_5000_bot.py": bot(1), "studenttest_9_98767_bot.py": bot(2)}
    )
    command("run", week, "--games", 2, "--trusted", "-j", 1, "--out", "results/friday")
    everything = [week, "L", "contest.toml", "results", "results/friday"]
    said = command("league", "add", "L", *everything, "--trusted")
    assert "contest.toml, results and results/friday" in said
    assert "test student" in said
    assert list(term.members) == ["ada"]
    assert "name results/friday/entries" in command(
        "league", "add", "L", "results/friday", status=2
    ).replace("\\", "/")
    term.set()
    assert list(term.grade(*everything[2:], bots=week)) == ["ada"]


def test_a_corrected_file_does_not_bring_back_an_old_moodle_number(term, desk):
    term.add(WEEK_1)
    term.add(WEEK_2)
    term.add(desk.write("fixed.py", bot(9)), who="Di Dorn")
    assert term.members["Di Dorn"].status == "ready"
    assert term.bots["Di Dorn"].hand_in.download_names == ()


def test_a_second_section_does_not_make_the_first_missing(term):
    term.add(WEEK_1)
    assert set(term.add(moodle({"Ed Eng_5": bot(5), "Flo Fay_6": bot(6)}))) == {"Ed Eng", "Flo Fay"}


@pytest.mark.slow
def test_a_corrected_file_replaces_the_bot_and_keeps_the_id(term, desk):
    term.add({"ada_LATE_11_5000_bot.py": bot(1), "bo_12_5001_bot.py": bot(2)})
    assert term.bots["ada"].hand_in.late
    desk.write("bot.py", bot(3))
    assert term.add("bot.py") == {"bot": ("refused", 0)}
    assert term.add("bot.py", who="11") == {"ada": ("new", 2)}
    assert [(one.name, one.hand_in.id) for one in term.bots.values()] == [
        ("ada", "11"),
        ("bo", "12"),
    ]
    with pytest.raises(UsageError, match="no member 13"):
        term.add("bot.py", who="13")


@pytest.mark.slow
def test_a_doubt_is_refused_or_asked_about_and_the_others_go_in(term):
    term.add(moodle({"Al Lee_1": bot(1), "Al Lee_2": bot(2), "Bo Berg_3": bot(3)}))
    week_2 = moodle({"Al Lee_7": bot(4), "Bo Berg_8": bot(5)})
    assert term.add(week_2) == {"Al Lee": ("refused", 0), "Bo Berg": ("new", 2)}
    assert term.add(week_2, ask=lambda _, doubt: doubt.candidates[1])["Al Lee-2"] == ("new", 2)
    assert term.add(week_2)["Al Lee-2"] == ("unchanged", 2)


def test_everyone_on_the_roster_is_a_bot_or_has_a_reason(desk):
    term = Term('name,id\n"Ames, Ada",11\nBo Berg,12\nCy Cole,13\nDi Dorn,14\n')
    term.add(
        {
            "amesada_11_5000_bot.py": bot(1),
            "bergbo_12_5001_bot.py": BROKEN,
            "colecy_13_5002_bot.py": bot(2),
        }
    )
    decisions.remove(term.league, term.league.find("13"), "copied")
    ada, bo, cy, di = term.bots.values()
    assert (ada.name, ada.hand_in.id, ada.main) == ("Ames, Ada", "11", "bot.py")
    assert "no_such_package" in bo.reason
    assert cy.reason == "Removed from the league: copied"
    assert (di.id, di.reason) == ("14", "Never handed in a bot.")


@pytest.mark.slow
def test_a_runs_entries_bring_the_members_but_not_the_reference_bots(term):
    term.add(moodle({"Ada Ames_1": bot(1), "Bo Berg_2": bot(2)}))
    term.run("one")
    assert term.add("L/runs/one/entries") == {
        "Ada Ames": ("unchanged", 1),
        "Bo Berg": ("unchanged", 1),
    }
