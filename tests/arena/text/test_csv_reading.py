import pytest

from arena.text.csv_reading import NotASheet, Sheet

TABLE = 'Name,ID,Mark,Note\n"Zoë, ""Z""\nRoe", 007,{},"a,b"\n,,,\nName,ID,Mark,Note\nRené,8{}'


def has_id(headings):
    return "id" in headings


@pytest.mark.parametrize(
    ("above", "delimiter", "end", "encoding"),
    [
        ("", ",", "\n", "utf-8"),
        ("\ufeffsep=;\n", ";", "\r\n", "utf-8"),
        ("Class 3, spring\n\n", ";", "\r", "cp1252"),
        ("\ufeff", "\t", "\r\n", "utf-16-le"),
        ("\ufeff", "|", "\n", "utf-16-be"),
    ],
)
def test_only_the_cells_that_are_set_change(above, delimiter, end, encoding):
    def saved(*marks):
        table = TABLE.format(*marks).replace(",", delimiter)
        return (above + table).replace("\n", end).encode(encoding)

    sheet = Sheet(saved("", ""), has_id)
    assert [row["name"] for row in sheet.records()] == [f'Zoë{delimiter.strip()} "Z" Roe', "René"]
    assert sheet.to_bytes() == saved("", "")
    sheet.set(sheet.rows[0], 2, f"7{delimiter}5")
    sheet.set(sheet.rows[1], 2, "50")
    assert sheet.to_bytes() == saved('"7,5"', ",50")


def test_a_code_page_that_is_not_known_is_written_back_as_it_was():
    raw = "Name,ID\nŤěšínský,1\n".encode("cp1250")
    assert Sheet(raw, has_id).to_bytes() == raw


@pytest.mark.parametrize(
    ("raw", "says"), [(b"", "no header"), (b"a,b\n1,2", "no header"), (b"PK\3\4", "as CSV")]
)
def test_what_is_no_sheet_is_refused(raw, says):
    with pytest.raises(NotASheet, match=says):
        Sheet(raw, has_id)
