"""Plays one game, and tells it as it goes."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import compress, cycle, islice
from os import PathLike
from typing import Any, TextIO

from arena.commands.play.commentary import Commentary
from arena.commands.play.keyboard import KeyboardSeat
from arena.commands.play.result import Played
from arena.commands.script_listener import OnFault, listening
from arena.commands.turns import in_turn
from arena.entries.entry import Entry
from arena.entries.naming import with_unique_names
from arena.errors import UsageError
from arena.host.bot import skip_breakpoint
from arena.options import StrPath
from arena.records.role import Role
from arena.seats.loaded_bots import LoadedBots
from arena.source.parsing import one_parser
from arena.system.shell import command
from arena.tournament.contest import read_contest
from arena.tournament.executors import preserve_random_state
from arena.tournament.field import BotSpecs, gather
from arena.tournament.guards import tell_guards
from arena.tournament.listener import Listener
from arena.tournament.loading import all_loaded, refuse_skipped, scratch_copies
from arena.tournament.one_game import play_game
from engine.rules import MAX_PLAYERS, MIN_PLAYERS

HUMAN = "human"


@in_turn()
def play(
    bots: BotSpecs, *, contest: StrPath | None = None, on_fault: OnFault = "warn", **options: Any
) -> Played:
    """Play one game, and print nothing. The options are those of `arena play --help`."""
    with listening(None, on_fault) as listener, preserve_random_state():
        return play_and_tell(bots, listener, None, contest, **options)


def play_and_tell(
    bots: BotSpecs,
    listener: Listener,
    screen: TextIO | None,
    contest: StrPath | None = None,
    **options: Any,
) -> Played:
    """Play one game, and tell it on `screen` as it goes. The bots sit in the order given."""
    if isinstance(bots, Iterator):
        bots = list(bots)  # They are read twice.
    contest_rules = read_contest(contest)
    settings = contest_rules.settings(**options)
    tell_guards(settings, listener)
    with one_parser(settings.trusted):
        entries = _in_seat_order(
            bots, contest_rules.opponents, settings.players, contest_rules.starters
        )
        settings = replace(settings, players=len(entries))
        is_bot = [bool(entry.main or entry.factory) for entry in entries]
        if not (screen or all(is_bot)):
            raise UsageError(f"To take a seat yourself, type `arena play {HUMAN}` in a terminal.")
        loaded = all_loaded(list(compress(entries, is_bot)), settings, 1, listener)
    names = [entry.name for entry in entries]
    with ExitStack() as stack:
        sources = stack.enter_context(scratch_copies(loaded))
        loaded_bots = stack.enter_context(closing(LoadedBots(sources, settings.limits)))
        bot_seats = iter(loaded_bots.seats_for(range(len(loaded))))
        seats = [
            next(bot_seats) if bot else KeyboardSeat(name)
            for name, bot in zip(names, is_bot, strict=True)
        ]
        flags = settings.as_flags(contest_rules.settings())
        flags += ["--contest", str(contest)] if contest else []
        flags += ["--players", str(settings.players)] if options.get("players") else []
        again = _command_for(bots, flags) if all(is_bot) else ""
        commentary = Commentary(seats, names, again, sys.stdin, screen)
        on_breakpoint = commentary.debug if screen else skip_breakpoint
        game, outcomes = play_game(settings, 1, seats, commentary.watch, on_breakpoint)
    commentary.conclude(game, outcomes)
    for name, outcome in zip(names, outcomes, strict=True):
        if outcome.incidents:
            listener.fault(name, 1, outcome.incidents[0].fault)
    return Played(
        bots=names,
        seed=settings.seed,
        scores=[outcome.score for outcome in outcomes],
        places=[outcome.place for outcome in outcomes],
        faults=[outcome.faults for outcome in outcomes],
        events=game.events,
        text="\n".join(commentary.lines) + "\n",
        _game=game,
        _outcomes=outcomes,
        _entries=entries,
        _settings=settings,
        _prints=commentary.prints,
    )


def _command_for(bots: BotSpecs, flags: Sequence[str]) -> str:
    """The command that plays this game again, if its bots can be typed."""
    named = [bots] if isinstance(bots, str | PathLike) else bots
    if isinstance(named, Mapping) or not all(isinstance(bot, str | PathLike) for bot in named):
        return ""
    return command("play", *named, *flags)


def _in_seat_order(
    bots: BotSpecs, fillers: Sequence[str], players: int | None, starters: Sequence[str]
) -> list[Entry]:
    entries = _entries(bots, starters)
    seats = players or (
        MAX_PLAYERS if fillers else min(max(len(entries), MIN_PLAYERS), MAX_PLAYERS)
    )
    if len(entries) > seats:
        raise UsageError(f"A table has {seats} seats, but {len(entries)} bots were named.")
    spare = _entries(islice(cycle(fillers or ["house"]), seats - len(entries)))
    spare = [replace(entry, role=Role.OPPONENT) for entry in spare]
    return with_unique_names((entries + spare)[:seats])


def _entries(bots: BotSpecs, starters: Sequence[str] = ()) -> list[Entry]:
    """Gather each bot separately, to keep the order given."""
    singles: list[BotSpecs]
    if isinstance(bots, Mapping):
        singles = [{name: bot} for name, bot in bots.items()]
    else:
        singles = [[bot] for bot in ([bots] if isinstance(bots, str | PathLike) else bots)]
    entries = []
    for single in singles:
        gathered, skipped = ([Entry(HUMAN)], []) if single == [HUMAN] else gather(single, starters)
        refuse_skipped(skipped)
        entries += gathered
    return entries
