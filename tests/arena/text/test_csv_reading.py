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
def test_a_table_is_read_however_it_was_saved(above, delimiter, end, encoding):
    def saved(*marks):
        table = TABLE.format(*marks).replace(",", delimiter)
        return (above + table).replace("\n", end).encode(encoding)

    sheet = Sheet(saved("", ""), has_id)
    assert [row["name"] for row in sheet.records()] == [f'Zoë{delimiter.strip()} "Z" Roe', "René"]
    assert sheet.rows[0].as_written[0] == f'Zoë{delimiter} "Z"{end}Roe'


@pytest.mark.parametrize(
    ("raw", "says"),
    [
        (b"", "no header"),
        (b"a,b\n1,2", "no header"),
        (b"PK\3\4", "as CSV"),
        (b'name,id\nAda,1\n"Doe, Jane,2\nBo,3\n', "line 3 that is never closed"),
        (b'name,id\n"Doe, Jane,2\n"Roe, Rich",3\n', "line 2 that is never closed"),
        (b'name,id\nAda,"1', "line 2 that is never closed"),
        pytest.param(b'id\n1\n"' + b"x\n" * 70_000, "from line 3 on", id="a long open quote"),
        pytest.param(b"id" + b"," * 5000 + b"\n" * 1000, "5,000,000 cells", id="cells"),
        pytest.param(b"id" + b"\n" * 200_001, "200,000 lines", id="lines"),
    ],
)
def test_what_is_no_sheet_is_refused(raw, says):
    with pytest.raises(NotASheet, match=says):
        Sheet(raw, has_id)
