import pytest

from arena.text.names import is_same_name


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Sean O'Brien", "Sean OBrien"),
        ("Sean O\u2019Brien", "O Brien, Sean"),
        ("Mary-Jane Doe", "Mary Jane Doe"),
        ("Mary-Jane Doe", "MaryJane Doe"),
        ("Mary-Jane O'Brien", "mary_jane obrien"),
        ("R&D Team", "RD Team"),
        ("Zoë Müller", "mullerzoe"),
    ],
)
@pytest.mark.parametrize("any_order", [False, True])
def test_spellings_of_one_name(first, second, any_order):
    assert is_same_name(first, second, any_order)
    assert is_same_name(second, first, any_order)


@pytest.mark.parametrize(
    ("first", "second"),
    [("Li Nan", "Lin An"), ("Li Wei", "Wei Li"), ("Team 1 2", "Team 12"), ("José Sá", "Jose Sa")],
)
def test_what_may_be_two_people_is_one_only_if_an_id_agrees(first, second):
    assert not is_same_name(first, second)
    assert is_same_name(first, second, any_order=True)


@pytest.mark.parametrize(
    ("first", "second"),
    [("Team Red", "Ted Ream"), ("Jane Doe", "Jane"), ("Team C", "Team C++"), ("...", "--")],
)
def test_other_names(first, second):
    assert not is_same_name(first, second, any_order=True)
