import pytest

from arena.luck.meter import measure
from arena.records.games import Outcome
from arena.story.luck import luck_story
from arena.story.narration import Narrator
from engine import Game, Rules
from engine.reference import reference


@pytest.mark.parametrize(
    ("luck", "risks", "total", "rounds"),
    [
        ([0.4, -0.3], {2: 0.5}, "not lucky and not unlucky", []),
        ([1.2], {}, "about 1 point lucky", []),
        (
            [2.1, -4.2, -3],
            {1: 0.5, 2: 1 / 11},
            "about 5 points unlucky",
            [
                "round 1: about 2 points lucky",
                "round 2: exploded at 9% risk, about 4 points unlucky",
            ],
        ),
        ([-2], {1: 1.0}, "about 2 points unlucky", ["round 1: about 2 points unlucky"]),
    ],
)
def test_luck_in_words(luck, risks, total, rounds):
    assert luck_story(luck, risks) == (f"{total} in this game", rounds)


@pytest.mark.parametrize("books", [1, 2, 3, 4])
def test_the_risk_that_is_told_is_the_one_that_was_measured(books):
    rules = Rules(2, books=books)
    game = Game(rules, 1)
    while decision := game.decision:
        is_draw = decision.kind == "should_draw"
        risk = game.view(decision.seat).me.explosion_chance
        game.apply(risk < 0.45 if is_draw else decision.choices[-1])
    narrator = Narrator(reference(), ["a", "b"])
    for event in game.events:
        narrator.tell(event)
    risks = [
        (seat, number, one.exploded_at)
        for seat, rounds in enumerate(measure(game, rules))
        for number, one in enumerate(rounds)
        if one.exploded_at
    ]
    assert risks
    for seat, number, risk in risks:
        story = narrator.luck(seat, Outcome(luck=(0,) * number + (-4,)))
        assert f"round {number + 1}: exploded at {risk:.0%} risk" in story.rounds[0]


def test_no_luck_is_told_of_a_forfeit_or_where_none_was_measured():
    narrator = Narrator(reference(), ["a", "b"])
    lines = narrator.result([Outcome(9, 1, luck=(1,)), Outcome(0, 2, forfeit=True, luck=(-9,))])
    assert [line for line in lines if "lucky" in line] == ["  a  about 1 point lucky in this game"]
    assert "luck" not in "".join(narrator.result([Outcome(9, 1), Outcome(0, 2)])).lower()
