"""A person plays `house`. Each request plays the game from its start, with the answers so far."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict

from arena.commands.play.explanations import MEANINGS
from arena.commands.play.prompts import WHILE_SAFE, can_draw_to_risk
from arena.records.games import Outcome
from arena.report.audience import Audience
from arena.report.contents import game_data
from arena.seats.seat import Seat
from arena.story.scene import in_words, scene_of
from arena.tournament.one_game import play_game
from arena.workshop.in_browser.playground import Playground, Step
from engine import KINDS, Decision, Game, View
from engine.reference import reference

_NAMES = ("You", "house")


class _NoAnswerYet(Exception):
    pass


class _Person(Seat):
    def __init__(self, answers: Sequence[int]) -> None:
        self._answers = iter(answers)

    def start_game(self, view: View) -> Collection[str]:
        return KINDS

    def answer(self, view: View, decision: Decision) -> int:
        if (index := next(self._answers, None)) is None:
            raise _NoAnswerYet
        return index


class _House(Seat):
    """It answers no kind of decision, so the referee asks `house`."""

    def start_game(self, view: View) -> Collection[str]:
        return ()

    def answer(self, view: View, decision: Decision) -> int:
        raise NotImplementedError


def play_by_hand(playground: Playground, seed: str, answers: list[int]) -> Iterator[Step]:
    """`answers` has the index of each of the person's choices."""
    settings, watched = playground.settings(players=len(_NAMES), seed=seed), list[Game]()
    question = None
    try:
        seats = [_Person(answers), _House()]
        game, outcomes = play_game(settings, 1, seats, lambda game, *_: watched.append(game))
    except _NoAnswerYet:
        game, outcomes = watched[0], [Outcome() for _ in _NAMES]
        question = _question(game.view(0))
    audience = Audience.of_one_game(only_own_bots=True)
    yield {
        "game": game_data(_NAMES, outcomes, game.events, [], reference(), audience),
        "question": question,
    }


def _question(view: View) -> Step:
    decision = view.decision
    choices = decision.choices
    return {
        "scene": asdict(scene_of(view, choices[0])),
        "meaning": MEANINGS.get(decision.kind, ""),
        "source": decision.source,
        "choices": [in_words(view, decision, choice) for choice in choices],
        "baskets": [
            [chip.code for chip in choice] for choice in choices if isinstance(choice, tuple)
        ],
        "coins": view.me.space.coins,
        "points": view.me.space.points,
        "safe_answer": decision.read(WHILE_SAFE[decision.kind])
        if can_draw_to_risk(view, decision)
        else None,
    }
