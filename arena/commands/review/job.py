"""Reviews a sample of a bot's stored games."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from arena.commands.review.losses import Losses
from arena.commands.review.result import Review, summarize
from arena.options import StrPath, require_number
from arena.store.reader import StoredRun
from arena.story.retrace import require_todays_rules, stored_turns
from arena.tournament.listener import Listener
from arena.tournament.settings import MOST_GAMES

USUAL_GAMES = 200

GameSeat = tuple[int, int]
"""A game's number and a seat."""


class Sample(NamedTuple):
    """The games of one bot that are to be judged."""

    bot: int
    game_seats: list[GameSeat]
    forfeits: int
    """How many games of the run it did not play out."""


def review(
    run: StrPath, name: str, games: int | None = None, listener: Listener | None = None
) -> Review:
    """Find where a bot of a stored run loses points. `listener` is private."""
    if games is not None:
        require_number("games", games, int, 1, MOST_GAMES)
    with StoredRun(run) as stored:
        return review_bots(stored, [stored.bot_named(name)], games, listener or Listener())[0]


def review_bots(
    run: StoredRun, bots: Sequence[int], games: int | None, listener: Listener
) -> list[Review]:
    """Judge up to `games` games of each bot. No bot is run."""
    samples = samples_of(run, bots, games or USUAL_GAMES)
    with listener.playing(0, sum(len(sample.game_seats) for sample in samples)):
        return [review_sample(run, sample, listener) for sample in samples]


def samples_of(run: StoredRun, bots: Sequence[int], games: int) -> list[Sample]:
    require_todays_rules(run, "reviewed")
    played, forfeits = _game_seats(run, bots)
    return [Sample(bot, _some_of(own, games), forfeits[bot]) for bot, own in played.items()]


def _game_seats(
    run: StoredRun, bots: Sequence[int]
) -> tuple[dict[int, list[GameSeat]], Counter[int]]:
    """Each bot's games to judge, and the count of its forfeits, which it did not play out."""
    played: dict[int, list[GameSeat]] = {bot: [] for bot in bots}
    forfeits: Counter[int] = Counter()
    for game in run.results():
        forfeited = {result.bot for result in game.seats if result.forfeit}
        forfeits.update(forfeited)
        seated = [result.bot for result in game.seats]
        for bot in (set(seated) - forfeited) & played.keys():  # An opponent may sit twice.
            played[bot].append((game.number, seated.index(bot)))
    for bot, groups in run.fault_groups().items():  # An empty seat is stored as a forfeit.
        forfeits[bot] -= sum(group.games for group in groups if group.is_absence)
    return played, forfeits


def _some_of(game_seats: list[GameSeat], most: int) -> list[GameSeat]:
    """A fixed random sample of the whole run. An even stride could keep hitting one seat."""
    return sorted(Random(0).sample(game_seats, min(most, len(game_seats))))


def review_sample(run: StoredRun, sample: Sample, listener: Listener) -> Review:
    losses = Losses()
    for game, seat in sample.game_seats:
        own = (incident for its_seat, incident in run.incidents(game) if its_seat == seat)
        faults = [incident for incident in own if incident.kind]
        turns = stored_turns(run, run.result(game))
        losses.add_game(game, [turn for turn in turns if turn.decision.seat == seat], faults)
        listener.advanced(1)
    return summarize(run, sample.bot, losses, sample.forfeits)
