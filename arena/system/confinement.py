"""What a process does to itself before it runs a stranger's code."""

import faulthandler
import os
import signal
import struct
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from arena.system import LINUX
from arena.system.disk import limit_file_size
from arena.system.stacks import allow_large_stacks
from arena.system.thread_pools import allow_thread_pools

_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SECCOMP_MODE_FILTER = 2
_SECCOMP_SET_MODE_FILTER, _SECCOMP_NEW_LISTENER = 1, 8
_LANDLOCK_RESTRICT_SELF = 446  # The same on every architecture.
_SEATBELT_LIBRARY = "/usr/lib/libSystem.B.dylib"

_SPARE_ADDRESS_SPACE = 4 << 30  # Libraries reserve far more than they touch.
OPEN_FILES = 128
_WATCH_EVERY = 0.1


class ForkRules(NamedTuple):
    """The seccomp rules of a process that is to fork for each game. See `forks.py`."""

    socket: int
    """The inherited descriptor through which the gate's listener goes to the referee."""
    seccomp_call: int
    gate: bytes
    """A filter that makes each fork and signal wait for the listener."""
    behind_gate: bytes
    """The filter that takes the place of the usual one, if the gate is up."""


class SandboxRules(NamedTuple):
    """A sandbox, ready to be entered. See `sandbox.py`."""

    landlock: int | None = None
    """The descriptor of a ruleset, which the process has inherited."""
    seccomp: bytes = b""
    seatbelt: tuple[bytes, ...] = ()
    """A profile and its parameters. See `seatbelt.py`."""
    forks: ForkRules | None = None


def die_with_parent() -> None:
    """Have the kernel kill this process when its parent ends. Only Linux can."""
    if LINUX:
        call_libc("prctl", _PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)


def confine(memory: int, rules: SandboxRules) -> None:
    """Set the limits and enter the sandbox. If that fails, it raises, and no bot runs."""
    die_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    faulthandler.enable(2, all_threads=False)
    allow_large_stacks(memory << 20)
    if sys.platform == "win32":
        return
    import resource

    os.setpgid(0, 0)  # So that whatever it starts can be ended with it.
    faulthandler.register(signal.SIGUSR1, 2, all_threads=False)
    limits = {resource.RLIMIT_CORE: 0, resource.RLIMIT_NOFILE: OPEN_FILES}
    if LINUX:
        limits[resource.RLIMIT_DATA] = memory << 20
        limits[resource.RLIMIT_AS] = (memory << 20) + _SPARE_ADDRESS_SPACE
    for which, most in limits.items():
        with suppress(ValueError):  # It is lower already.
            resource.setrlimit(which, (most, most))
    if rules == SandboxRules():  # No sandbox was asked for.
        return
    limit_file_size()
    allow_thread_pools()
    if rules.seatbelt:
        _enter_seatbelt(*rules.seatbelt)
    else:
        _enter_sandbox(rules)


def _enter_seatbelt(profile: bytes, *parameters: bytes) -> None:
    import ctypes

    ended_by_null = (ctypes.c_char_p * (len(parameters) + 1))(*parameters)
    error = ctypes.c_char_p()
    enter = ctypes.CDLL(_SEATBELT_LIBRARY).sandbox_init_with_parameters
    if enter(profile, ctypes.c_uint64(0), ended_by_null, ctypes.byref(error)):
        reason = (error.value or b"").decode(errors="replace")
        raise OSError(f"Seatbelt refused the profile: {' '.join(reason.split())}")


def _enter_sandbox(rules: SandboxRules) -> None:
    call_libc("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if rules.landlock is not None:
        call_libc("syscall", _LANDLOCK_RESTRICT_SELF, rules.landlock, 0)
        os.close(rules.landlock)
    if rules.seccomp:
        from arena.system.copy_without_modes import skip_file_modes

        skip_file_modes()
        program = rules.seccomp
        if rules.forks and _put_up_gate(rules.forks):
            program = rules.forks.behind_gate
        _add_filter(program, "prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER)


def _put_up_gate(rules: ForkRules) -> bool:
    import socket

    with socket.socket(fileno=rules.socket) as referee:
        call = (rules.seccomp_call, _SECCOMP_SET_MODE_FILTER, _SECCOMP_NEW_LISTENER)
        try:
            listener = _add_filter(rules.gate, "syscall", *call)
        except OSError:
            return False
        socket.send_fds(referee, [b"."], [listener])
        os.close(listener)  # Or the bot could answer itself.
    return True


def _add_filter(program: bytes, function: str, *arguments: int) -> int:
    import ctypes

    code = ctypes.create_string_buffer(program)
    header = struct.pack("HP", len(program) // 8, ctypes.addressof(code))
    pinned = ctypes.create_string_buffer(header)
    return call_libc(function, *arguments, ctypes.addressof(pinned), 0, 0)


def call_libc(name: str, *arguments: int) -> int:
    import ctypes

    result: int = getattr(ctypes.CDLL(None, use_errno=True), name)(*map(ctypes.c_ulong, arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{name}({arguments[0]}) failed")
    return result


def start_watchdog(parent: int, tick: Callable[[], None]) -> None:
    """Where the kernel does not help, a thread ends this process when its parent is gone."""
    if LINUX:
        return
    import threading

    def watch() -> None:
        with suppress(OSError):
            while _is_alive(parent):
                tick()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _is_alive(parent: int) -> bool:
    if sys.platform == "win32":
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent)
        try:
            waited = _winapi.WaitForSingleObject(handle, int(1000 * _WATCH_EVERY))
        finally:
            _winapi.CloseHandle(handle)
        return waited == _winapi.WAIT_TIMEOUT
    time.sleep(_WATCH_EVERY)
    return os.getppid() == parent
