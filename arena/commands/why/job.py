"""Shows one decision of a stored game, or of one in memory, and asks a bot about it."""

import os
from dataclasses import replace
from typing import Any

from arena.commands.play.result import Played
from arena.commands.turns import in_turn
from arena.commands.why.asking import Answer, ask_entry
from arena.commands.why.moment import Moment, SeatRecord
from arena.commands.why.result import Why
from arena.entries.entry import Entry
from arena.entries.finding import are_the_users_own
from arena.entries.naming import our_namesake
from arena.entries.revisions import path_in
from arena.errors import UsageError
from arena.options import StrPath, require_number
from arena.source.parsing import one_parser
from arena.store import layout
from arena.store.reader import StoredRun
from arena.story.retrace import (
    require_todays_rules,
    seats_of,
    stored_turns,
    turns_by_index,
    turns_of,
)
from arena.system.shell import quoted
from arena.text.english import listed
from arena.tournament.consent import is_ours, require_consent_to_debug, with_guards
from arena.tournament.field import BotSpec, one_entry
from arena.tournament.listener import Listener
from arena.tournament.settings import Settings
from engine import Game


def why(
    run: StrPath,
    name: str,
    game: int,
    decision: int,
    *,
    bot: BotSpec | None = None,
    seat: int | None = None,
    trusted: bool = False,
    sandbox: str | None = None,
) -> Why:
    """Show one decision of a stored game, and ask it of the run's copy of the bot, or of `bot`."""
    require_number("decision", decision, int, 1)
    record = stored_record(run, name, game, seat, trusted, sandbox)
    return ask_again(record.moment(decision), bot, Listener())


@in_turn()
def ask(bot: BotSpec, game: Game, choices: str, **options: Any) -> Answer:
    """Play `choices` in a copy of a new game, and ask a bot the decision that comes next.

    `choices` has the index of each choice, by whichever seat, with spaces between. The bot is
    first asked its seat's earlier decisions. The options are the limits and guards of `run`.
    """
    game, settings = game.copy(), Settings.of(**options)
    turns = turns_by_index(game, choices.split())
    if game.decision is None:
        raise UsageError("The game is over after these choices, so there is nothing to ask.")
    seat = game.decision.seat
    earlier = [turn for turn in turns if turn.decision.seat == seat]
    with one_parser(settings.trusted):
        return ask_entry(one_entry(bot), settings, earlier, game.view(seat), Listener())


def stored_record(
    run: StrPath, name: str, game: int, seat: int | None, trusted: bool | None, sandbox: str | None
) -> SeatRecord:
    require_number("game", game, int, 1)
    with StoredRun(run) as stored:
        bot = stored.bot_named(name)
        require_todays_rules(stored, "shown by decision")
        result = stored.result(game)
        seats = seats_of(stored, bot, result)
        if seat is not None and seat not in seats:
            raise UsageError(
                f"In game {game}, {name} has seat {listed(map(str, seats))}, not {seat}."
            )
        seat, entry = seats[0] if seat is None else seat, stored.with_files(bot)
        own_file = _file_nearby(entry)
        return SeatRecord(
            entry=entry,
            place=_place_of(entry, own_file or str(stored.folder / layout.ENTRIES / entry.name)),
            caveat="Now the run's copy of the bot is asked. To ask your newest version, add "
            f"{quoted('--with', own_file or 'FILE')}",
            is_users_own=stored.only_own_bots,
            seat=seat,
            settings=with_guards(Settings(**stored.settings), trusted, sandbox),
            game=game,
            deal=result.deal,
            all_turns=stored_turns(stored, result),
            incidents=[
                incident for its_seat, incident in stored.incidents(game) if its_seat == seat
            ],
        )


def played_record(played: Played, seat: int) -> SeatRecord:
    if seat not in range(len(played.bots)):
        raise UsageError(
            f"There is no seat {seat}. This table has seats 0 to {len(played.bots) - 1}."
        )
    settings, entry, outcome = played.of_seat(seat)
    return SeatRecord(
        entry=entry,
        place=_place_of(entry, entry.origin),
        caveat="If you change the bot, this game may change too. To keep this moment, add "
        "--test test_moment.py",
        is_users_own=_is_users_own(entry),
        seat=seat,
        settings=settings,
        game=1,
        deal=1,
        all_turns=turns_of(Game(settings.rules, settings.deal_seed(1)), played.events),
        incidents=outcome.incidents,
    )


def _file_nearby(entry: Entry) -> str:
    """The file or folder here that has a stored bot's name, or "". Its author edits that one."""
    return next(filter(os.path.exists, (entry.name + end for end in (".py", ".ipynb", ""))), "")


def _place_of(entry: Entry, path: str) -> str:
    """What a test can name the bot by: a built-in bot's name, or `path` if it exists, or ""."""
    if is_ours(entry):
        return our_namesake(entry)
    return path if entry.files and os.path.lexists(path_in(path)) else ""


@in_turn()
def ask_again(
    moment: Moment, other: BotSpec | None, listener: Listener, debug: bool = False
) -> Why:
    """Ask the bot that played, or an `other` in its place."""
    record, view = moment.record, moment.turn.view
    with one_parser(record.settings.trusted):
        entry, is_users_own = _to_ask(record, other)
        if not (entry.files or entry.factory):
            return Why.of(moment, Answer(view))
        if debug and not (record.settings.trusted or is_users_own):
            require_consent_to_debug(entry, listener)
        settings = (
            replace(record.settings, trusted=True, sandbox="auto") if debug else record.settings
        )
        answer = ask_entry(entry, settings, moment.earlier, view, listener, debug)
    return Why.of(moment, answer, "" if other or is_ours(entry) else record.caveat)


def _to_ask(record: SeatRecord, other: BotSpec | None) -> tuple[Entry, bool]:
    """The entry to ask, in the role of the one that played, and whether it is the user's own."""
    if other is None:
        return record.entry, record.is_users_own
    entry = one_entry(other)
    return replace(entry, role=record.entry.role), _is_users_own(entry)


def _is_users_own(entry: Entry) -> bool:
    """Whether a bot that the user named is theirs. One in a run's folder may be anybody's."""
    return are_the_users_own([entry]) and not layout.is_among_entries(path_in(entry.origin))
