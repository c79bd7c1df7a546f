"""Results go to standard output or a file; all else goes to standard error.

`--quiet` hides what goes through `tell`, and never what goes through `warn`.
"""

import errno
import io
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

import click

from arena.system.modes import make_private
from arena.text.printable import printable

if TYPE_CHECKING:
    from arena.saving.output import Output

_QUIET = "arena.quiet"


def prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            # The stream is closed. Take its descriptor, which a file of the run would get.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Not every console has every letter.


def discard(stream: TextIO) -> None:
    """Send the rest of a stream nowhere, so that no later write or flush fails."""
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


@contextmanager
def _writing_results() -> Iterator[None]:
    """Flush standard output. A reader that has seen enough, such as `head`, is no error."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        discard(sys.stdout)


def say(text: str) -> None:
    """Print a result, on standard output."""
    with _writing_results():
        print(printable(text))


def set_quiet(context: click.Context, _: click.Parameter, is_given: bool) -> None:
    """The callback of `--quiet`. The choice is kept with the command, and so ends with it."""
    context.meta[_QUIET] = is_given


def is_quiet() -> bool:
    context = click.get_current_context(silent=True)
    return bool(context and context.meta.get(_QUIET))


def tell(text: str) -> None:
    """Print a remark that the user can do without, on standard error."""
    if not is_quiet():
        warn(text)


def warn(text: str) -> None:
    """Print an error, a warning or a question's words. The work goes on if nobody can read it."""
    with suppress(OSError):
        sys.stdout.flush()
    try:
        print(printable(text), file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)


def can_ask() -> bool:
    """Whether a person can see a question, and answer it."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def is_one_screen() -> bool:
    """Whether results and remarks go to the same place, so that their reader sees both."""
    try:
        results, remarks = os.fstat(sys.stdout.fileno()), os.fstat(sys.stderr.fileno())
    except OSError:
        return False
    # On Windows, consoles and pipes all have the inode number 0.
    is_one_file = bool(results.st_ino) and os.path.samestat(results, remarks)
    return is_one_file or (sys.stdout.isatty() and sys.stderr.isatty())


def deliver(pieces: Iterable[str], file: "Output | None", for_people: bool = False) -> None:
    """Write a result to a file or to standard output. Data is always UTF-8 with plain line ends."""
    if file is not None:
        file.write(pieces)
        return
    with _writing_results():
        _print_result(pieces, for_people)


def _print_result(pieces: Iterable[str], for_people: bool) -> None:
    if for_people or sys.stdout.isatty():
        sys.stdout.writelines(piece.lstrip("\ufeff") for piece in pieces)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(piece.encode() for piece in pieces)


def deliver_secrets(text: str) -> None:
    """Print what cannot be shown again, or raise OSError. A file that takes it becomes private."""
    if sys.__stdout__ is None:
        raise OSError(errno.EBADF, "it is closed")
    descriptor = None
    with suppress(io.UnsupportedOperation):
        if stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode):
            descriptor = sys.stdout.fileno()
            make_private(descriptor)
    _print_result([text], for_people=False)
    sys.stdout.flush()
    if descriptor is not None:
        os.fsync(descriptor)


def deliver_either(
    result: Any, describe: Callable[[Any], str], format: str, file: "Output | None" = None
) -> None:
    """Print a dataclass or write it to a file, as JSON or in words."""
    import json
    from dataclasses import asdict

    if format == "json":
        data = result.to_dict() if hasattr(result, "to_dict") else asdict(result)
        deliver([json.dumps(data, indent=2) + "\n"], file)
    else:
        deliver([printable(describe(result))], file, for_people=True)
