from arena.commands.grade.result import Grade, Grading, Scale
from arena.commands.grade.text import render


def test_the_table_tells_of_a_built_in_bot_in_disguise():
    note = "has 100% of the code of the built-in bot expert"
    row = Grade("Eve", "1", 100, ["house"], False, "It beat house.", notes=[note])
    grading = Grading([row], Scale(50, {"house": 100}), 1, 4, ["house"], None)
    assert f"Note on Eve: {note}\n" in render(grading, "table")
    brief = render(grading, "table", notes_are_above=True)
    assert "notes above on Eve" in brief
    assert note not in brief
