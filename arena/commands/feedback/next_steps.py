"""Tells a student what is wrong with their bot, and what to do, in short and simple sentences."""

from typing import NamedTuple

from arena.records.reasons import Reason, ReasonKind


class Step(NamedTuple):
    text: str
    command: str = ""


class Explanation(NamedTuple):
    heading: str
    details: str
    steps: list[Step]


HAND_IN = Step("Hand in your bot. If the deadline has passed, ask your teacher first.")
UPLOAD = Step("Upload your bot on the page “My bot”.")
UPLOAD_HERE = Step("Upload your bot with the form on this page.")
CLOSED = Step("Uploads are closed. Ask your teacher if you may still hand in your bot.")

_FIX = Step("Read the message, and fix what it says.")
_CHECK = Step("Try your bot on your own computer:", "arena check my_bot.py")
_CHECK_ANYWHERE = _CHECK._replace(text="Press Check in the workshop. Or on your own computer:")

_HEADINGS = {
    ReasonKind.BROKEN: "Your {new}bot does not start",
    ReasonKind.IMPORT: "Your {new}bot imports something that the contest does not have",
    ReasonKind.FORBIDDEN: "Your {new}bot uses a built-in bot that is not allowed",
    ReasonKind.NO_BOT: "We could not read a bot from your {new}work",
    ReasonKind.TOO_SLOW: "Your {new}bot is too slow",
    ReasonKind.UNTRIED: "We could not try your {new}bot",
    ReasonKind.FORFEITS: "Your {new}bot does not finish most of its games",
    ReasonKind.WAITING: "Your {new}bot was still waiting to be tried",
    ReasonKind.TOO_LATE: "Your {new}bot came too late",
    ReasonKind.MISSING: "We have no {new}bot from you",
    ReasonKind.REMOVED: "You were removed from the league",
    ReasonKind.UNKNOWN: "Your {new}bot could not play",
}


def explain(reason: Reason, hand_in: Step, has_older_bot: bool = False) -> Explanation:
    """Word a reason for a student. `hand_in` is the step that tells them how to hand in a bot."""
    heading = _HEADINGS[reason.kind].format(new="new " if has_older_bot else "")
    heading_says_all = reason.kind in (ReasonKind.MISSING, ReasonKind.WAITING)
    details = "" if heading_says_all else str(reason)
    return Explanation(heading, details, _steps(reason.kind, hand_in))


def explain_faults(hand_in: Step) -> Explanation:
    fix = Step("Find “Faults” on this page, and fix the first one.")
    return Explanation("Your bot has faults", "", [fix, _check(hand_in), hand_in])


def explain_slips(slips: str, hand_in: Step) -> Explanation:
    return Explanation(
        "Your bot may not do what you meant", slips, [_FIX, _check(hand_in), hand_in]
    )


def explain_problem(problem: str, hand_in: Step) -> Explanation:
    steps = [_FIX, _check(hand_in), hand_in]
    return Explanation("Your bot plays, but it has a problem", problem, steps)


def _check(hand_in: Step) -> Step:
    """Whoever hands in by the server has its workshop."""
    return _CHECK if hand_in == HAND_IN else _CHECK_ANYWHERE


def _steps(kind: ReasonKind, hand_in: Step) -> list[Step]:
    match kind:
        case ReasonKind.BROKEN | ReasonKind.NO_BOT | ReasonKind.UNKNOWN:
            return [_FIX, _check(hand_in), hand_in]
        # `arena check` would find nothing wrong with the next two, on the student's computer.
        case ReasonKind.IMPORT:
            return [
                Step("Check the spelling of the import."),
                Step("If it is your own file, put it in one zip with your bot."),
                Step("If it is a package, write your bot without it, or ask your teacher."),
                hand_in,
            ]
        case ReasonKind.FORBIDDEN:
            return [Step("Remove the lines that use that bot, and write your own code."), hand_in]
        case ReasonKind.TOO_SLOW:
            return [Step("Make your bot do less work for each decision."), _check(hand_in), hand_in]
        case ReasonKind.FORFEITS:
            return [
                Step("Read the findings of that version, and fix them."),
                hand_in,
                Step("Or let it play as it is, with the button “Play this version”."),
            ]
        case ReasonKind.UNTRIED:
            return [Step("Show this page to your teacher. You do not need to change your bot.")]
        case ReasonKind.WAITING:
            return [Step("You do not need to do anything. If it loads, it plays next time.")]
        case ReasonKind.TOO_LATE:
            ask = Step("Ask your teacher if it can still count. Only your teacher can decide.")
            # Only the live page knows that uploads are open again, as in a new week.
            return [ask, hand_in] if hand_in == UPLOAD_HERE else [ask]
        case ReasonKind.MISSING:
            return [hand_in, Step("If you did that already, tell your teacher.")]
        case ReasonKind.REMOVED:
            return [Step("Talk to your teacher. Only your teacher can let you back in.")]
