"""The packages that a bot's `requirements.txt` or `pyproject.toml` names."""

import re
from contextlib import suppress
from typing import Any

from arena.source.parsing import Unreadable, in_parser
from arena.text.decoding import decode_text
from arena.text.toml_reading import MOST_BYTES, toml_table

REQUIREMENT_FILES = ("pyproject.toml", "requirements.txt")

_COMMENT_OR_OPTION = re.compile(r"(^|\s)(#|--?[a-z]).*|\\$")


def requirements_in(name: str, content: bytes) -> list[str]:
    """What one of `REQUIREMENT_FILES` says that the bot needs, as in `numpy>=2`.

    A file that cannot be read names nothing: the bot may play all the same.
    """
    with suppress(Unreadable):
        if len(content) <= MOST_BYTES:
            return in_parser(_requirements, content, name)
    return []


def _requirements(content: bytes, name: str) -> list[str]:
    text = decode_text(content)
    if not name.endswith(".toml"):
        lines = (_COMMENT_OR_OPTION.sub("", line).strip() for line in text.splitlines())
        return list(filter(None, lines))
    try:
        table = toml_table(text)
    except (ValueError, RecursionError):
        return []
    poetry = _list_at(table, "tool", "poetry", "dependencies")
    packages = [name for name in poetry if name != "python"]
    return _list_at(table, "project", "dependencies") + packages


def _list_at(value: Any, *keys: str) -> list[str]:
    """The strings in the list, or the keys of the table, that these keys lead to."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    items = value if isinstance(value, list | dict) else ()
    return [item for item in items if isinstance(item, str)]
