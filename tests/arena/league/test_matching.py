import pytest

from arena.classroom.authors import match_bots
from arena.classroom.matching import Doubt
from arena.classroom.records import Member
from arena.entries.entry import Entry
from arena.records.hand_in import HandIn
from arena.records.people import Identity, Student


def student(*identities, team=""):
    return Student(identities[0][0], tuple(Identity(*who) for who in identities), team=team)


ALONE = [
    student(("Müller, Zoë", "100", "Canvas")),
    student(("roerich", "200", "Canvas")),
    student(("Kim Lee", "7", "Moodle")),
    student(("Christopher Poe",)),
    student(("Sean O'Brien",)),
    student(("Jane Doe", "2345"), ("jd@example.edu", "jd@example.edu")),
    student(("redducks", "400", "Canvas")),
    student(("teamgold", "300", "Canvas")),
]
TEAMS = {
    "Team Red": [
        student(("Ada Ames", "11", "Canvas"), ("Ada Ames", "s1")),
        student(("Bo Berg", "s2")),
    ],
    "Team 1-A": [student(("Di Dorn",))],
    "Team 1": [student(("Cy Cole", "13", "Canvas"), ("Cy Cole", "s3"))],
}
MEMBERS = [Member(n, who.name, "", (who,)) for n, who in enumerate(ALONE)] + [
    Member(100 + n, name, "", tuple(students), True, (Identity(name),))
    for n, (name, students) in enumerate(TEAMS.items())
]


def outcomes(*arrivals, members=MEMBERS):
    bots = [
        Entry(name, "bot.py", {"bot.py": name.encode()}, hand_in=HandIn(*details))
        for name, *details in arrivals
    ]
    return [
        "doubt" if isinstance(match, Doubt) else match.member.name if match else "new"
        for match in match_bots(bots, members)
    ]


@pytest.mark.parametrize(
    ("who", "expected"),
    [
        (("marriedzoe", "100", "Canvas"), "Müller, Zoë"),
        (("wizards", "100", "Canvas"), "doubt"),
        (("mullerzoe", "555", "Canvas"), "doubt"),
        (("Zoë Müller", "200", "Moodle"), "Müller, Zoë"),
        (("Someone Else", "7", "Moodle"), "new"),
        (("Someone Else", "100", "Moodle"), "new"),
        (("Someone Else", "200", "Brightspace"), "new"),
        (("kim_lee",), "Kim Lee"),
        (("Lee Kim", "8", "Moodle"), "doubt"),
        (("roerich", "201", "Canvas"), "doubt"),
        (("roerich_fixed",), "doubt"),
        (("Christofer Poe",), "doubt"),
        (("Jnae Doe",), "doubt"),
        (("Sean OBrien", "9", "Moodle"), "Sean O'Brien"),
        # An id of a hand-made list counts only where the name agrees, or there is none.
        (("poemary", "2345", "Canvas"), "new"),
        (("doejane", "2345", "Canvas"), "Jane Doe"),
        (("2345", "2345", "Blackboard"), "Jane Doe"),
        (("Janie Doe", "jd@example.edu", "Gradescope"), "Jane Doe"),
        # A team is known by its name, whichever student's id comes with it.
        (("teamred", "13", "Canvas"), "Team Red"),
        (("Team 1", "7", "Moodle"), "Team 1"),
        (("Team 2",), "new"),
        (("teamblue", "300", "Canvas"), "doubt"),
        (("Team 1-A-Di Dorn", "46", "Moodle"), "Team 1-A"),
        (("blueducks", "400", "Canvas"), "doubt"),
        (("amesada", "11", "Canvas"), "Team Red"),
        (("Team Red-Bo Berg", "45", "Moodle"), "Team Red"),
        (("Bo Berg & Ada Ames", "s2 s1", "Gradescope"), "Team Red"),
        (("Ada Ames & Cy Cole", "s1 s3", "Gradescope"), "doubt"),
        (("Ada Ames & Ed Eng", "s1 s5", "Gradescope"), "doubt"),
        (("Default group", "", "Moodle"), "doubt"),
    ],
)
def test_one_bot(who, expected):
    assert outcomes(who) == [expected]


def test_namesakes_in_one_download():
    assert outcomes(("Kim Lee", "1", "Moodle"), ("Kim Lee", "2", "Moodle")) == ["doubt", "doubt"]
    twins = outcomes(("roerich", "201", "Canvas"), ("roerich", "200", "Canvas"))
    assert twins == ["new", "roerich"]


def test_teammates_who_hand_in_different_bots_are_a_doubt():
    assert outcomes(("Ada Ames", "1", "Moodle"), ("Bo Berg", "2", "Moodle")) == ["doubt", "doubt"]


def test_a_teams_bot_is_a_doubt_if_the_roster_was_read_without_teams():
    assert outcomes(("Team Red", "7", "Moodle"), members=MEMBERS[:3]) == ["doubt"]
