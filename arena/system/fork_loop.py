"""What runs in the fork server. See `fork_server.py`."""

import gc
import os
import pickle
import signal
import socket
import sys
from contextlib import suppress

LONGEST_MESSAGE = 1 << 16
FIRST_INHERITED = 3
"""A child finds the descriptors that it inherits in order, from this number on."""


def fork_on_request() -> None:
    """Serve the socket on standard input until it closes. Only a forked child returns."""
    for needed_by_each in ("ctypes", "resource", "arena.system.copy_without_modes"):
        __import__(needed_by_each)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    children: set[int] = set()
    with socket.socket(fileno=os.dup(0)) as requests:
        while True:
            message, descriptors, _, _ = socket.recv_fds(requests, LONGEST_MESSAGE, 5)
            if not message:
                _end_groups(children)
                sys.exit()
            request = pickle.loads(message)
            answer: object
            try:
                if not isinstance(request, int):
                    children.add(answer := os.fork())
                elif (answer := _exit_status(request)) is not None:
                    children.discard(request)
            except OSError as error:
                answer = error
            if descriptors and answer == 0:
                break
            for descriptor in descriptors:
                os.close(descriptor)
            requests.send(pickle.dumps(answer))
    os.environ.update(request)
    for number, descriptor in enumerate(descriptors):
        if number != descriptor:
            os.dup2(descriptor, number)
            os.close(descriptor)


def _end_groups(children: set[int]) -> None:
    """Kill each child's process group. A child ends with us anyway, but its forks may not."""
    for child in children:
        with suppress(OSError):
            os.killpg(child, signal.SIGKILL)


def _exit_status(pid: int) -> int | None:
    ended, status = os.waitpid(pid, os.WNOHANG)
    return os.waitstatus_to_exitcode(status) if ended else None
