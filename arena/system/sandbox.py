"""Which sandboxes a system offers, and the rules for each.

On Linux, Landlock guards files and seccomp all the rest. Their rules are built here, in the
referee's process, so that a bot's process imports neither library.
"""

import errno
import os
import site
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from arena.errors import ArenaError
from arena.system import LINUX, PORTABLE_SWITCH, seatbelt
from arena.system.confinement import ForkRules
from arena.system.files import expand_home

_SYSTEM_FILES = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /nix/store /etc/ld.so.cache /etc/localtime
    /usr/share/zoneinfo /dev/urandom /dev/random /dev/zero /proc/cpuinfo /sys/devices/system/cpu
"""

# Every other system call fails with EPERM. None of these reaches beyond the process, except to
# read a file that Landlock allows or to ask whether a path exists.
_HARMLESS_CALLS = """
    read write futex mmap munmap brk mremap mprotect madvise mbind get_mempolicy membarrier
    readv writev pread64 preadv lseek fadvise64 close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir umask
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    sendto recvfrom getsockname getpeername
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
    sigaltstack pause alarm setitimer getitimer restart_syscall
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid getppid gettid getuid geteuid getgid getegid getcpu getrandom getrlimit uname sysinfo
    sched_yield set_robust_list set_tid_address rseq arch_prctl exit exit_group
"""

# Landlock keeps these to the bot's own folders. None makes a link or FIFO, or sets a mode or time.
_WRITING_CALLS = """
    mkdir mkdirat rmdir unlink unlinkat rename renameat pwrite64 pwritev ftruncate fsync fdatasync
    msync
"""
_RENAME_WHITEOUT = 4
_F_OFD_GETLK, _F_OFD_SETLK, _F_OFD_SETLKW = 36, 37, 38
_CLONE_THREAD = 0x10000
_CLONE_SETS_THREAD_ID = 0x1200000
_PR_SET_PDEATHSIG, _PR_SET_NAME, _PR_GET_NAME = 1, 15, 16
_GATED_CALLS = ("fork", "kill", "tgkill")


class Sandbox(NamedTuple):
    """The means by which a bot is confined. `seats/probe.py` finds what they keep it from."""

    landlock: bool = False
    seccomp: bool = False
    seatbelt: bool = False
    job_object: bool = False


@cache
def available() -> Sandbox:
    """Every means of confinement that this system claims to have."""
    if os.environ.get(PORTABLE_SWITCH):
        return Sandbox()
    if not LINUX:
        return Sandbox(seatbelt=sys.platform == "darwin", job_object=sys.platform == "win32")
    import py_landlock
    import seccompy

    landlock = seccomp = False
    with suppress(py_landlock.LandlockError, OSError):
        landlock = py_landlock.get_abi_version() >= 1
    with suppress(seccompy.SeccompError, OSError):
        seccomp = sys.maxsize > 2**32 and bool(seccompy.audit_arch()) and seccompy.supported()
    return Sandbox(landlock, seccomp)


def candidates() -> list[Sandbox]:
    """The sandboxes to try, strongest first."""
    whole = available()
    if whole.landlock and whole.seccomp:
        return [whole, Sandbox(seccomp=True), Sandbox(landlock=True)]
    return [whole] if any(whole) else []


def refuse_if_readable(folder: str | Path, packages: Iterable[Path], way_out: str) -> None:
    for library in (*_libraries(), *packages):
        if Path(folder).resolve().is_relative_to(library):
            raise ArenaError(f"Bots may read all of {library}, so no run can be in it. {way_out}")


def seatbelt_profile(
    writable: Sequence[str], packages: Sequence[Path], hidden: Sequence[Path]
) -> tuple[bytes, ...]:
    """The rules on macOS, where they do the work of `landlock_ruleset` and `seccomp_program`."""
    refuse_if_readable(writable[0], packages, "Set TMPDIR to another folder.")
    return seatbelt.profile([*_libraries(), *packages], map(Path, writable), hidden)


def landlock_ruleset(
    writable: Sequence[str], packages: Sequence[Path], hidden: Sequence[Path]
) -> int:
    """A descriptor that lets a process use its own folders, and read Python and `packages`.

    It may list what is `hidden` among those, but not read it.
    """
    import py_landlock as landlock
    from py_landlock import AccessFs, abi

    refuse_if_readable(writable[0], packages, "Set TMPDIR to another folder.")
    version = landlock.get_abi_version()
    handled = landlock.RulesetAttr()
    handled.handled_access_fs = abi.get_supported_fs(version)
    handled.handled_access_net = abi.get_supported_net(version)
    handled.scoped = abi.get_supported_scope(version)
    ruleset = landlock.create_ruleset(handled)
    read = AccessFs.READ_FILE | AccessFs.READ_DIR
    write = AccessFs.WRITE_FILE | AccessFs.TRUNCATE | AccessFs.REFER
    write |= AccessFs.MAKE_REG | AccessFs.MAKE_DIR | AccessFs.REMOVE_FILE | AccessFs.REMOVE_DIR
    readable = (*_libraries(), *packages)
    allowed: dict[str | Path, AccessFs] = {
        **{path: AccessFs.READ_DIR for path in readable if path.is_dir()},
        **{
            part: read if part.is_dir() else AccessFs.READ_FILE
            for path in readable
            for part in _all_but(hidden, path)
        },
        **dict.fromkeys(writable, read | write),
        os.devnull: AccessFs.READ_FILE | AccessFs.WRITE_FILE,
    }
    for path, access in allowed.items():
        rule = landlock.PathBeneathAttr()
        rule.allowed_access = access & handled.handled_access_fs
        try:
            rule.parent_fd = os.open(path, os.O_PATH)
        except FileNotFoundError:  # Python was writing a compiled file when we listed it.
            continue
        try:
            landlock.add_rule(ruleset, rule)
        finally:
            os.close(rule.parent_fd)
    return int(ruleset)


def _all_but(hidden: Sequence[Path], path: Path) -> Iterator[Path]:
    """Split a folder into the parts that hold nothing hidden: Landlock can only allow."""
    if not any(secret.is_relative_to(path) for secret in hidden):
        yield path
    elif path not in hidden:
        for child in path.iterdir():
            if not child.is_symlink():  # A rule for a link would allow what it leads to.
                yield from _all_but(hidden, child)


@cache
def _libraries() -> list[Path]:
    """The folders that bots may read. Never a whole prefix: an environment may be made in `.`."""
    paths: list[str | Path] = [
        *_SYSTEM_FILES.split(),
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib")),
        *(Path(prefix, "lib") for prefix in (sys.prefix, sys.base_prefix)),
        *site.getsitepackages(),
        site.getusersitepackages(),
        *(path for path in _listed_in("PYTHONPATH") if any(path.glob("*.dist-info"))),
        *(path for path in _listed_in("LD_LIBRARY_PATH") if any(path.glob("*.so*"))),
    ]
    private = [Path.cwd().resolve(), expand_home("~").resolve()]
    existing = {Path(path).resolve() for path in paths if os.access(path, os.F_OK)}
    return sorted(
        path for path in existing if not any(folder.is_relative_to(path) for folder in private)
    )


def _listed_in(variable: str) -> Iterator[Path]:
    return (Path(path) for path in os.environ.get(variable, "").split(os.pathsep) if path)


def fork_rules(pid: int, with_landlock: bool, socket: int) -> ForkRules:
    """The rules for a process that may fork and signal whenever the referee says so."""
    from seccompy import Action, ArgCmp, CmpOp, Filter, UnsupportedError, syscall_nr

    gate = Filter(default=Action.ALLOW)
    gate.notify("clone", args=[ArgCmp(0, CmpOp.MASKED_EQ, 0, _CLONE_THREAD)])
    for call in _GATED_CALLS:
        with suppress(ValueError, UnsupportedError):
            gate.notify(call)
    behind_gate = seccomp_program(pid, with_landlock, is_gated=True)
    return ForkRules(socket, syscall_nr("seccomp"), gate.program, behind_gate)


def seccomp_program(pid: int, with_landlock: bool, is_gated: bool = False) -> bytes:
    import fcntl
    import resource
    import signal
    import socket
    import termios

    from seccompy import Action, ArgCmp, CmpOp, Filter, UnsupportedError

    program = Filter(default=Action.ERRNO | errno.EPERM)

    def allow(call: str, *conditions: ArgCmp) -> None:
        with suppress(ValueError, UnsupportedError):  # Not every architecture has every call.
            program.allow(call, args=conditions)

    def bits(argument: int, mask: int, value: int) -> ArgCmp:
        return ArgCmp(argument, CmpOp.MASKED_EQ, value, mask)

    def equal(argument: int, value: int) -> ArgCmp:
        return ArgCmp(argument, CmpOp.EQ, value)

    for call in _HARMLESS_CALLS.split():
        allow(call)
    for call, flags in (("open", 1), ("openat", 2)):
        # Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
        allow(call, bits(flags, os.O_ACCMODE | os.O_TRUNC | os.O_CREAT, os.O_RDONLY))
        for mode in (os.O_WRONLY, os.O_RDWR) if with_landlock else ():
            allow(call, bits(flags, os.O_ACCMODE, mode))
    if with_landlock:
        for call in _WRITING_CALLS.split():
            allow(call)
        allow("renameat2", bits(4, _RENAME_WHITEOUT, 0))
    # Two bots could pass notes by locking a library's file, and a filter cannot see paths. So every
    # lock succeeds and does nothing. Asking about one is then harmless, and SQLite needs that.
    program.errno("flock", 0)
    for command in (fcntl.F_SETLK, fcntl.F_SETLKW, _F_OFD_SETLK, _F_OFD_SETLKW):
        program.errno("fcntl", 0, args=[equal(1, command)])
    for command in (fcntl.F_GETLK, _F_OFD_GETLK):
        allow("fcntl", equal(1, command))
    # Threads, but no processes. The flags of clone3 cannot be seen, so libc is sent to clone.
    allow("clone", bits(0, _CLONE_THREAD, _CLONE_THREAD))
    program.errno("clone3", errno.ENOSYS)
    if is_gated:  # The gate sees these calls too, and the stricter answer counts.
        allow("clone", bits(0, 2**64 - 1 - _CLONE_SETS_THREAD_ID, signal.SIGCHLD))
        allow("prctl", equal(0, _PR_SET_PDEATHSIG), equal(1, signal.SIGKILL))
        for call in (*_GATED_CALLS, "wait4", "sched_getaffinity"):
            allow(call)
    for call in ("kill", "tgkill"):
        allow(call, equal(0, pid))
    for itself in (0, pid):
        allow("sched_getaffinity", equal(0, itself))
    # It may read any limit of its own, but set only that of its stack, which counts as memory.
    allow("prlimit64", equal(0, 0), equal(2, 0))
    allow("prlimit64", equal(0, 0), equal(1, resource.RLIMIT_STACK))
    allow("socketpair", equal(0, socket.AF_UNIX), bits(1, 0xF, socket.SOCK_STREAM))  # asyncio
    for option in (_PR_SET_NAME, _PR_GET_NAME):
        allow("prctl", equal(0, option))
    for name in ("F_DUPFD", "F_DUPFD_CLOEXEC", "F_GETFD", "F_SETFD", "F_GETFL", "F_SETFL"):
        allow("fcntl", equal(1, getattr(fcntl, name)))
    for request in (termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        allow("ioctl", equal(1, request))
    program.errno("ioctl", errno.ENOTTY)
    return program.program
