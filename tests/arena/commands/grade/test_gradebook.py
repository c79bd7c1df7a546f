import csv
import io

import pytest

from arena import UsageError
from arena.commands.grade.gradebook import Gradebook
from arena.commands.grade.result import Grade, Grading, Scale
from arena.commands.grade.students import Graded
from arena.entries.entry import Entry, Skipped
from arena.records.hand_in import HandIn
from arena.records.people import Identity, Student

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),Bot Contest (4711),Current Score
    Points Possible,,,,,10.00,100.00,(read only)
"Doe, Jane",1234,007,jdoe,A,9.50,{},95
"Roe, Rich",2345,1234,rroe,A,,{},
"Student, Test",9,,,A,,,
"""
MOODLE = """Identifier,Full name,Group,Grade,Maximum Grade,Grade can be changed,Feedback comments
Participant 12,Sam Stranger,Default group,{},100.00,Yes,
Participant 45,Sean O'Brien,Team Red,{},100.00,Yes,"=Good,
so far"
Participant 46,Jane Doe,Team Red,{},100.00,Yes,
Participant 47,Jane Doe,Team Blue,{},100.00,{},
"""
JANE, RICH = (
    Entry("doejane", hand_in=HandIn("1234", "Canvas")),
    Entry("roerich", hand_in=HandIn("2345", "Canvas")),
)


def canvas(jane="", rich=""):
    return CANVAS.format(jane, rich)


def moodle(sam="", sean="", jane="", other_jane="", can_change="Yes"):
    return MOODLE.format(sam, sean, jane, other_jane, can_change)


def listed(name, id="", site=""):
    """A student whom a league or a roster knows."""
    return Student(name, (Identity(name, id, site),))


def from_moodle(name, number):
    folder = f"{name}_{number}_assignsubmission_file"
    return Entry(name, hand_in=HandIn(number, "Moodle", download_names=(folder,)))


def fill(tmp_path, text, grades, column="", encoding="utf-8", **options):
    file = tmp_path / "book.csv"
    file.write_bytes(text.encode(encoding))
    graded = []
    for who, grade in grades:
        bot, student = (Entry("a bot"), who) if isinstance(who, Student) else (who, None)
        graded.append(Graded(Grade(who.name, bot.hand_in.id, grade, [], False, ""), bot, student))
    column = column or ("Bot Contest" if "4711" in text and column == "" else None)
    book = Gradebook(file, column, 100, **options)
    grading = Grading([each.row for each in graded], Scale(100, {}), 1, 4, [], None)
    grading, _ = book.fill(grading, graded)
    return book.to_bytes().decode(), grading


def test_canvas_is_matched_by_id_and_both_sides_of_a_miss_are_named(tmp_path):
    grades = [(JANE, 72.5), (Entry("poe", hand_in=HandIn("9", "Canvas")), 50)]
    text, grading = fill(tmp_path, canvas(), grades, "bot contest \uff084711\uff09")
    assert text == canvas("72.5")
    assert [row.name for row in grading.grades] == ["doejane", "poe", "Roe, Rich"]
    lost, absent, advice = grading.warnings
    assert "--roster" in advice
    assert "50 for poe (9)" in lost
    assert "Roe, Rich (2345)" in absent


@pytest.mark.parametrize(
    "students",
    [
        (listed("Jane Doe", "1234"), listed("Rich Roe", "2345")),
        (listed("Jane Doe", "7"), listed("Rich Roe", "1234")),
        (listed("Jane Doe"), listed("Rich Roe", "1234", "Moodle")),
    ],
)
def test_a_hand_made_id_may_be_either_of_canvas_but_needs_the_name(tmp_path, students):
    assert fill(tmp_path, canvas(), zip(students, (70, 50), strict=True))[0] == canvas(70, 50)


@pytest.mark.parametrize(
    "grades",
    [
        [(Entry(name, hand_in=HandIn("1234", "Canvas")), 70) for name in ("red", "blue")],
        [(Entry("Jane Doe", hand_in=HandIn("1234", "Moodle")), 70)],
        [(Entry("Rich Roe", hand_in=HandIn("8", "Canvas")), 70)],
        [(listed("Al Poe", "2345"), 70)],
        [(JANE, None)],
    ],
)
def test_a_doubtful_match_or_a_grade_that_is_held_back_is_not_filled(tmp_path, grades):
    assert fill(tmp_path, canvas(), grades)[0] == canvas()


@pytest.mark.parametrize("mark", ["EX", "N/A", "see me"])
def test_what_a_teacher_entered_stays_and_only_numbers_can_be_overwritten(tmp_path, mark):
    grades = [(JANE, 70), (RICH, 50)]
    text, grading = fill(tmp_path, canvas("65.00", mark), grades)
    assert text == canvas("65.00", mark)
    assert "Doe, Jane (65.00, not 70)" in grading.warnings[0]
    assert f"Roe, Rich ({mark}, not 50)" in grading.warnings[1]
    assert fill(tmp_path, canvas("65.00", mark), grades, overwrite=True)[0] == canvas(70, mark)
    assert fill(tmp_path, canvas("70.00", 50), grades)[1].warnings == []


@pytest.mark.parametrize(
    ("above", "delimiter", "encoding"),
    [("", "\t", "utf-16"), ("sep=|\n", "|", "utf-8-sig"), ("Grades\n\n", ",", "cp1252")],
)
def test_the_copy_is_what_the_importer_reads(tmp_path, above, delimiter, encoding):
    def accented(text):
        return text.replace("Roe, Rich", "Müller, Zoë")

    saved = io.StringIO()
    rows = csv.reader(io.StringIO(accented(canvas()).replace('",1234,', '",1234.0,')))
    csv.writer(saved, delimiter=delimiter).writerows(rows)
    text, _ = fill(tmp_path, above + saved.getvalue(), [(JANE, 70)], encoding=encoding)
    assert text == accented(canvas(70))


def test_the_maxima_must_agree_or_be_scaled(tmp_path):
    with pytest.raises(UsageError, match=r"out of 10, .* --out-of 100"):
        fill(tmp_path, canvas(), [], "Quiz")
    text, _ = fill(tmp_path, canvas(), [(RICH, 85)], "Quiz", out_of=100)
    assert text == canvas().replace("rroe,A,", "rroe,A,8.5")
    text, grading = fill(tmp_path, moodle(), [(from_moodle("Sean OBrien", "45"), 85)], out_of=80)
    assert text == moodle(sean="100.00")
    assert "no grade above the maximum" in grading.warnings[0]


def test_moodle_needs_the_number_and_the_name(tmp_path):
    folder = "Team Blue-Jane Doe_47_assignsubmission_file"
    grades = [
        (from_moodle("Team Gold", "12"), 100),
        (from_moodle("Sean OBrien", "45"), 70),
        (Skipped("Jane Doe-46", "No file.", hand_in=HandIn("46", "Moodle")), 0),
        (Entry("Team Blue", hand_in=HandIn("47 48", "Moodle", download_names=(folder,))), 85),
    ]
    text, grading = fill(tmp_path, moodle(), grades)
    assert text == moodle("", 70, 0, 85)
    assert "Team Gold (12)" in grading.warnings[0]


def test_a_group_fills_its_students_rows_but_not_a_locked_one(tmp_path):
    groups = {("Team Red", "12"): 70, ("Team Blue", "45"): 85, ("Default group", ""): 50}
    grades = [(from_moodle(*group), grade) for group, grade in groups.items()]
    text, grading = fill(tmp_path, moodle(can_change="No"), grades, overwrite=True)
    assert text == moodle(50, 70, 70, "", "No")
    assert [(row.id, row.team) for row in grading.grades][1:3] == [
        ("45", "Team Red"),
        ("46", "Team Red"),
    ]
    assert "locked the grade of Jane Doe (empty, not 85)" in grading.warnings[0]


def test_a_worksheet_in_another_language(tmp_path):
    sheet = (
        "ID,Vollständiger Name,Gruppe,Bewertung,Bestwertung,Bewertung kann geändert werden\n"
        'Teilnehmer/in45,Zoë Müller,Gruppe 1,{},"20,00",Ja\n'
        'Teilnehmer/in46,Jörg Weiß,Gruppe 1,,"20,00",Nein\n'
    )
    grades = [(from_moodle("Gruppe 1", "3"), 72.5)]
    text, _ = fill(tmp_path, "Kurs 3\n" + sheet.format(""), grades, encoding="cp1252", out_of=100)
    assert text == sheet.format('"14,5"')


@pytest.mark.parametrize(
    ("text", "column", "says"),
    [
        (canvas(), None, r"--column .* Quiz \(1\) and Bot Contest \(4711\)"),
        (canvas(), "Bot Contst (4711)", "Did you mean Bot Contest"),
        (canvas(), "ID", "who is who"),
        (canvas(), "Current Score", "read only"),
        ('Identifier,Full name,Grade,Scale\nParticipant 1,Al,,"Bad\nGood"', None, "scale of words"),
        ('ID,Nom,Note,Barème\nParticipant 1,Al,,"Mal\nBien"', "Note", "scale of words"),
        ("First name,Surname,ID number,Email\nJane,Doe,7,", None, "grading worksheet"),
        ("", None, "grading worksheet"),
    ],
)
def test_a_gradebook_that_cannot_be_filled_is_named(tmp_path, text, column, says):
    with pytest.raises(UsageError, match=says) as error:
        fill(tmp_path, text, [], column)
    assert "book.csv" in str(error.value)


def test_last_weeks_moodle_number_will_do_only_for_a_student_on_a_class_list(tmp_path):
    text, grading = fill(tmp_path, moodle(), [(from_moodle("Sean O'Brien", "5"), 70)])
    assert text == moodle()
    assert [row.grade for row in grading.grades if row.name == "Sean O'Brien"] == [70]
    assert "Sean O'Brien (45), as the name fits" in grading.warnings[0]
    grades = [(listed(name, "5", "Moodle"), 70) for name in ("Sean O'Brien", "Jane Doe")]
    assert fill(tmp_path, moodle(), grades)[0] == moodle(sean=70), "there are two Jane Does"


def test_a_hyphen_may_be_a_space(tmp_path):
    sheet = "Identifier,Full name,Grade\nParticipant 5,Doe Mary-Jane,{}\n"
    grades = [(from_moodle("Mary Jane Doe", "5"), 70)]
    assert fill(tmp_path, sheet.format(""), grades)[0] == sheet.format(70)
