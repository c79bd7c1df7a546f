"""Parse what students hand in, in another process and within limits of time and memory.

A few megabytes of source can take gigabytes to parse, and deep nesting can crash Python. So
whatever parses a student's file, or walks its tree, is called through `in_parser`. Trusted
source is parsed in this process.
"""

import pickle
import sys
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from time import monotonic
from typing import Any, TypeVar, cast

from arena.errors import ArenaError
from arena.file_tree.limits import MB
from arena.host.our_packages import OUR_ROOT, own_sources
from arena.source.parser_process import reply_to
from arena.system.meters import Meter, open_meter

PARSE_BYTES = 1536 * MB
"""The memory for parsing one file: more than a bot's default, since a tree is larger than code."""
PARSE_SECONDS = 60
PARSE_RESULT_BYTES = 40 * MB
"""The largest result of parsing a file. Source can triple when it is converted to UTF-8."""

_Result = TypeVar("_Result")
_Call = tuple[Callable[..., object], tuple[Hashable, ...]]
_Reply = tuple[object, str]
"""A result, or why there is none."""

# Not multiprocessing, which would run the user's script again. Our paths go after the
# standard library's, so that a student's ast.py in the current folder is not imported.
_BOOTSTRAP = (
    "import sys; sys.path += sys.argv[1:]; from arena.source.parser_process import serve; serve()"
)
_CHECK_EVERY = 0.02
_REPLACE_ABOVE = 100 * MB


class Unreadable(Exception):
    """A file could not be parsed within the limits. The message is the cause, as a clause."""


def in_parser(function: Callable[..., _Result], *arguments: Hashable) -> _Result:
    """Return `function(*arguments)`, worked out in the parser's process. May raise Unreadable.

    The function is at the top level of a module, and returns plain data, never a syntax tree.
    It may recurse as deep as the tree goes. Equal calls may share one result: do not change it.
    """
    with one_parser():
        result, cause = _current.get().call((function, arguments))
    if cause:
        raise Unreadable(cause)
    return cast(_Result, result)


@contextmanager
def one_parser(trusted: bool = False) -> Iterator[None]:
    """Let the `in_parser` calls inside share a process and their results, until the block ends.

    If the source is `trusted`, no process is started. Of nested blocks, the outermost decides.
    """
    if _current.get(None):
        yield
        return
    parser = _Parser(trusted)
    token = _current.set(parser)
    try:
        yield
    finally:
        _current.reset(token)
        parser.stop()


class _Parser:
    """Starts the process when it is needed, watches it, and remembers its replies."""

    def __init__(self, trusted: bool) -> None:
        self._trusted = trusted
        self._replies: dict[_Call, _Reply] = {}
        self._process: Popen[bytes] | None = None
        self._meter: Meter | None = None

    def call(self, call: _Call) -> _Reply:
        if call not in self._replies:
            _, arguments = call
            # Our own bots are safe to parse, and are not worth the start of a process.
            if self._trusted or (arguments and arguments[0] in own_sources()):
                reply: _Reply | None = reply_to(*call)
            else:
                # A process that died may have been killed from outside, so try once more.
                reply = self._ask(call) or self._ask(call)
            self._replies[call] = reply or (None, "Python crashes on it")
        return self._replies[call]

    def stop(self) -> None:
        process, meter = self._process, self._meter
        self._process = self._meter = None
        if process:
            if meter:
                meter.kill()
            process.kill()
            with suppress(OSError), process:  # Closes the pipes.
                pass
            process.wait()

    def _start(self) -> None:
        paths = [str(path) for path in (OUR_ROOT, *sys.path) if path]
        command = [sys.executable, "-I", "-S", "-c", _BOOTSTRAP, *paths]
        try:
            self._process = Popen(
                command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, start_new_session=True
            )
            assert self._process.stdout
            # The process sends its own id: on Windows, a venv's Python is only a launcher.
            self._meter = open_meter(pickle.load(self._process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise ArenaError(
                f"{sys.executable} could not be started to read the bots' files ({error}). "
                "Close other programs and try again, or install the arena again."
            ) from None

    def _ask(self, call: _Call) -> _Reply | None:
        """Send one call, and wait for its reply. None if the process died."""
        if not self._process:
            self._start()
        assert self._process
        assert self._meter
        request = pickle.dumps((*call, PARSE_SECONDS, PARSE_RESULT_BYTES))
        replies: list[Any] = []
        # A thread, because Windows cannot wait on a pipe with a timeout.
        exchange = Thread(target=_exchange, args=(self._process, request, replies), daemon=True)
        deadline, size, excess = monotonic() + PARSE_SECONDS, 0, ""
        exchange.start()
        exchange.join(_CHECK_EVERY)
        while exchange.is_alive() and not excess:
            size = max(size, self._meter.size()[0])
            if size > PARSE_BYTES:
                excess = f"{PARSE_BYTES // MB:,} MB of memory"
            elif monotonic() > deadline:
                excess = f"{PARSE_SECONDS} seconds"
            exchange.join(_CHECK_EVERY)
        # Memory that one file leaves in use must not count against the next.
        if excess or not replies or size > _REPLACE_ABOVE:
            self.stop()
        exchange.join()
        if excess:
            return None, f"reading it takes more than {excess}, which is the limit"
        return replies[0] if replies else None


def _exchange(process: "Popen[bytes]", request: bytes, replies: list[Any]) -> None:
    assert process.stdin
    assert process.stdout
    with suppress(OSError, ValueError, EOFError, pickle.UnpicklingError):
        process.stdin.write(request)
        process.stdin.flush()
        replies.append(pickle.load(process.stdout))


_current: ContextVar[_Parser] = ContextVar("parser")
