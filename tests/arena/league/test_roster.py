import pytest

from arena.errors import UsageError
from arena.league.roster import read_roster


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "r.csv").write_bytes(text.encode(encoding))
    return [tuple(person[0]) for person in read_roster(tmp_path / "r.csv")]


@pytest.mark.parametrize(
    ("text", "who"),
    [
        (
            'Student,ID,SIS User ID\n    Puntos posibles,,\n"Doe, Zoë",12,s\n',
            ("Doe, Zoë", "12", ""),
        ),
        ("Identifier,Full name,Grade\nParticipant 12,Zoë Doe,\n", ("Zoë Doe", "12", "Moodle")),
        ("ID,Vollständiger Name,Note\nTeilnehmer/in12,Zoë Doe,\n", ("Zoë Doe", "12", "Moodle")),
        ("Class 3\n\nLast name;First name;Student ID\nDoe;Zoë;12.0\n;;\n", ("Zoë Doe", "12", "")),
        ("name,id\nZoë Doe,007\nZoë Doe,007\n", ("Zoë Doe", "007", "")),
        ("name\nZoë Doe\n---\nTotal\n", ("Zoë Doe", "", "")),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_layouts(tmp_path, text, who, encoding):
    assert read(tmp_path, text, encoding) == [who]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ada,1\nBo,2\n", "no column of names"),
        ("name,id\n", "lists nobody"),
        ("name,id\nAda,1\nBo,1\n", "lines 2 and 3"),
        ("name,id\nAda,1.2E+11\n", "rounded"),
    ],
)
def test_refusals(tmp_path, text, cause):
    with pytest.raises(UsageError, match=cause):
        read(tmp_path, text)
