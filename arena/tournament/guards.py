"""Which guards are in force, in one line."""

from collections.abc import Sequence

from arena.entries.entry import Entry
from arena.errors import ArenaError
from arena.text.english import listed
from arena.tournament.listener import Listener
from arena.tournament.settings import Settings


def guards_line(settings: Settings) -> str:
    if settings.trusted:
        return "Guards: none, because of --trusted."
    landlock, seccomp = settings.limits.sandbox
    guards = {
        "reading your files": landlock,
        "changing files": seccomp,
        "the network": seccomp,
        "other programs": seccomp,
    }
    kept = listed(name for name, in_force in guards.items() if in_force)
    missing = listed(name for name, in_force in guards.items() if not in_force)
    line = f"Guards: a process for each bot, {settings.time_limit:g} s a game, {settings.memory} MB"
    if landlock and seccomp:
        return f"{line}, and the full sandbox."
    if landlock or seccomp:
        return f"{line}. Bots are kept from {kept}, but NOT from {missing}."
    why = "turned off" if settings.sandbox == "off" else "not available on this system"
    return f"{line}. NO sandbox ({why}): bots can use your files and the network."


def require_guards(settings: Settings) -> None:
    if settings.sandbox == "required" and not all(settings.limits.sandbox):
        raise ArenaError(
            "The full sandbox is required, and this system lacks it: it needs Linux 5.13 or later "
            f"with Landlock, on x86-64 or ARM64. {guards_line(settings)}"
        )


def confirm_downloads(entries: Sequence[Entry], settings: Settings, listener: Listener) -> None:
    """Ask before a class's code runs without the full sandbox, unless the user has chosen that."""
    if settings.trusted or settings.sandbox != "auto" or all(settings.limits.sandbox):
        return
    if any(entry.is_from_download for entry in entries) and not listener.confirm(
        f"These bots are other people's code, and there is no full sandbox here.\n"
        f"{guards_line(settings)}"
    ):
        raise ArenaError(
            "No bot was run. For the full sandbox, use Linux: on Windows, WSL 2 will do. "
            "To run without it and not be asked, pass --sandbox off."
        )
