"""Writes a moment as a pytest test."""

import os
from itertools import takewhile
from pathlib import Path
from string import Template
from textwrap import fill

from arena.commands.review.judge import LEAST_LOSS
from arena.commands.why.moment import Moment
from arena.commands.why.result import Why
from arena.entries.built_in import built_in_paths
from arena.entries.parameters import split_parameters
from arena.errors import UsageError
from arena.options import Options
from arena.saving.output import Output, new_code_file
from arena.story.retrace import indices_of
from arena.story.scene import as_code, scene_lines, scene_of
from arena.system.files import expand_home
from engine import Option

_TEST = Template('''\
"""One moment of a game. Run this file with pytest, or with python.

$scene
"""

${imports}import arena
from engine import Game, Rules

BOT = $bot


def test_${kind}_in_round_$round():
    # The bot plays the game up to this moment, and is then asked.
    asked = arena.ask(BOT, GAME, CHOICES_BEFORE$limits)
    print(asked.printed)

    # It is the same moment, and the bot has an answer.
    assert asked.view.me.$where == $chips
    assert asked.fault is None, str(asked.fault)

    # $reason
    assert $answer in $good


GAME = Game(
    Rules($rules),
    seed="$seed",
)

# What all the players chose before this moment. 0 is a decision's first choice.
CHOICES_BEFORE = """
$choices
"""

if __name__ == "__main__":
    test_${kind}_in_round_$round()
    print("The test passes.")
''')

_LIMITS = ("time_limit", "memory", "packages", "forbid")
_WIDTH = 96


def new_test_file(path: Path) -> Output:
    """Call this before the work: it may refuse."""
    if path.suffix != ".py":
        raise UsageError(f"A test is a Python file, so {path} must end in .py. Try test_moment.py.")
    return new_code_file(path)


def test_text(moment: Moment, why: Why, bot: str, file: Path) -> str:
    """A test of the `bot` at that path, to be saved as `file`."""
    record, turn = moment.record, moment.turn
    rules, is_built_in = turn.view.rules, bot in built_in_paths()
    before = takewhile(lambda other: other is not turn, record.all_turns)
    limits = {name: getattr(record.settings, name) for name in _LIMITS}
    good, reason = _good_answers(moment, why)
    return _TEST.substitute(
        scene="\n".join(scene_lines(scene_of(turn.view, turn.choice))),
        imports="" if is_built_in else "from pathlib import Path\n\n",
        bot=_string_literal(bot) if is_built_in else _path(bot, file),
        kind=turn.decision.kind,
        round=turn.view.round,
        limits="".join(
            f", {name}={_string_literal(value) if isinstance(value, str) else value}"
            for name, value in limits.items()
            if value != getattr(Options(), name)
        ),
        where="pot" if turn.view.me.pot else "bag",
        chips=as_code(turn.view.me.pot or turn.view.me.bag),
        reason=reason,
        answer="str(asked.answer)" if isinstance(turn.choice, Option) else "asked.answer",
        good=_list_literal(good),
        rules=f'{rules.players}, books="{rules.books}", cards={rules.cards}, '
        f"test_tubes={rules.test_tubes}",
        seed=record.settings.deal_seed(record.deal),
        choices=fill(" ".join(indices_of(before)), _WIDTH),
    )


def _good_answers(moment: Moment, why: Why) -> tuple[list[str], str]:
    """The answers that pass, best first, and the reason."""
    appraisal = moment.appraisal
    good = [choice for choice in appraisal.choices if appraisal.loss(choice) < LEAST_LOSS]
    if why.has_answer and why.answer in good:
        return [as_code(why.answer)], "Its answer was good, and this keeps it so."
    good.sort(key=appraisal.loss)
    reason = f"The answers within {LEAST_LOSS} points of the best, by the expert's estimate."
    return list(map(as_code, good)), reason


def _list_literal(items: list[str]) -> str:
    if len(line := ", ".join(items)) < _WIDTH - len("    assert str(asked.answer) in []"):
        return f"[{line}]"
    return "[\n" + "".join(f"        {item},\n" for item in items) + "    ]"


def _path(bot: str, file: Path) -> str:
    """The bot's place as seen from the test, so that the two can be moved together."""
    place, parameters = split_parameters(bot)
    path = expand_home(place).resolve()
    if path.anchor == (folder := file.resolve().parent).anchor:
        path = Path(os.path.relpath(path, folder))
    spec = f"{path.as_posix()}:{parameters}" if parameters else path.as_posix()
    return f"Path(__file__).parent / {_string_literal(spec)}"


def _string_literal(value: str) -> str:
    return repr(value) if {'"', "\\"} & set(value) or not value.isprintable() else f'"{value}"'
