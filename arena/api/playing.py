"""Plays one game, and tells it as it goes."""

from collections.abc import Callable, Sequence
from contextlib import closing, nullcontext
from dataclasses import replace

from arena.api.field import all_loaded, refuse_skipped, scratch_copies
from arena.entries.entry import Entry
from arena.entries.gather import gather
from arena.entries.naming import told_apart
from arena.errors import UsageError
from arena.host.faults import Fault
from arena.output.narration import Narrator
from arena.seats.bench import Bench
from arena.seats.referee import referee
from arena.seats.trusted import prints_captured
from arena.tournament.settings import Settings
from engine import Game
from engine.events import spell_out
from engine.reference import reference


def play(bots: Sequence[str], settings: Settings, say: Callable[[str], None]) -> None:
    """The bots sit in the order given."""
    entries = _in_seat_order(bots, settings.players)
    settings = replace(settings, players=len(entries))
    entries = all_loaded(entries, settings, 1)
    game = Game(settings.rules, settings.deal_seed(1))
    narrator = Narrator(reference(), [entry.name for entry in entries])
    told = 0

    def tell_news() -> None:
        nonlocal told
        for event in spell_out(game.raw_events[told:], narrator.table.round):
            for line in narrator.tell(event):
                say(line)
        told = len(game.raw_events)

    with scratch_copies(entries) as sources, closing(Bench(sources, settings.limits)) as bench:
        seats = bench.seats_for(range(len(entries)))

        def watch(seat: int, fault: Fault | None) -> None:
            tell_news()
            for line in narrator.prints(seat, seats[seat].printed()):
                say(line)
            for line in narrator.fault(seat, fault) if fault else ():
                say(line)

        with prints_captured() if settings.trusted else nullcontext():
            outcomes = referee(game, seats, watch)
    tell_news()
    for line in narrator.verdict([(one.score, one.place, one.forfeit) for one in outcomes]):
        say(line)


def _in_seat_order(bots: Sequence[str], players: int | None) -> list[Entry]:
    entries, skipped = gather(bots)
    refuse_skipped(skipped)
    seats = players or max(len(entries), 2)
    if len(entries) > min(seats, 4):
        raise UsageError(f"A table has {min(seats, 4)} seats, but {len(entries)} bots were named.")
    entries += gather(["house"] * (seats - len(entries)))[0]
    return told_apart(entries)
