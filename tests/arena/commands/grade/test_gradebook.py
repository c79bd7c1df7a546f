import pytest

from arena import UsageError
from arena.commands.grade.gradebook import Gradebook
from arena.commands.grade.result import Grade, Grading, Scale
from arena.entries.entry import Entry, Skipped
from arena.records.hand_in import HandIn

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),Bot Contest (4711),Current Score
    Points Possible,,,,,10.00,100.00,(read only)
"Doe, Jane",1234.0,007,jdoe,A,9.50,{},95
"Roe, Rich",2345,008,rroe,A,,EX,
"""
MOODLE = """Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments
Participant 12,Sam Stranger,No submission,,100.00,
Participant 45,Sean O'Brien,Submitted,{},100.00,"Good, so far"
Participant 46,Jane Doe,Submitted,{},100.00,
Participant 47,Jane Doe,Submitted,{},100.00,
"""


def fill(tmp_path, text, students, column=None, encoding="utf-8"):
    file = tmp_path / "book.csv"
    file.write_bytes(text.encode(encoding))
    rows = [Grade(one.name, one.hand_in.id, grade, [], False, "") for one, grade in students]
    book = Gradebook(file, column)
    grading, _ = book.fill(Grading(rows, Scale(100, {}), 1, 4, [], None), [s for s, _ in students])
    return book.to_bytes().decode(encoding), grading


def test_canvas_is_matched_by_id_and_both_sides_of_a_miss_are_named(tmp_path):
    students = [
        (Entry("doejane", hand_in=HandIn("1234", site="Canvas")), 72.5),
        (Entry("poe", hand_in=HandIn("9")), 50),
    ]
    text, grading = fill(tmp_path, CANVAS.format(""), students, "bot contest \uff084711\uff09")
    assert text == CANVAS.format("72.5")
    assert (grading.grades[-1].name, grading.grades[-1].id) == ("Roe, Rich", "2345")
    lost, absent = grading.warnings
    assert "poe (9)" in lost
    assert "Roe, Rich (2345)" in absent


@pytest.mark.parametrize(
    "students",
    [
        [(Entry("a", hand_in=HandIn("1234")), 70), (Entry("b", hand_in=HandIn("1234")), 50)],
        [(Entry("Jane Doe", hand_in=HandIn("1234", site="Moodle")), 70)],
    ],
)
def test_a_doubtful_match_is_not_filled(tmp_path, students):
    assert fill(tmp_path, CANVAS.format(""), students, "Bot Contest")[0] == CANVAS.format("")


def test_moodle_needs_the_number_and_the_name(tmp_path):
    folder = "Team Blue-Jane Doe_47_assignsubmission_file"
    students = [
        (Entry("Team Red", hand_in=HandIn("12")), 100),
        (Entry("Sean OBrien", hand_in=HandIn("45")), 70),
        (Skipped("Jane Doe-46", "No file.", hand_in=HandIn("46")), 0),
        (Entry("Team Blue", hand_in=HandIn("47 48", download_names=(folder,))), 85),
    ]
    text, grading = fill(tmp_path, MOODLE.format("", "50.00", ""), students)
    assert text == MOODLE.format(70, 0, 85)
    assert "Team Red (12)" in grading.warnings[0]


def test_a_worksheet_in_another_language_keeps_its_form(tmp_path):
    sheet = (
        "Kurs 3;;;;\r\nID;Vollständiger Name;Status;Bewertung;Bestwertung\r\n"
        "Teilnehmer/in45;Zoë Müller;Abgegeben;{};20,00\r\n"
    )
    students = [(Entry("Zoë Müller", hand_in=HandIn("45")), 72.5)]
    text, grading = fill(tmp_path, sheet.format(""), students, encoding="cp1252")
    assert text == sheet.format("72,5")
    assert "out of 20,00" in grading.warnings[0]


@pytest.mark.parametrize(
    ("text", "column", "says"),
    [
        (CANVAS, None, r"--column .* Quiz \(1\) and Bot Contest \(4711\)"),
        (CANVAS, "Bot Contst (4711)", "Did you mean Bot Contest"),
        (CANVAS, "ID", "who is who"),
        ("First name,Surname,ID number,Email\nJane,Doe,7,", None, "grading worksheet"),
        ("", None, "grading worksheet"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_named(tmp_path, text, column, says):
    with pytest.raises(UsageError, match=says) as error:
        fill(tmp_path, text, [], column)
    assert "book.csv" in str(error.value)


def test_a_student_with_last_weeks_moodle_number_is_not_also_given_zero(tmp_path):
    blank = MOODLE.format("", "", "")
    text, grading = fill(
        tmp_path, blank, [(Entry("Sean O'Brien", hand_in=HandIn("5", site="Moodle")), 70)]
    )
    assert text == blank
    assert [row.grade for row in grading.grades if row.name == "Sean O'Brien"] == [70]
    by_hand, renumbered, absent = grading.warnings
    assert "70 for Sean O'Brien (5)" in by_hand
    assert "Sean O'Brien (45)" in renumbered
    assert "Sean" not in absent


def test_a_namesake_with_another_canvas_id_keeps_a_row(tmp_path):
    students = [(Entry("Rich Roe", hand_in=HandIn("9", site="Canvas")), 70)]
    _, grading = fill(tmp_path, CANVAS.format(""), students, "Bot Contest")
    assert {row.id: row.grade for row in grading.grades} == {"9": 70, "1234": 0, "2345": 0}


def test_a_hyphen_may_be_a_space(tmp_path):
    sheet = "Identifier,Full name,Grade\nParticipant 5,Doe Mary-Jane,{}\n"
    students = [(Entry("Mary Jane Doe", hand_in=HandIn("5", "Moodle")), 70)]
    assert fill(tmp_path, sheet.format(""), students)[0] == sheet.format(70)
