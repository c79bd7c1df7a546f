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
from arena.host.forbidden import forbidden_paths
from arena.records.faults import BotFault, Fault
from arena.seats.launch import PACKAGES, Launcher
from arena.seats.private_folders import PrivateFolders
from arena.seats.seat import PRINT_CAP, Limits
from arena.seats.stack_dumps import ends_a_stack, with_stack, without_stacks
from arena.seats.time_budget import IMPORT_SECONDS, TimeBudget
from arena.source.cell_lines import in_cells, sources_from_cells
from arena.system import disk, sandbox
from arena.system.channels import open_channel
from arena.system.confinement import SandboxRules
from arena.system.job_object import put_in_job
from arena.system.meters import open_meter

MOST_THREADS = 64

_TICK = 0.05
_LONGEST_WAIT = 2 * _TICK
_ONE_BYTE_REPLIES: dict[bytes | None, tuple[str, object]] = {
    bytes([index]): ("choice", index) for index in range(replies.MARK)
}
"""A choice takes one byte, and is by far the commonest reply."""
_TAIL_BYTES = 16_000
_CAUSES_IT_MAY_REPORT = ("error", "illegal", "load", "memory")


class BotProcess:
    """Starts and watches one process. Any method may raise `BotFault`; a forfeit ends its use."""

    def __init__(
        self,
        source: BotSource,
        limits: Limits,
        launcher: Launcher,
        send_whole: Callable[[int], bool],
    ) -> None:
        self._send_whole = send_whole
        self._from_cells = sources_from_cells(source.folder)
        self.folders = folders = PrivateFolders(source.folder)
        self._source, self._limits = source._replace(folder=folders.bot), limits
        self._close_job: Callable[[], object] | None = None
        self.prints = bytearray()
        self.print_room = PRINT_CAP
        self._tail = b""
        self._buffer = bytearray()
        self._last_place = (source.main, 0)
        self._imports_end = 0.0
        self._imports_left = IMPORT_SECONDS
        self._import_began: tuple[float, float] | None = None

        self._hidden = list(forbidden_paths(source.forbidden))
        landlock = None
        try:
            if limits.sandbox.landlock:
                landlock = sandbox.landlock_ruleset(folders.writable, PACKAGES, self._hidden)
            self._child = launcher.launch(landlock, folders.home, folders.temp)
        except BaseException:
            folders.remove()
            raise
        finally:
            if landlock is not None:
                os.close(landlock)
        self._channel = open_channel(self._child, self._on_print)
        self.write = self._channel.write
        self.meter = open_meter(self._child.pid)
        try:
            self._set_up(landlock)
        except BaseException as error:
            self.close()
            if not isinstance(error, BotFault):
                raise
            # None of the bot's code has run, so it is not to blame.
            last_line = self._tail.decode(errors="replace").strip().rpartition("\n")[2]
            raise ArenaError(
                f"A bot's process cannot start. {last_line or error.fault.message}"
            ) from None

    def _set_up(self, landlock: int | None) -> None:
        limits = self._limits
        self.allow(IMPORT_SECONDS, "to start")
        pid = self.receive("pid")  # On Windows, a virtual environment's Python is only a launcher.
        self.meter = open_meter(pid)
        rules = SandboxRules(landlock)
        if limits.sandbox.seccomp:
            rules = rules._replace(seccomp=sandbox.seccomp_program(pid, landlock is not None))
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

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    def allow(self, seconds: float, purpose: str, excludes_imports: bool = False) -> None:
        self.budget = TimeBudget(self.meter, seconds, purpose, excludes_imports)
        self._next_check = perf_counter() + min(seconds, _TICK)
        self._disk_checked = 0.0, self._next_check
        self._last_place = (self._source.main, 0)

    def send(self, request: object) -> None:
        with suppress(OSError):  # `receive` will find out why.
            self.write(pickle.dumps(request))

    def receive(self, expected: str) -> Any:
        """The value of the next reply, which must be of this kind."""
        while True:
            before = perf_counter()
            data = self._channel.receive(_TICK)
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
                case "importing", [bool(begins), float(cpu)]:
                    self._note_import(begins, cpu)
                case "at", [str(file), int(line)]:
                    self._last_place = file, line
                case _:
                    return reply
        return None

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
        self.refuse()

    def _note_import(self, begins: bool, cpu: float) -> None:
        """Note that an import begins or ends. The time is the bot's own claim, within a budget."""
        cpu = min(self.meter.cpu(), max(self._imports_end, cpu))
        self._exclude_import(cpu)
        self._import_began = (cpu, self.budget.waited) if begins else None

    def _exclude_import(self, cpu: float) -> None:
        """Take an import's time off the game's: a library is imported once in a process."""
        self._imports_end = cpu
        if self._import_began and self._imports_left > 0 and self.budget.excludes_imports:
            now = cpu, self.budget.waited
            spent, waited = now[0] - self._import_began[0], now[1] - self._import_began[1]
            self.budget.exclude(spent, waited)
            self._imports_left -= max(spent, waited)
            self._import_began = now

    def _check_limits(self, now: float, ask_where: bool) -> None:
        if self._import_began:
            self._exclude_import(self.meter.cpu())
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
        held = disk.deleted_but_held(self._child.pid, folders.root) if with_deleted else 0
        return folders.excess(held)

    def refuse(self) -> NoReturn:
        self._forfeit("died", "It wrote into the pipe that carries its answers.", False)

    def _forfeit_on_exit(self) -> NoReturn:
        try:
            status = self._child.wait(1)
            how = f"exited with status {status}"
            if status < 0:
                how = f"was ended by {signal.Signals(-status).name}"
        except (TimeoutExpired, ValueError):
            how = "stopped answering"
        for _ in range(3):  # Its last words may still be on their way.
            self._channel.receive(0.01)
        self._forfeit("died", f"Its process {how}.", False)

    def _forfeit(self, cause: str, message: str, ask_where: bool) -> NoReturn:
        if ask_where and self.meter.ask_where():
            deadline = perf_counter() + 0.5
            while perf_counter() < deadline and not ends_a_stack(self._tail):
                self._channel.receive(0.01)
        fault = with_stack(
            Fault(cause, message, *self._last_place), self._tail, self._source.folder
        )
        self.prints[:] = without_stacks(self.prints)
        self._raise(fault)

    def _raise(self, fault: Fault) -> NoReturn:
        raise BotFault(in_cells(fault.tidied(), self._from_cells.get).tidied())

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
        if self._close_job:
            self._close_job()
            self._close_job = None
        self._channel.close()
        self.folders.remove()
