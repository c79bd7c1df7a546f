"""Where does a bot lose points?"""

from collections import Counter
from collections.abc import Sequence
from random import Random

from arena.analysis.judging import judge
from arena.analysis.losses import Losses
from arena.analysis.replaying import require_todays_rules
from arena.api.listener import Listener
from arena.errors import UsageError
from arena.output.review import Review, summarize
from arena.store.reader import StoredRun

USUAL_GAMES = 200

Sitting = tuple[int, int]
"""A game's number and a seat."""


def review(
    run: StoredRun, bots: Sequence[int], games: int | None, listener: Listener
) -> list[Review]:
    """Judges up to `games` games of each bot. No bot is run."""
    require_todays_rules(run, "reviewed")
    played, forfeits = _sittings(run, bots)
    samples = {bot: _spread(played[bot], games or USUAL_GAMES) for bot in bots}
    listener.started(0, sum(map(len, samples.values())))
    try:
        return [
            summarize(run, bot, _losses(run, sample, listener), forfeits[bot])
            for bot, sample in samples.items()
        ]
    finally:
        listener.ended()


def bots_with_pages(run: StoredRun, names: Sequence[str]) -> list[int]:
    """Those that `arena report --review` names."""
    ranked = [bot for bot, entry in enumerate(run.entries) if not entry.is_opponent]
    named = [run.bot_named(name) for name in names if name != "all"]
    for bot in named:
        if bot not in ranked:
            raise UsageError(
                f"{run.names[bot]} is a fixed opponent, and has no page in the report. "
                "`arena review` can review it."
            )
    return ranked if "all" in names else named


def _sittings(run: StoredRun, bots: Sequence[int]) -> tuple[dict[int, list[Sitting]], Counter[int]]:
    """A forfeited game is only counted: the choices that finished it were not the bot's."""
    played: dict[int, list[Sitting]] = {bot: [] for bot in bots}
    forfeits: Counter[int] = Counter()
    for game in run.results():
        for seat, result in enumerate(game.seats):
            if result.forfeit:
                forfeits[result.bot] += 1
            elif result.bot in played:
                played[result.bot].append((game.number, seat))
    return played, forfeits


def _spread(sittings: list[Sitting], most: int) -> list[Sitting]:
    """From all over the run, whose first games hold few of the opponents. An even stride could
    keep hitting one seat, so they are drawn, the same way each time."""
    return sorted(Random(0).sample(sittings, min(most, len(sittings))))


def _losses(run: StoredRun, sittings: list[Sitting], listener: Listener) -> Losses:
    losses = Losses()
    for game, seat in sittings:
        faults: Counter[str] = Counter()
        for where, incident in run.incidents(game):
            if where == seat and incident.kind:
                faults[incident.kind] += incident.count
        losses.add_game(list(judge(run, run.result(game), seat)), faults)
        listener.advanced(1)
    return losses
