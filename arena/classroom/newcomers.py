"""Adds students and teams to a league, each under a free name and a random alias."""

import secrets
from collections.abc import Sequence
from functools import cached_property
from itertools import chain, count
from sqlite3 import Connection

from arena.classroom import writing
from arena.classroom.aliases import alias_stock, look_of
from arena.classroom.records import NOBODY
from arena.entries.naming import LONGEST_NAME, as_suffix, safe_name
from arena.host.our_packages import OWN_BOTS
from arena.records.people import Identity, is_only_a_guest


def looks_in_use(db: Connection, except_member: int = NOBODY) -> set[str]:
    """Return `look_of` for each built-in bot's name and each alias, except one member's."""
    rows = db.execute("SELECT alias FROM members WHERE member != ?", [except_member])
    return set(map(look_of, chain(OWN_BOTS, *rows)))


class Newcomers:
    """Adds students and teams in one transaction. It reads the names and aliases in use once."""

    def __init__(self, db: Connection) -> None:
        self._db, self._stock, self._undrawn = db, alias_stock(), alias_stock()

    def add_student(
        self, identities: Sequence[Identity], on_roster: bool, team: int = NOBODY, section: str = ""
    ) -> tuple[int, int]:
        """Add a student to a team, or as a member of their own. Returns both their numbers."""
        name = self.free_name(identities[0])
        member = team or self.add_member(name)
        row = (name, member, None if team else member, section, on_roster)
        columns = "name, member, own_member, section, on_roster"
        added = self._db.execute(f"INSERT INTO students ({columns}) VALUES (?, ?, ?, ?, ?)", row)
        student = added.lastrowid or 0
        for who in identities:
            writing.remember(self._db, who, student=student)
        details = [name] if team else []
        if on_roster:
            details.append("from the roster")
        elif is_only_a_guest(identities):
            details.append("with the class code")
        writing.log(self._db, member, "joined", ": ".join(details), student)
        return student, member

    def add_team(self, name: str) -> int:
        team = self.add_member(self.free_name(Identity(name)), is_team=True)
        writing.remember(self._db, Identity(name), team=team)
        return team

    def add_member(self, name: str, is_team: bool = False) -> int:
        query = "INSERT INTO members (name, alias, is_team) VALUES (?, ?, ?)"
        return self._db.execute(query, (name, self.free_alias(), is_team)).lastrowid or 0

    def free_name(self, who: Identity, instead_of: str = "") -> str:
        """Take a name that is safe for a folder. A namesake's gets their id, or else a number."""
        self._names.discard(instead_of.casefold())
        suffixes = chain([as_suffix(who.id)] if who.id else [], map(str, count(2)))
        name = plain = safe_name(who.name)
        while name.casefold() in self._names:
            name = f"{plain[: LONGEST_NAME - 13]}-{next(suffixes)}"
        self._names.add(name.casefold())
        self._looks.add(look_of(name))
        return name

    def free_alias(self) -> str:
        while True:
            if self._undrawn:
                alias = self._undrawn.pop(secrets.randbelow(len(self._undrawn)))
            else:
                alias = f"{secrets.choice(self._stock)} {secrets.randbelow(1000)}"
            if look_of(alias) not in self._looks:
                self._looks.add(look_of(alias))
                return alias

    @cached_property
    def _names(self) -> set[str]:
        rows = self._db.execute("SELECT name FROM members UNION SELECT name FROM students")
        return set(map(str.casefold, chain(OWN_BOTS, *rows)))

    @cached_property
    def _looks(self) -> set[str]:
        return looks_in_use(self._db) | set(map(look_of, self._names))
