import pytest

from arena.commands.grade.result import Gap, Scale, Trouble, earned_grade
from arena.entries.entry import Entry

SCALE = Scale(50, {"low": 70, "high": 100})
BEATEN, BARELY, UNSURE, LOST = (2, 3), (0.1, 1.1), (-0.1, 0.9), (-3, -2)


def graded(low, high, forfeits=0, faults=0):
    gaps = [Gap(name, sum(r) / 2, *r, False) for name, r in (("low", low), ("high", high))]
    return earned_grade(
        Entry("ada"), [40.0] * 100, Trouble(forfeits, "", faults, "Oops."), gaps, SCALE, 4
    )


@pytest.mark.parametrize(
    ("low", "high", "grade", "beat", "close"),
    [
        (LOST, LOST, 50, [], []),
        (UNSURE, LOST, 50, [], ["low"]),
        (BARELY, LOST, 70, ["low"], ["low"]),
        (BEATEN, UNSURE, 70, ["low"], ["high"]),
        (BEATEN, BEATEN, 100, ["low", "high"], []),
        (UNSURE, BEATEN, 100, ["high"], []),
    ],
)
def test_the_highest_rung_beaten_counts(low, high, grade, beat, close):
    row = graded(low, high)
    assert (row.grade, row.beat, row.close) == (grade, beat, close)


def test_a_tenth_of_forfeits_is_too_many():
    assert [graded(BEATEN, BEATEN, forfeits).grade for forfeits in (9, 10)] == [100, 0]


def test_a_gap_is_paired_by_deal():
    theirs = [20.0, 80.0] * 200
    own = [25.0 + 1, 75.0 + 1] * 200  # Gaps of 6 and -4: mean 1, deviation 5, error 0.25.
    gap = Gap.between("rung", own, theirs)
    assert (gap.low, gap.high) == pytest.approx((1 - 0.49, 1 + 0.49), abs=0.005)


def test_a_copy_of_a_rung_neither_beats_it_nor_is_close():
    gap = Gap.between("rung", [40.0, 50.0], [40.0, 50.0])
    assert not gap.beaten
    assert not gap.is_close


def test_too_many_faults_cost_plays_but_not_a_rung_that_was_beaten():
    rows = [
        graded(LOST, LOST, faults=400),
        graded(LOST, LOST, faults=401),
        graded(BEATEN, LOST, faults=900),
    ]
    assert [(row.grade, row.plays) for row in rows] == [(50, True), (0, False), (70, True)]
    assert all("faults in 100 games" in row.reason and "Oops." in row.reason for row in rows)
