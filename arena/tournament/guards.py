"""Which guards are in force, in one line."""

from arena.errors import ArenaError
from arena.text.english import listed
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
