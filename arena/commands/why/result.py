"""What `arena why` found, as data and in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import fill
from typing import Any

from tabulate import tabulate

from arena.commands.review.judge import LEAST_LOSS
from arena.commands.why.asking import Answer
from arena.commands.why.moment import Moment
from arena.records.faults import FORFEITS, Fault
from arena.seats.seat import PRINT_CAP
from arena.story.scene import ShownChoice, as_code, in_words, scene_lines, scene_of
from arena.text.english import counted
from arena.text.printable import WIDTH, one_line
from engine import Choice
from engine.view import as_json


@dataclass(kw_only=True)
class Why(Answer):
    """One decision of a game, beside the answer of a bot that was asked it again."""

    bot: str
    game: int
    seat: int
    decision: int
    kind: str
    choices: tuple[Choice, ...]
    estimates: list[float]
    """Each choice's final points by the expert's estimate, less those of the best choice."""
    played: Choice
    loss: float
    _moment: Moment = field(repr=False, compare=False)
    _caveat: str = field(repr=False, compare=False)

    @staticmethod
    def of(moment: Moment, answer: Answer, caveat: str = "") -> "Why":
        record, turn = moment.record, moment.turn
        return Why(
            **vars(answer),
            bot=record.entry.name,
            game=record.game,
            seat=record.seat,
            decision=turn.number,
            kind=turn.decision.kind,
            choices=turn.decision.choices,
            estimates=[round(estimate, 3) for estimate in moment.appraisal.estimates],
            played=turn.choice,
            loss=round(moment.appraisal.loss(turn.choice), 3),
            _moment=moment,
            _caveat=caveat,
        )

    def to_dict(self) -> dict[str, Any]:
        shown = {name: value for name, value in vars(self).items() if not name.startswith("_")}
        view = shown.pop("view").to_dict()
        return {**as_json(shown), "view": view}


def describe(why: Why) -> str:
    also = [why.answer] if why.has_answer else []
    return "\n".join([*moment_lines(why._moment, *also), "", *answer_lines(why)]) + "\n"


def moment_lines(moment: Moment, *also: Choice) -> Iterator[str]:
    """What the bot saw, and what happened in the game. `also` are further choices to show."""
    record, turn, appraisal = moment.record, moment.turn, moment.appraisal
    name, for_the_win = record.entry.name, appraisal.for_the_win
    if for_the_win is not None:
        also += (appraisal.choices[for_the_win],)
    scene = scene_of(turn.view, turn.choice, appraisal.estimates, also)
    where = f"game {record.game}, seat {record.seat}"
    yield f"{name} in {where}: decision {turn.number} of {len(record.turns)}\n"
    yield from scene_lines(scene)
    yield "\n" + _table(scene.choices)
    if scene.more_choices:
        yield f"And {counted(scene.more_choices, 'worse choice')}."
    yield "Points: what each answer loses by the end of the game, by the expert's estimate."
    if for_the_win is not None and appraisal.estimates[for_the_win]:
        choice = _named(moment, appraisal.choices[for_the_win])
        yield f"But to win, the expert itself answers {choice}, so that is no loss."
    if (forfeit := record.forfeited_at) and forfeit < turn.number:
        yield f"\nIn the game, {name} had forfeited at decision {forfeit}, and was not asked this."
    elif found := record.faults.get(turn.number):
        what = "forfeited" if turn.number == forfeit else "had a fault"
        what = what if found.is_certain else "may have repeated a fault"
        yield f"\nIn the game, {name} {what} here, so the passive choice was played."
        yield f"  {one_line(str(found.fault))}"


def _table(choices: Sequence[ShownChoice]) -> str:
    rows = [
        (
            f"{choice.code}  ({choice.words})" if choice.words else choice.code,
            f"{choice.estimate:.1f}" if round(choice.estimate or 0, 1) else "best",
            "<- played" if choice.is_played else "",
        )
        for choice in choices
    ]
    headers, sides = ["Answer", "Points", ""], ("left", "right", "left")
    return tabulate(rows, headers, "plain", disable_numparse=True, colalign=sides)


def answer_lines(why: Why) -> Iterator[str]:
    """What the bot printed and answered when it was asked again."""
    name = why.asked
    if name is None:
        yield f"The run holds no code of {why.bot}. To ask a bot, name it with --with."
        return
    if why._caveat:
        yield f"{why._caveat}\n"
    if why.differences:
        first = why.differences[0]
        yield fill(
            f"On the way here, {name} answered {counted(len(why.differences), 'decision')} "
            f"differently, and the game went on as it was played. The first was decision "
            f"{first.decision}, {first.kind}() in round {first.round}: {as_code(first.answer)}, "
            f"not {as_code(first.played)}.",
            WIDTH,
        )
        yield ""
    if why.printed:
        yield f"{name} prints:"
        yield from (f"  | {line}" for line in why.printed.splitlines())
        if len(why.printed.encode()) >= PRINT_CAP:
            yield "  (The rest is left out.)"
    if why.fault:
        yield from _fault_lines(name, why.fault, why.forfeited_at)
        return
    yield verdict_line(why)


def is_good(why: Why) -> bool:
    """Whether the bot's answer loses nothing, as far as the expert can tell."""
    return why.has_answer and why._moment.appraisal.loss(why.answer) < LEAST_LOSS


def verdict_line(why: Why) -> str:
    """What a bot without a fault answered, and what that is worth."""
    name, moment = why.asked, why._moment
    who = f"{name} has no {why.kind}(), so house" if why.left_to_house else name
    loss = moment.appraisal.loss(why.answer)
    same = "as in the game" if why.answer == why.played else "unlike in the game"
    verdict = "That is good." if is_good(why) else f"That loses about {loss:.1f} points."
    return f"{who} answers {_named(moment, why.answer)}, {same}. {verdict}"


def _fault_lines(name: str, fault: Fault, forfeited_at: int | None) -> Iterator[str]:
    if forfeited_at:
        yield f"{name} does not get this far: it forfeits at decision {forfeited_at}."
    else:
        yield f"{name} {'forfeits' if fault.cause in FORFEITS else 'has a fault'} here."
    yield from (line for line in fault.traceback.splitlines() if line.startswith("  "))
    yield f"  {one_line(fault.message if fault.traceback else str(fault))}"


def _named(moment: Moment, choice: Choice) -> str:
    words = in_words(moment.turn.view, moment.turn.decision, choice)
    return f"{as_code(choice)} ({words})" if isinstance(choice, bool) else as_code(choice)
