"""Takes a bot through a game up to a decision, and asks it. It needs no store and no process."""

from collections.abc import Collection, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field

from arena.commands.why.debugger import answer_in_debugger
from arena.entries.entry import Entry
from arena.records.faults import FORFEITS, BotFault, Fault
from arena.seats.in_process import InProcessSeat
from arena.seats.launch import one_launcher
from arena.seats.loaded_bots import bot_seat
from arena.seats.prints import prints_captured
from arena.seats.seat import PRINT_CAP, Seat
from arena.story.retrace import Turn
from arena.tournament.executors import preserve_random_state
from arena.tournament.listener import Listener
from arena.tournament.loading import all_loaded, scratch_copies
from arena.tournament.settings import Settings
from bots import house
from engine import Choice, View
from engine.view import SeatContext, unpack_view


@dataclass(frozen=True)
class Difference:
    """An earlier decision at which the bot did not choose what the game has."""

    decision: int
    round: int
    kind: str
    played: Choice
    answer: Choice


@dataclass
class Answer:
    """What a bot made of one decision."""

    view: View = field(repr=False)
    asked: str | None = None
    """The bot's name. None if there was no code to ask."""
    answer: Choice = None
    """Its choice. None if it had a fault."""
    printed: str = ""
    fault: Fault | None = None
    forfeited_at: int | None = None
    """The earlier decision at which `fault` ended its game, so that it never got here."""
    left_to_house: bool = False
    differences: list[Difference] = field(default_factory=list, repr=False)

    @property
    def has_answer(self) -> bool:
        """Whether `answer` is the bot's choice. None can be one."""
        return bool(self.asked) and self.fault is None


def ask_entry(
    entry: Entry,
    settings: Settings,
    earlier: Sequence[Turn],
    view: View,
    listener: Listener,
    debug: bool = False,
) -> Answer:
    """Load a bot, ask it a seat's `earlier` turns, and then the decision of `view`."""
    with ExitStack() as stack:
        launcher = stack.enter_context(one_launcher())
        stack.enter_context(preserve_random_state())
        (source,) = stack.enter_context(scratch_copies(all_loaded([entry], settings, 1, listener)))
        seat = stack.enter_context(closing(bot_seat(source, settings.limits, launcher)))
        if isinstance(seat, InProcessSeat):
            stack.enter_context(prints_captured())
        else:
            seat.may_retry = False  # A retry would hide the forfeit that the user wants to see.
        answer = Answer(view, entry.name)
        _Interview(seat, answer).ask(earlier, debug)
        return answer


class _Interview:
    """Asks one seat, and fills in its `Answer`."""

    def __init__(self, seat: Seat, answer: Answer) -> None:
        self._seat, self._answer = seat, answer
        self._kinds: Collection[str] = ()
        # A context of its own, so that `view.rng` starts afresh each time that a bot is asked.
        self._context = SeatContext(unpack_view(answer.view)[2].seed)

    def ask(self, earlier: Sequence[Turn], debug: bool) -> None:
        seat, answer = self._seat, self._answer
        number = 1
        try:
            self._kinds = seat.start_game(self._in_own_context(answer.view))
            seat.allow_prints(0)
            for turn in earlier:
                self._follow(turn)
                number += 1
            seat.printed()  # Drop what it printed as it loaded.
            seat.allow_prints(PRINT_CAP)
            answer.answer = self._choice(answer.view, debug)
        except BotFault as error:
            answer.fault = error.fault
            answer.forfeited_at = number if number <= len(earlier) else None
        if not (answer.fault and answer.fault.cause in FORFEITS):
            seat.allow_prints(0)  # This waits for prints that are still on their way.
        seat.end_game()
        answer.printed = "" if answer.forfeited_at else seat.printed()

    def _follow(self, turn: Turn) -> None:
        """Ask an earlier decision. Whatever the bot says, the game goes on as it went."""
        try:
            choice = self._choice(turn.view)
        except BotFault as error:
            if error.fault.cause in FORFEITS:
                raise
            choice = turn.decision.choices[0]
        if choice != turn.choice:
            where = turn.number, turn.view.round, turn.decision.kind
            self._answer.differences.append(Difference(*where, turn.choice, choice))

    def _choice(self, view: View, debug: bool = False) -> Choice:
        view, decision, seat = self._in_own_context(view), view.decision, self._seat
        assert decision
        self._answer.left_to_house = decision.kind not in self._kinds
        if self._answer.left_to_house:
            index = decision.read(house.choose(view, decision))
        elif debug and isinstance(seat, InProcessSeat):
            index = answer_in_debugger(seat, view, decision)
        else:
            index = seat.answer(view, decision)
        choice: Choice = decision.choices[index]
        return choice

    def _in_own_context(self, view: View) -> View:
        return View(unpack_view(view)[0], view.seat, self._context)
