"""What a rule is given, and what it gives back."""

import ast
from collections.abc import Iterator
from typing import NamedTuple


class ParsedFile(NamedTuple):
    tree: ast.Module
    is_main: bool
    answering: frozenset[str]
    """The names of the functions that the bot was seen to answer with, when it was loaded."""


LineMessages = Iterator[tuple[int, str]]
"""The line of each slip, and a sentence or two for its author."""
