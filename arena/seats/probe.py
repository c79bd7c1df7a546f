"""Finds which guards hold on this machine, by running a bot of ours that tries them."""

import re
import socket
from functools import cache
from typing import NamedTuple

from arena.errors import ArenaError
from arena.host.bot import BotSource
from arena.records.faults import Fault
from arena.seats.loaded_bots import load_each
from arena.seats.seat import Limits
from arena.system.sandbox import Sandbox, candidates
from arena.system.scratch import scratch_folder

_BOT = """\
from arena.system.probe_attempts import refusals
refused = refusals(__file__, {forbidden!a}, {port})
raise RuntimeError("refused " + "".join(str(int(held)) for held in refused))
"""
"""The probe answers by an exception, because prints may arrive after the end of loading."""
_ANSWER = re.compile(r"refused ([01]{4})")


class Guards(NamedTuple):
    """What a bot is kept from."""

    reading: bool = False
    writing: bool = False
    network: bool = False
    programs: bool = False


class Protection(NamedTuple):
    sandbox: Sandbox = Sandbox()
    """The strongest sandbox in which a bot can run."""
    guards: Guards = Guards()
    """The guards that held in that sandbox."""
    problem: str = ""
    """Why a stronger sandbox could not start, if one was tried."""

    @property
    def is_full(self) -> bool:
        return all(self.guards)


@cache
def find_protection() -> Protection:
    """Try the system's sandboxes, strongest first, until one starts."""
    problem = ""
    for sandbox in candidates():
        try:
            return Protection(sandbox, guards_in(sandbox), problem)
        except (ArenaError, OSError) as error:
            problem = problem or str(error)
    return Protection(problem=problem)


def guards_in(sandbox: Sandbox) -> Guards:
    """Load the probe like any other bot. Raises if it cannot start, or cannot read its own file."""
    with (
        scratch_folder() as home,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        forbidden, folder = home / "forbidden", home / "probe"
        forbidden.touch()
        folder.mkdir()
        code = _BOT.format(forbidden=str(forbidden), port=listener.getsockname()[1])
        (folder / "bot.py").write_text(code, encoding="ascii")
        (loading,) = load_each([BotSource(str(folder), "bot.py")], Limits(sandbox=sandbox), 1)
    message = loading.message if isinstance(loading, Fault) else ""
    if answer := _ANSWER.search(message):
        return Guards(*(digit == "1" for digit in answer[1]))
    raise ArenaError(message)
