"""Says which guards were found to hold, and refuses if some that are required are missing."""

from arena.errors import ArenaError
from arena.text.english import listed
from arena.tournament.listener import Listener
from arena.tournament.settings import Settings

_GUARD_NAMES = ("reading your files", "changing your files", "the network", "starting programs")


def guards_line(settings: Settings) -> str:
    if settings.trusted:
        return "Guards: none, because of --trusted."
    protection = settings.protection
    line = f"Guards: a process for each bot, {settings.time_limit:g} s a game, {settings.memory} MB"
    if protection.is_full:
        return f"{line}, and the full sandbox."
    problem = protection.problem and f" The sandbox could not start in full: {protection.problem}"
    if any(protection.guards):
        guards = dict(zip(_GUARD_NAMES, protection.guards, strict=True))
        kept = listed(name for name, held in guards.items() if held)
        missing = listed(name for name, held in guards.items() if not held)
        return f"{line}. Bots are kept from {kept}, but NOT from {missing}.{problem}"
    why = "not available on this system"
    if settings.sandbox == "off":
        why = "turned off"
    elif any(protection.sandbox):
        why = "it did not hold when tried"
    return f"{line}. NO sandbox ({why}): bots can use your files and the network.{problem}"


def tell_guards(settings: Settings, listener: Listener) -> None:
    """Say which guards hold. It is a warning if one is missing that the user did not turn off."""
    are_turned_off = settings.trusted or settings.sandbox == "off"
    if are_turned_off or settings.protection.is_full:
        listener.note(guards_line(settings))
    else:
        listener.warn(guards_line(settings))


def require_guards(settings: Settings) -> None:
    if settings.sandbox == "required" and not settings.protection.is_full:
        raise ArenaError(
            "The full sandbox is required, and does not hold here. It needs macOS, or Linux 5.13 "
            f"or later with Landlock, on x86-64 or ARM64; on Windows, use WSL 2. "
            f"{guards_line(settings)}"
        )
