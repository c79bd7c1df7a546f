from pathlib import Path

from arena.saving.editable import EditableTable


def test_an_edited_table_stays_and_an_unedited_one_is_replaced(desk):
    table = EditableTable(Path("grades.csv"))
    assert [table.write([text]).name for text in ("Ada,50", "Ada,70")] == ["grades.csv"] * 2
    desk.write("grades.csv", "Ada,75")
    assert [table.write([text]).name for text in ("Ada,70", "Ada,85")] == ["grades-2.csv"] * 2
    assert [path.read_text() for path in sorted(Path().glob("grades*"))] == ["Ada,85", "Ada,75"]


def test_a_table_without_its_checksum_is_replaced_only_by_its_equal(desk):
    table = EditableTable(Path(desk.write("grades.csv", "Ada,50")))
    assert table.write(["Ada,70"]).name == "grades-2.csv"
    assert table.write(["Ada,50"]).name == "grades.csv"
