"""What the probe tries from inside the sandbox. Every target is one that the probe has set up."""

import os
import socket
import sys
from collections.abc import Callable
from pathlib import Path

from arena.system.refusals import is_refusal


def refusals(permitted: str, forbidden: str, port: int) -> list[bool]:
    """Whether a read, a write, a connection and a new process were refused.

    Raises OSError if the permitted file cannot be read.
    """
    Path(permitted).read_bytes()
    return [
        _is_refused(Path(forbidden).read_bytes),
        _is_refused(lambda: Path(forbidden).write_bytes(b"changed")),
        _is_refused(lambda: _connect(port)),
        _is_refused(_start_a_process),
    ]


def _is_refused(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except OSError as error:  # A failure for any other reason shows no guard.
        return is_refusal(error)
    return False


def _connect(port: int) -> None:
    with socket.socket() as connection:
        connection.settimeout(2)
        connection.connect(("127.0.0.1", port))


def _start_a_process() -> None:
    if sys.platform == "win32":
        import subprocess

        subprocess.run([sys.executable, "-S", "-c", ""])
    else:
        os.waitpid(os.fork() or os._exit(0), 0)
