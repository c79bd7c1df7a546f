"""What runs in the fork server. See `fork_server.py`."""

import gc
import os
import pickle
import signal
import socket
import sys

LONGEST_MESSAGE = 1 << 16


def fork_on_request() -> None:
    """Serve the socket on standard input until it closes. Only a forked child returns."""
    for needed_by_each in ("ctypes", "resource", "arena.system.copy_without_modes"):
        __import__(needed_by_each)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    with socket.socket(fileno=os.dup(0)) as requests:
        while True:
            message, descriptors, _, _ = socket.recv_fds(requests, LONGEST_MESSAGE, 4)
            if not message:
                sys.exit()
            request = pickle.loads(message)
            answer: object
            try:
                answer = _exit_status(request) if isinstance(request, int) else os.fork()
            except OSError as error:
                answer = error
            if descriptors and answer == 0:
                break
            for descriptor in descriptors:
                os.close(descriptor)
            requests.send(pickle.dumps(answer))
    environment, inherited = request
    os.environ.update(environment)
    for number, descriptor in zip((0, 1, 2, inherited), descriptors, strict=False):
        if number != descriptor:
            os.dup2(descriptor, number)
            os.close(descriptor)


def _exit_status(pid: int) -> int | None:
    ended, status = os.waitpid(pid, os.WNOHANG)
    return os.waitstatus_to_exitcode(status) if ended else None
