"""The rules that need only source, and the function that applies them. See also `one_answer`."""

import ast
from collections.abc import Callable, Collection
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from arena.records.faults import MESSAGE_CAP, Fault
from arena.source.cell_lines import in_cells
from arena.source.imports import Files
from arena.source.lint import conditions, functions, values
from arena.source.lint.parsed_file import LineMessages, ParsedFile
from arena.source.parsing import Unreadable, in_parser

_MOST_NOTES = 10


class Level(Enum):
    """How sure a rule is, and so where its slips are shown."""

    NOTE = "note"
    """The slip makes `check` fail, and every run notes it beside the bot."""
    PROBLEM = "problem"
    """The slip makes `check` fail."""
    DOUBT = "doubt"
    """`check` warns of the slip, and passes."""


RULES: dict[Callable[[ParsedFile], LineMessages], Level] = {
    functions.misnamed_answers: Level.NOTE,
    functions.methods_beside_functions: Level.NOTE,
    functions.nested_answers: Level.PROBLEM,
    values.color_among_chips: Level.PROBLEM,
    functions.defined_twice: Level.DOUBT,
    functions.unused_variants: Level.DOUBT,
    values.odd_comparisons: Level.DOUBT,
    conditions.bare_values: Level.DOUBT,
    conditions.functions_as_conditions: Level.DOUBT,
}


class Slip(NamedTuple):
    message: str
    file: str
    line: int

    def __str__(self) -> str:
        return str(Fault("", *self))


def find_slips(
    files: Files, main: str, level: Level, answering: Collection[str] = ()
) -> list[Slip]:
    """Apply the rules of one level to a bot's Python files. See `ParsedFile` for `answering`."""
    slips = []
    for path in (path for path in files if path.endswith(".py")):
        # If the bot needs a file that cannot be parsed, reading or loading it says so.
        with suppress(Unreadable):
            arguments = (level, path == main, frozenset(answering))
            for line, message in in_parser(_apply_rules, files[path], *arguments):
                placed = in_cells(Fault("", message, path, line), files.get)
                slips.append(Slip(message, placed.file, placed.line))
    return slips


def noted_slips(main: str, source: bytes, answering: Collection[str] = ()) -> list[Slip]:
    """Return the slips of a bot's main file that every run notes."""
    slips = find_slips({main: source}, main, Level.NOTE, answering)
    return [slip._replace(message=slip.message[:MESSAGE_CAP]) for slip in slips[:_MOST_NOTES]]


def notes_on(main: str, source: bytes, answering: Collection[str] = ()) -> list[str]:
    return [slip.message for slip in noted_slips(main, source, answering)]


def advice_for_no_answers(files: Files) -> str:
    """Say what to do about these files, none of which answers a decision."""
    notes = [note for path, source in files.items() for note in notes_on(path, source)]
    return " ".join(notes[:_MOST_NOTES]) or "Define at least one, such as should_draw(view)."


def no_answers_fault(main: str, source: bytes) -> Fault:
    """The fault of a bot that loads, and has no function that answers."""
    advice = advice_for_no_answers({main: source})
    file, line = next(((slip.file, slip.line) for slip in noted_slips(main, source)), (main, 0))
    return Fault("load", f"No function answers a decision. {advice}", file, line).tidied()


def _apply_rules(
    source: bytes, level: Level, is_main: bool, answering: frozenset[str]
) -> list[tuple[int, str]]:
    file = ParsedFile(ast.parse(source), is_main, answering)
    return sorted({slip for rule in RULES if RULES[rule] is level for slip in rule(file)})
