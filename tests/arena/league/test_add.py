import pytest

from arena.errors import UsageError
from tests.arena.league.conftest import BROKEN, Term, bot, moodle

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
        {"amesada_11_5000_bot.py": bot(1), "b_12_5001_bot.py": BROKEN, "c_13_5002_bot.py": bot(2)}
    )
    term.league.remove(term.league.member("13"), "copied")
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
