"""A bot's process, seen from outside: requests go in, and whatever comes out is checked."""

import os
import pickle
import signal
from collections.abc import Callable
from contextlib import suppress
from subprocess import TimeoutExpired
from time import perf_counter
from typing import Any, NoReturn

from arena.errors import ArenaError
from arena.host import replies
from arena.host.bot import BotSource
from arena.host.compile_time import COMPILERS, CompileTime, is_compiling_in
from arena.host.forbidden import forbidden_paths
from arena.host.recursion import depth_hint, overflow_hint
from arena.host.timings import GameProfile, read_profile
from arena.records.faults import BotFault, Fault
from arena.records.load_time import LONGEST_LOAD
from arena.seats.launch import PACKAGES, Launcher
from arena.seats.private_folders import PrivateFolders
from arena.seats.seat import PRINT_CAP, Limits
from arena.seats.stack_dumps import (
    deep_recursion,
    ends_a_stack,
    is_overflow,
    last_stack,
    with_stack,
    without_stacks,
)
from arena.seats.time_budget import TimeBudget
from arena.source.cell_lines import in_cells, sources_from_cells
from arena.system import LINUX, disk, sandbox
from arena.system.channels import open_channel
from arena.system.confinement import SandboxRules
from arena.system.fork_loop import FIRST_INHERITED
from arena.system.forks import Forks
from arena.system.job_object import put_in_job
from arena.system.meters import open_meter

MOST_THREADS = 64

_TICK = 0.05
_LONGEST_WAIT = 2 * _TICK
_ONE_BYTE_REPLIES: dict[bytes | None, tuple[str, object]] = {
    bytes([index]): ("choice", index) for index in range(replies.MARK)
}
"""A choice takes one byte, and is by far the commonest reply."""
_TAIL_BYTES = 40_000
"""How much of the last output is kept. It has room for the longest stack that is printed."""
_CAUSES_IT_MAY_REPORT = ("error", "illegal", "load", "memory")


class BotProcess:
    """Starts and watches one process. Any method may raise `BotFault`; a forfeit ends its use."""

    def __init__(
        self,
        source: BotSource,
        limits: Limits,
        launcher: Launcher,
        send_whole: Callable[[int], bool],
        current_round: Callable[[], int],
        keep_profile: Callable[[GameProfile | None], None],
        may_fork: bool,
    ) -> None:
        self._send_whole, self._current_round = send_whole, current_round
        self._keep_profile = keep_profile
        self._original = source.folder
        self._from_cells = sources_from_cells(source.folder)
        self.folders = folders = PrivateFolders(source.folder)
        self._source, self._limits = source._replace(folder=folders.bot), limits
        self._close_job: Callable[[], object] | None = None
        self.prints = bytearray()
        self.print_room = PRINT_CAP
        self._tail = b""
        self._buffer = bytearray()
        self._has_more = False  # Whether the buffer may hold a whole reply, so that none need come.
        self._last_place = (source.main, 0)
        self._forks = Forks() if may_fork and LINUX else None
        self.plays_in_forks = False
        """Whether the process stays as it loaded, and forks for each game."""

        self._hidden = list(forbidden_paths(source.forbidden))
        ruleset = []
        try:
            if limits.sandbox.landlock:
                ruleset = [sandbox.landlock_ruleset(folders.writable, PACKAGES, self._hidden)]
            gate = [self._forks.its_end.fileno()] if self._forks and limits.sandbox.seccomp else []
            self._child = launcher.launch([*ruleset, *gate], folders.home, folders.temp)
        except BaseException:
            folders.remove()
            raise
        finally:
            for descriptor in ruleset:
                os.close(descriptor)
        self._channel = open_channel(self._child, self._on_print)
        self.write = self._channel.write
        self.meter = open_meter(self._child.pid)
        try:
            self._set_up()
        except BaseException as error:
            self.close()
            if not isinstance(error, BotFault):
                raise
            # None of the bot's code has run, so it is not to blame.
            last_line = self._tail.decode(errors="replace").strip().rpartition("\n")[2]
            raise ArenaError(
                f"A bot's process cannot start. {last_line or error.fault.message}"
            ) from None

    def _set_up(self) -> None:
        limits = self._limits
        has_landlock = limits.sandbox.landlock
        self.allow(LONGEST_LOAD, "to start")
        pid = self.receive("pid")  # On Windows, a virtual environment's Python is only a launcher.
        self.meter = open_meter(pid)
        rules = SandboxRules(FIRST_INHERITED if has_landlock else None)
        if limits.sandbox.seccomp:
            rules = rules._replace(seccomp=sandbox.seccomp_program(pid, has_landlock))
            if self._forks:
                socket = FIRST_INHERITED + has_landlock
                rules = rules._replace(forks=sandbox.fork_rules(pid, has_landlock, socket))
        if limits.sandbox.seatbelt:
            profile = sandbox.seatbelt_profile(self.folders.writable, PACKAGES, self._hidden)
            rules = SandboxRules(seatbelt=profile)
        if limits.sandbox.job_object:
            try:
                self._close_job = put_in_job(pid, limits.memory)
            except OSError as error:
                raise ArenaError(f"A bot cannot be put in a Job Object: {error}") from None
        self.send((self._source, limits.seconds, limits.memory, PRINT_CAP, rules, os.getpid()))
        self.receive("ready")
        if self._forks:
            self._forks.attach(pid, limits.sandbox.seccomp)

    @property
    def has_fork(self) -> bool:
        return self._forks is not None and self._forks.has_fork

    def can_fork(self) -> bool:
        """Whether a fork of the process, as it is now, could play as the process itself would."""
        return self._forks is not None and self._forks.is_safe_to_fork()

    def fork(self) -> None:
        """Have the process fork. Until `end_fork`, requests and replies are the fork's."""
        assert self._forks
        self.send(("fork",))
        self._forks.permit_one(_TICK)
        pid = self.receive("forked")
        self.meter = (type(pid) is int and self._forks.adopt(pid)) or self.refuse()

    def end_fork(self) -> None:
        """End the fork. The next reply is "clean", though others of the fork's may come first."""
        assert self._forks
        self._forks.end_fork()
        self.meter = open_meter(self._child.pid)
        with suppress(OSError):  # `receive` will find out why.
            self.write(replies.END_OF_FORK)

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def allow(self, seconds: float, purpose: str) -> None:
        """Start a new time limit. `purpose`, such as "to load", ends the message of an overrun."""
        self.budget = TimeBudget(self.meter, seconds, purpose)
        self._next_check = perf_counter() + min(seconds, _TICK)
        self._disk_checked = 0.0, self._next_check
        self._last_place = (self._source.main, 0)
        self._compile_time: CompileTime | None = None
        self._tail = b""  # It may hold the stack of an earlier fork.

    def send(self, request: object) -> None:
        with suppress(OSError):  # `receive` will find out why.
            self.write(pickle.dumps(request))

    def receive(self, expected: str, skips_others: bool = False) -> Any:
        """The value of the next reply of this kind. Any other is a fault, or is skipped."""
        while True:
            before = perf_counter()
            data = self._channel.receive(0 if self._has_more else _TICK)
            now = perf_counter()
            waited = now - before
            # A longer wait than we asked for was ours: a busy machine, or Ctrl-Z.
            self.budget.waited += waited if waited < _LONGEST_WAIT else _LONGEST_WAIT
            reply = (not self._buffer and _ONE_BYTE_REPLIES.get(data)) or self._take_in(data)
            if now > self._next_check:
                self._check_limits(now, ask_where=reply is None)
            if reply:
                if reply[0] == expected:
                    return reply[1]
                if not skips_others:
                    self._raise_fault(*reply)

    def _take_in(self, data: bytes | None) -> tuple[str, object] | None:
        """Handle the notices that have come, and return the first real reply."""
        if data == b"":
            self._forfeit_on_exit()
        self._buffer += data or b""
        while reply := self._next_reply():
            match reply:
                case "whole", int(number) if self._send_whole(number):
                    pass
                case "at", [str(file), int(line)]:
                    self._last_place = file, line
                case "compiling", [str(library), float(compiling), float(other)] if (
                    library in COMPILERS
                ):
                    self._compile_time = CompileTime(library, compiling, other)
                case "profile", sent if self._source.is_profiled:
                    self._keep_profile(read_profile(sent))
                    break
                case _:
                    break
        self._has_more = bool(reply and self._buffer)
        return reply

    def _next_reply(self) -> tuple[str, object] | None:
        try:
            return replies.decode(self._buffer)
        except ValueError:
            self.refuse()

    def _raise_fault(self, what: str, value: object) -> NoReturn:
        match what, value:
            case "fault", [
                str(cause),
                str(message),
                str(file),
                int(line),
                str(stack),
                str(exception),
                str(package),
            ] if cause in _CAUSES_IT_MAY_REPORT:
                self._raise(Fault(cause, message, file, line, stack, exception, package))
            case "profile", _ if self._source.is_profiled:  # It has given the game up.
                self._forfeit("time", "Out of time under the profiler.", ask_where=False)
            case "ended", int(status):
                self._forfeit_on_exit(status)
        self.refuse()

    def _check_limits(self, now: float, ask_where: bool) -> None:
        if self._forks:
            self._forks.answer()
        resident, threads = self.meter.size()
        if overrun := self.budget.overrun():
            self._forfeit("time", overrun, ask_where)
        if resident > self._limits.memory << 20:
            message = f"Out of memory: the limit is {self._limits.memory} MB."
            self._forfeit("memory", message, ask_where)
        if threads > MOST_THREADS:
            self._forfeit("memory", f"It started more than {MOST_THREADS} threads.", ask_where)
        # Measuring files is slow, and a bot cannot write much without using its core.
        if self.budget.cpu > self._disk_checked[0] + 0.01 or now > self._disk_checked[1] + 0.25:
            self._disk_checked = self.budget.cpu, now
            if excess := self.disk_excess():
                self._forfeit("disk", excess, ask_where)
        self._next_check = now + min(self.budget.left(), _TICK)

    def disk_excess(self, with_deleted: bool = True) -> str | None:
        """Say which write limit the bot is past, if any. Without a sandbox there are none."""
        if not any(self._limits.sandbox):
            return None
        folders = self.folders
        pids = {self._child.pid, self._forks.pid} if self._forks else {self._child.pid}
        held = sum(disk.deleted_but_held(pid, folders.root) for pid in pids if with_deleted)
        return folders.excess(held)

    def refuse(self) -> NoReturn:
        """Forfeit the game for a reply that makes no sense."""
        self._forfeit("died", "It wrote into the pipe that carries its answers.", ask_where=False)

    def _forfeit_on_exit(self, status: int | None = None) -> NoReturn:
        try:
            status = self._child.wait(1) if status is None else status
            how = f"exited with status {status}"
            if status < 0:
                how = f"was ended by {signal.Signals(-status).name}"
        except (TimeoutExpired, ValueError):
            how = "stopped answering"
        for _ in range(3):  # Its last words may still be on their way.
            self._channel.receive(0.01)
        self._forfeit("died", f"Its process {how}.", ask_where=False)

    def _forfeit(self, cause: str, message: str, ask_where: bool) -> NoReturn:
        if ask_where and self.meter.ask_where():
            deadline = perf_counter() + 0.5
            while perf_counter() < deadline and not ends_a_stack(self._tail):
                self._channel.receive(0.01)
        has_overflowed = False
        if cause == "time" and (hint := self._compile_hint()):
            message += hint
        elif functions := deep_recursion(self._tail, self._source.folder):
            has_overflowed = cause == "died" and is_overflow(self._tail, self._original)
            message += overflow_hint(functions) if has_overflowed else depth_hint(functions)
        fault = with_stack(
            Fault(cause, message, *self._last_place),
            self._tail,
            self._source.folder,
            has_overflowed,
        )
        self.prints[:] = without_stacks(self.prints)
        self._raise(fault)

    def _compile_hint(self) -> str:
        measured, limit = self._compile_time, self._limits.seconds
        if measured is None or self.budget.left() > 0:  # It may have slept instead.
            return ""
        # Only the stack is sure to be up to date: a bot sends nothing from inside compiled code.
        is_compiling = is_compiling_in(measured.library, last_stack(self._tail))
        return measured.hint(self.budget.cpu, limit, self._current_round(), is_compiling)

    def _raise(self, fault: Fault) -> NoReturn:
        raise BotFault(in_cells(fault.tidied(), self._from_cells.get).tidied())

    def wait_for_prints(self) -> None:
        """Take in what the bot printed before its last answer, if that is still on its way."""
        deadline = perf_counter() + self._channel.lag
        while self.print_room > 0 and (left := deadline - perf_counter()) > 0:
            self._buffer += self._channel.receive(left) or b""

    def _on_print(self, data: bytes) -> None:
        self._tail = (self._tail + data)[-_TAIL_BYTES:]
        if self.print_room > 0:
            self.prints += data[: self.print_room]
            self.print_room -= len(data)

    def close(self) -> None:
        if self._child.returncode is None:
            self.meter.kill()
            self._child.kill()
            self._child.wait()
        if self._forks:
            self._forks.close()
        if self._close_job:
            self._close_job()
            self._close_job = None
        self._channel.close()
        self.folders.remove()
