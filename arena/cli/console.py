"""Results go to standard output or a file; all else goes to standard error."""

import io
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from arena.text.printable import printable


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Not every console has every letter.


def say(text: str) -> None:
    print(printable(text))


def tell(text: str) -> None:
    sys.stdout.flush()
    print(printable(text), file=sys.stderr, flush=True)


def deliver(pieces: Iterable[str], file: Path | None, for_people: bool = False) -> None:
    """Write a result to a file or to standard output. Data is always UTF-8 with plain line ends."""
    if file is not None:
        from arena.saving import save

        save(pieces, file)
    elif for_people or sys.stdout.isatty():
        sys.stdout.writelines(piece.lstrip("\ufeff") for piece in pieces)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)
    sys.stdout.flush()


def deliver_either(result: Any, describe: Callable[[Any], str], format: str) -> None:
    """Print a dataclass, as JSON or in words."""
    import json
    from dataclasses import asdict

    if format == "json":
        deliver([json.dumps(asdict(result), indent=2) + "\n"], None)
    else:
        deliver([printable(describe(result))], None, for_people=True)
