"""What runs in the parser's process: it takes calls on standard input, and answers each."""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Sequence

from arena.system.confinement import die_with_parent

# Python's parser stops at 6,000 levels, so even a recursive walk of any tree fits.
_RECURSION_LIMIT = 30_000
_STACK_BYTES = 64 * 2**20


def serve() -> None:
    """Answer calls until standard input closes, as it does when the parent is killed."""
    die_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    threading.stack_size(_STACK_BYTES)
    thread = threading.Thread(target=_answer_calls)
    thread.start()
    thread.join()


def _answer_calls() -> None:
    calls, replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # A print must not get among the replies.
    reply = pickle.dumps(os.getpid())
    while True:
        replies.write(reply)
        replies.flush()
        try:
            function, arguments, seconds, most_bytes = pickle.load(calls)
        except EOFError:
            return
        # A time limit in case the parent is gone. Unlike a thread, it can interrupt `ast.parse`.
        faulthandler.dump_traceback_later(2 * seconds, exit=True)
        reply = pickle.dumps(reply_to(function, arguments))
        if len(reply) > most_bytes:
            reply = pickle.dumps((None, f"what it holds takes over {most_bytes >> 20} MB"))
        faulthandler.cancel_dump_traceback_later()


def reply_to(function: Callable[..., object], arguments: Sequence[object]) -> tuple[object, str]:
    """Make a call. Returns its result and "", or else None and why it failed."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Such as those about a student's odd escapes.
            return function(*arguments), ""
    except Exception as error:
        return None, f"reading it ended in {type(error).__name__}"
