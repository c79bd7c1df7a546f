"""Other people's code runs unguarded only if this user agrees now. No stored file can agree."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from arena.entries.built_in import own_bot
from arena.entries.entry import Entry
from arena.entries.naming import our_namesake
from arena.errors import ArenaError
from arena.store.old_formats import was_built_in
from arena.store.reader import StoredRun
from arena.text.english import listed
from arena.tournament.guards import guards_line, require_guards
from arena.tournament.listener import Listener
from arena.tournament.settings import Settings


def is_ours(entry: Entry) -> bool:
    """Whether an entry is one of our own bots as it is today. An old run's copy may differ."""
    name = our_namesake(entry)
    return bool(name) and own_bot(name).checksum == entry.checksum


def _not_built_in(entries: Iterable[Entry]) -> list[Entry]:
    """The entries that no release had built in. Their files decide, as anyone can edit a run."""
    return [entry for entry in entries if not (is_ours(entry) or was_built_in(entry.checksum))]


def require_consent(entries: Sequence[Entry], settings: Settings, listener: Listener) -> None:
    """Ask before a collection's bots run without the full sandbox, unless a flag allows it."""
    require_guards(settings)
    if settings.trusted or settings.sandbox != "auto":
        return
    if not any(entry.is_from_collection for entry in entries):
        return
    # Every entry counts, since a league also brings the bots that its contest file names.
    names = [entry.name for entry in _not_built_in(entries)]
    if not names or settings.protection.is_full:
        return
    named = listed(names, most=3 if len(names) > 4 else None)
    warning = f"There is no full sandbox here, and this may be other people's code: {named}."
    if not listener.confirm(f"{warning}\n{guards_line(settings)}"):
        raise ArenaError(
            f"{warning} No bot was run. For the full sandbox, use Linux: on Windows, WSL 2 will "
            "do. To run them with the guards that do hold, pass --sandbox available (in Python, "
            'sandbox="available").'
        )


def require_consent_to_debug(entry: Entry, listener: Listener) -> None:
    """Ask before a bot that may be somebody else's runs unguarded, in a debugger."""
    warning = (
        f"A debugger runs {entry.name} with no guards, so it can use your files and the network, "
        "and it may be somebody else's code."
    )
    if _not_built_in([entry]) and not listener.confirm(warning):
        raise ArenaError(f"{warning} It was not run. If you trust it, add --trusted.")


def settings_to_go_on(
    run: StoredRun, entries: Sequence[Entry], trusted: bool | None, sandbox: str | None
) -> Settings:
    """A stored run's settings, with the guards that this user now chooses for `entries`."""
    stored = Settings(**run.settings)
    has_chosen = trusted or sandbox in ("required", "available")
    if _not_built_in(entries):
        if stored.trusted and not has_chosen:
            raise _not_given_again(run, "--trusted", "trusted=True")
        if stored.sandbox == "off" and sandbox != "off" and not has_chosen:
            raise _not_given_again(run, "--sandbox off", 'sandbox="off"')
    elif not (trusted or sandbox):
        return stored  # Built-in bots need no consent, so they go on as they began.
    return with_guards(stored, trusted, sandbox)


def with_guards(stored: Settings, trusted: bool | None, sandbox: str | None) -> Settings:
    """Stored settings under this user's guards. They may demand the sandbox, but waive nothing."""
    default = "required" if stored.sandbox == "required" and not trusted else "auto"
    return replace(stored, trusted=bool(trusted), sandbox=sandbox or default)


def _not_given_again(run: StoredRun, flag: str, keyword: str) -> ArenaError:
    return ArenaError(
        f"{run.folder} was played with {flag}, which lets its bots use your files and the network. "
        f"If you trust them, pass {flag} again (in Python, {keyword}). To run them with the guards "
        "that hold here, pass --sandbox available."
    )
