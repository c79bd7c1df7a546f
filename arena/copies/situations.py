"""Puts the same situations to every bot, each bot in a process of its own."""

from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random
from typing import NamedTuple

from arena.host.bot import BotSource
from arena.records.faults import FORFEITS, BotFault
from arena.seats.launch import Launcher
from arena.seats.loaded_bots import bot_seat
from arena.seats.seat import Limits, Seat
from bots import house
from engine import Decision, Game, Rules, View
from engine.view import SeatContext, unpack_view

GAMES = 24
_RISKS = (0.3, 0.6)
_EXTRA_TIME = 2
"""The factor on a bot's time limit, since these games may ask more of it than its own do."""

Answers = tuple[int | None, ...]
"""The index of a bot's choice in each situation. None where it gave no answer of its own."""


class Situation(NamedTuple):
    view: View
    decision: Decision


def sample_games(rules: Rules) -> list[list[Situation]]:
    """Play some varied games, always the same, and return one seat's decisions in each."""
    return [list(_situations(rules, number)) for number in range(GAMES)]


def _situations(rules: Rules, number: int) -> Iterator[Situation]:
    game, random = Game(rules, f"similar {number}"), Random(number)
    while (decision := game.decision) is not None:
        view = game.view(decision.seat)
        is_obvious = decision.kind == "should_draw" and view.me.pot and view.me.white_total < 4
        if decision.seat == number % rules.players and not is_obvious:
            yield Situation(view, decision)
        if decision.kind == "should_draw":
            game.apply(view.me.explosion_chance <= random.uniform(*_RISKS))
        elif decision.kind == "buy":
            game.apply(max(random.choices(decision.choices, k=6), key=view.price))
        else:
            game.apply(house.choose(view, decision))


def ask_all(
    sources: Sequence[BotSource], games: Sequence[Sequence[Situation]], limits: Limits, jobs: int
) -> Generator[Answers, None, None]:
    """Yield each bot's answers, in the order of `sources`."""
    limits = limits._replace(trusted=False, seconds=_EXTRA_TIME * limits.seconds)
    # The built-in bots get processes too: threads could not share this one.
    sources = [source._replace(is_ours=False) for source in sources]

    def ask(bot: int) -> Answers:
        with closing(bot_seat(sources[bot], limits, launcher)) as seat:
            return _answers(seat, games, bot)

    with closing(Launcher()) as launcher:
        threads = ThreadPoolExecutor(min(jobs, 16))
        try:
            yield from threads.map(ask, range(len(sources)))
        finally:
            threads.shutdown(cancel_futures=True)


def _answers(seat: Seat, games: Sequence[Sequence[Situation]], bot: int) -> Answers:
    """Ask a bot every situation. Once it forfeits or fails to load, its answers are None."""
    answers: list[int | None] = []
    try:
        for number, game in enumerate(games):
            # Each bot has its own seed, or two that toss a coin would always agree.
            context = SeatContext(bot * len(games) + number)
            views = [View(*unpack_view(situation.view)[:2], context) for situation in game]
            kinds = seat.start_game(views[0])
            for view, (_, decision) in zip(views, game, strict=True):
                answers.append(_answer(seat, view, decision) if decision.kind in kinds else None)
            seat.end_game()
            seat.printed()
    except BotFault:
        answers += [None] * (sum(map(len, games)) - len(answers))
    return tuple(answers)


def _answer(seat: Seat, view: View, decision: Decision) -> int | None:
    try:
        return seat.answer(view, decision)
    except BotFault as error:
        if error.fault.cause in FORFEITS:
            raise
        return None
