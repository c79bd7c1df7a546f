"""A Windows Job Object: the bot's memory is capped, it starts no program, and it dies with us."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import c_int, c_int64, c_size_t, c_uint32, c_uint64, c_void_p

_ACTIVE_PROCESS, _PROCESS_MEMORY, _DIE_ON_EXCEPTION, _KILL_ON_CLOSE = 0x8, 0x100, 0x400, 0x2000
_EXTENDED_LIMIT_INFORMATION = 9
_PROCESS_TERMINATE, _PROCESS_SET_QUOTA = 0x1, 0x100


class _BasicLimits(ctypes.Structure):
    """JOBOBJECT_BASIC_LIMIT_INFORMATION"""

    _fields_ = (
        ("user_times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set", c_size_t * 2),
        ("active_processes", c_uint32),
        ("affinity", c_size_t),
        ("priority_and_scheduling", c_uint32 * 2),
    )


class _ExtendedLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

    _fields_ = (
        ("basic", _BasicLimits),
        ("io_counters", c_uint64 * 6),
        ("process_memory", c_size_t),
        ("job_memory_and_peaks", c_size_t * 3),
    )


def put_in_job(pid: int, memory: int) -> Callable[[], object]:
    """Put a process in a job of its own, with `memory` MB. Raises OSError if Windows refuses.

    Returns a function that closes the job, which ends the process. So does our own end.
    """
    limits = _ExtendedLimits()
    # Without _DIE_ON_EXCEPTION, a crash could wait for a click in an error box.
    limits.basic.flags = _ACTIVE_PROCESS | _PROCESS_MEMORY | _DIE_ON_EXCEPTION | _KILL_ON_CLOSE
    limits.basic.active_processes = 1
    limits.process_memory = min(memory << 20, sys.maxsize)
    job = c_void_p(_call("CreateJobObjectW", c_void_p, None, None))
    try:
        information = (_EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits))
        _call("SetInformationJobObject", c_int, job, *information)
        rights = _PROCESS_TERMINATE | _PROCESS_SET_QUOTA
        process = c_void_p(_call("OpenProcess", c_void_p, rights, False, pid))
        try:
            _call("AssignProcessToJobObject", c_int, job, process)
        finally:
            _call("CloseHandle", c_int, process)
    except OSError:
        _call("CloseHandle", c_int, job)
        raise
    return lambda: _call("CloseHandle", c_int, job)


def _call(name: str, returns: type[c_int | c_void_p], *arguments: object) -> int:
    if sys.platform == "win32":
        function = getattr(ctypes.WinDLL("kernel32", use_last_error=True), name)
        function.restype = returns
        if result := function(*arguments):
            return int(result)
        raise ctypes.WinError(ctypes.get_last_error())
    raise OSError(f"Only Windows has {name}.")
