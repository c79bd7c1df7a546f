import pytest

from arena.classroom.matching import Doubt, match_all
from arena.classroom.records import Identity, Member

KNOWN = [
    Identity("Müller, Zoë", "100"),
    Identity("roerich", "200", "Canvas"),
    Identity("Kim Lee", "7", "Moodle"),
    Identity("Team 1"),
    Identity("Christopher Poe"),
    Identity("Sean O'Brien"),
]
MEMBERS = [Member(n, who.name, "", 0, 0, False, "", False, (who,)) for n, who in enumerate(KNOWN)]


def outcomes(*arrivals):
    return [
        "doubt" if isinstance(one, Doubt) else one.name if one else "new"
        for one in match_all([Identity(*who) for who in arrivals], MEMBERS)
    ]


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        (("married", "100", "Canvas"), "Müller, Zoë"),
        (("mullerzoe", "555", "Canvas"), "Müller, Zoë"),
        (("Zoë Müller", "200", "Moodle"), "Müller, Zoë"),
        (("Someone Else", "7", "Moodle"), "new"),
        (("Someone Else", "100", "Moodle"), "new"),
        (("Someone Else", "200", "Brightspace"), "new"),
        (("kim_lee",), "Kim Lee"),
        (("Lee Kim", "8", "Moodle"), "doubt"),
        (("roerich", "201", "Canvas"), "doubt"),
        (("roerich_fixed",), "doubt"),
        (("Christofer Poe",), "doubt"),
        (("Team 2",), "new"),
        (("Sean OBrien", "9", "Moodle"), "Sean O'Brien"),
    ],
)
def test_one_bot(who, expected):
    assert outcomes(who) == [expected]


def test_namesakes_in_one_download():
    assert outcomes(("Kim Lee", "1", "Moodle"), ("Kim Lee", "2", "Moodle")) == ["doubt", "doubt"]
    assert outcomes(("roerich", "201", "Canvas"), ("roerich", "200", "Canvas")) == [
        "new",
        "roerich",
    ]
