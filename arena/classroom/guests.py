"""The class code, and those who join with it. They are guests until the teacher merges them."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path
from unicodedata import normalize

from arena.classroom import writing
from arena.classroom.database import transaction, unpacking
from arena.classroom.newcomers import Newcomers
from arena.classroom.records import Member, read_members, read_meta
from arena.classroom.tokens import give_token, hash_of
from arena.entries.naming import safe_name
from arena.errors import UsageError
from arena.records.people import CLASS_CODE, Identity

USUAL_PLACES = 500
LONGEST_GIVEN_NAME = 45
"""This leaves room for the guest's number in a member's name."""

_SIGNS = "abcdefghjkmnpqrstuvwxyz23456789"
"""No two of these are mistaken for each other on a board. Twelve of them hold 59 bits."""
_NUMBER = re.compile(r" \(guest \d+\)$")


class Refused(UsageError):
    """The class code is wrong, closed or full."""


class NoName(UsageError):
    """What a guest has typed cannot be their name."""


def open_code(folder: Path, places: int, hand_out: Callable[[str], None]) -> None:
    """Make a class code in place of the old one. If `hand_out` fails, the old one stays."""
    code = "-".join("".join(secrets.choice(_SIGNS) for _ in range(4)) for _ in range(3))
    with transaction(folder, write=True) as db:
        writing.set_meta(db, "code", _code_hash(code))
        writing.set_meta(db, "places", places)
        writing.log(db, None, "code", f"opened for {places}")
        hand_out(code)


def close_code(folder: Path) -> bool:
    """Let nobody else join. Returns whether there was a code."""
    with transaction(folder, write=True) as db:
        if was_open := bool(read_meta(db, "code")):
            writing.set_meta(db, "code", "")
            writing.log(db, None, "code", "closed")
    return was_open


def has_code(folder: Path) -> bool:
    with transaction(folder) as db:
        return bool(read_meta(db, "code"))


def require_code(folder: Path, code: str) -> None:
    """Refuse a wrong code without locking the league, so that guesses hold nobody up."""
    with transaction(folder) as db:
        _require(read_meta(db, "code"), code)


def join(folder: Path, code: str, name: str) -> tuple[Member, str]:
    """Make a new member, and return it with its token."""
    with transaction(folder, write=True) as db:
        _require(read_meta(db, "code"), code)
        with unpacking("meta"):
            places, guests = int(read_meta(db, "places")), int(read_meta(db, "guests") or 0)
        if places < 1:
            raise Refused("This class code is full. Ask your teacher for a new one.")
        writing.set_meta(db, "places", places - 1)
        writing.set_meta(db, "guests", guests + 1)
        # Every guest gets a number, so none takes a student's name or learns that it is taken.
        who = Identity(f"{checked_name(name)} (guest {guests + 1})", site=CLASS_CODE)
        _, number = Newcomers(db).add_student([who], on_roster=False)
        token = give_token(db, number)
        return read_members(db, "member = ?", number)[0], token


def checked_name(text: str) -> str:
    """Return the name that a guest typed, as a folder may be called, or refuse it."""
    name = " ".join(normalize("NFC", text).split())
    if len(name) > LONGEST_GIVEN_NAME or not any(sign.isalnum() for sign in name):
        raise NoName(f"Write your name, with {LONGEST_GIVEN_NAME} characters at most.")
    return safe_name(name)


def given_name(name: str) -> str:
    """A guest's name as they typed it, without their number."""
    return _NUMBER.sub("", name)


def _require(stored_hash: str, code: str) -> None:
    if _code_hash(code) != stored_hash:
        raise Refused("This class code is wrong or closed. Check it, or ask your teacher.")


def _code_hash(code: str) -> str:
    """Hash a code as anyone types it: in any case or width, with or without its hyphens."""
    return hash_of("".join(filter(str.isalnum, normalize("NFKC", code).lower())))
