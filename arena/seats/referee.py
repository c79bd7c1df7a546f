"""Plays one game between seats, whatever they do."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import cast

from arena.records.faults import BotFault, Fault
from arena.records.games import Outcome
from arena.seats.seat import Seat
from bots import house
from engine import Decision, Game, View

Watcher = Callable[[Game, int, Fault | None], None]
"""A watcher is called before a seat is asked, and with any fault before its answer is played."""

_NEED_NO_VIEW = frozenset({"place_extra", "return_white", "move_further", "move_droplet"})
"""The kinds of decision that `house` answers from the choices alone."""


@lru_cache(4096)
def _house_answer(decision: Decision) -> object:
    return house.choose(cast(View, None), decision)


def referee(game: Game, seats: Sequence[Seat], watch: Watcher | None = None) -> list[Outcome]:
    outcomes = [Outcome() for _ in seats]
    answered: list[Collection[str]] = []
    for number, seat in enumerate(seats):
        fault = None
        try:
            answered.append(frozenset(seat.start_game(game.view(number))))
        except BotFault as error:
            answered.append(())
            fault = error.fault
            outcomes[number].add_fault(fault, "", game)
        if watch:
            watch(game, number, fault)

    # A beat's answers are secret, so its questions can all go out before any answer comes back.
    # That saves many switches between processes. A watcher would get the prints out of turn.
    eager = {n: seat for n, seat in enumerate(seats) if seat.can_be_forewarned and not watch}
    sent: dict[int, View] = {}

    while (decision := game.decision) is not None:
        kind, number, choices = decision.kind, decision.seat, decision.choices
        fault = None
        if watch:
            watch(game, number, None)
        if eager and not sent and kind == "should_draw" and number == game.beat[0]:
            for other in game.beat:
                if other in eager and kind in answered[other]:
                    sent[other] = view = game.view(other)
                    eager[other].forewarn(view, kind)
        if kind in answered[number]:
            try:
                view = sent.pop(number) if number in sent else game.view(number)
                choice = choices[seats[number].answer(view, decision)]
            except BotFault as error:
                choice, fault = choices[0], error.fault
                outcomes[number].add_fault(fault, kind, game)
                if outcomes[number].forfeit:
                    answered[number] = ()
        elif outcomes[number].forfeit:
            choice = choices[0]
        elif kind in _NEED_NO_VIEW:
            choice = _house_answer(decision)
        else:
            choice = house.choose(game.view(number), decision)
        if watch:
            watch(game, number, fault)
        game.apply(choice)

    for seat, outcome in zip(seats, outcomes, strict=True):
        outcome.seconds = seat.end_game()
        outcome.printed, outcome.retried = seat.printed(), seat.retried
        outcome.loading = seat.loading
    assert game.result is not None
    places = places_with_forfeits(game.result.places, [outcome.forfeit for outcome in outcomes])
    for outcome, score, place in zip(outcomes, game.result.scores, places, strict=True):
        outcome.score, outcome.place = score, place
    return outcomes


def places_with_forfeits(places: Sequence[int], forfeits: Sequence[bool]) -> list[int]:
    """Forfeits share the last place, and the others move up.

    >>> places_with_forfeits([1, 2, 3, 4], [True, False, True, False])
    [4, 1, 4, 2]
    """
    finishers = [place for place, forfeit in zip(places, forfeits, strict=True) if not forfeit]
    return [
        len(places) if forfeit else 1 + sum(other < place for other in finishers)
        for place, forfeit in zip(places, forfeits, strict=True)
    ]
