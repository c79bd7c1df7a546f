"""Text from users and bots must stay text in Markdown, also where GitHub or GitLab shows it."""

import re

from arena.text.printable import one_line

_WORD = re.compile(r"([^\s`|\\]*[^\s`|\\.,;])")
"""A word has nothing that would end a code span or a table's cell, nor the punctuation after it."""
_LINKED = re.compile(r"@|://|www\.|[#!]\d|\bGH-\d|:[a-z+][\w+-]*:", re.IGNORECASE)
"""A mention, an address, an issue or an emoji. Sites find these even behind a backslash."""
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")
"""An underscore inside a word is no markup."""
_BLOCK_START = re.compile(r"^(\d+(?=[.)](?: |$))|(?=#|[-+]+(?: |$)))")
"""The place for the backslash that keeps a line from being a list, a heading or a rule."""


def markdown_text(text: str) -> str:
    r"""Escape text for a paragraph or a table's cell.

    >>> print(markdown_text("# my_bot says *hi* to @all"))
    \# my_bot says \*hi\* to `@all`
    """
    pieces = (
        f"`{piece}`" if _LINKED.search(piece) else _MARKUP.sub(r"\\\g<0>", piece)
        for piece in _WORD.split(one_line(text))
    )
    return _BLOCK_START.sub(r"\1\\", "".join(pieces))
