"""A league's members, tokens and versions. Each method is one short transaction."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from time import time_ns
from typing import NamedTuple
from unicodedata import normalize

from arena.classroom import writing
from arena.classroom.aliases import checked_alias, look_of
from arena.classroom.authors import everyone_in
from arena.classroom.database import CONTEST, STORE, require_sound, transaction, unpacking
from arena.classroom.guests import given_name
from arena.classroom.history import History, read_histories
from arena.classroom.newcomers import Newcomers, looks_in_use
from arena.classroom.records import (
    Member,
    Version,
    Who,
    read_member,
    read_members,
    read_meta,
    read_version,
    read_versions,
)
from arena.classroom.tokens import end_tokens, give_token, hash_of
from arena.entries.naming import safe_file_name
from arena.errors import UsageError
from arena.file_tree.limits import MB
from arena.options import StrPath
from arena.records.hand_in import HandIn
from arena.records.lateness import Late
from arena.records.people import aware_time
from arena.text.english import did_you_mean, with_id

STORED_BYTES = 500 * MB
"""The room for one member's uploads and their unpacked files. Equal files count once."""


class LoggedEvent(NamedTuple):
    time: str
    kind: str
    detail: str


class League:
    """A league's folder. It holds nothing open, so threads may share it."""

    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(folder)
        self.contest_file = self.folder / CONTEST
        with transaction(self.folder) as db:
            require_sound(db)
            self.id = read_meta(db, "id")

    def stamp(self) -> tuple[int, ...]:
        """A value that changes with the league or its contest file, and is quick to get."""
        changed = [(self.folder / STORE).stat().st_mtime_ns]
        with suppress(OSError):  # An editor may be replacing it.
            changed.append(self.contest_file.stat().st_mtime_ns)
        # File times are coarse, and may hide a second change. So for three seconds after a change,
        # the stamp changes each second.
        seconds_since = (time_ns() - max(changed)) // 10**9
        return *changed, min(seconds_since, 3)

    def members(self) -> list[Member]:
        with transaction(self.folder) as db:
            return read_members(db)

    def member_by_number(self, number: int) -> Member | None:
        with transaction(self.folder) as db:
            return read_member(db, "member = ?", number)

    def histories(self, late: Late | None) -> list[History]:
        with transaction(self.folder) as db:
            return read_histories(db, late)

    def history(self, member: Member, late: Late | None) -> History:
        with transaction(self.folder) as db:
            found = read_histories(db, late, "member = ?", member.number)
        return found[0] if found else History(member, [], late)

    def all_called(self, text: str) -> list[Who]:
        """Return the students and teams whom a typed name or id can mean."""
        text = normalize("NFC", text.strip())
        everyone, known = everyone_in(self.members())
        ids = [(who, it) for who in everyone for it in who.identities if text and it.id == text]
        meant = (
            [who for who, identity in ids if identity.lasting_id]
            or [who for who, _ in ids if who.id == text]
            or [who for who in everyone if who.name.casefold() == text.casefold()]
            or [who for who, _ in ids]
            or [everyone[place] for place in known.with_name(text)]
        )
        return list(dict.fromkeys(meant))

    def find(self, text: str, or_namesake: bool = False) -> Who:
        """Find the one student or team that has this name or id.

        Of two namesakes, the first keeps the plain name. `or_namesake` refuses it as unclear.
        """
        candidates = self.all_called(text) or self._guests_called(text)
        if or_namesake and len(candidates) == 1 and candidates[0].id not in ("", text.strip()):
            everyone, known = everyone_in(self.members())
            namesakes = [everyone[place] for place in known.with_name(text)]
            candidates = namesakes if candidates[0] in namesakes else candidates
        if len(candidates) > 1:
            choices = " or ".join(
                with_id(f'"{who.name}"', who.member.alias if who.member.is_guest else who.id)
                for who in candidates
            )
            raise UsageError(
                f"{text} could be {choices}. Give an id, or a name that only one of them has."
            )
        if not candidates:
            hint = did_you_mean(text, [who.name for who in everyone_in(self.members())[0]])
            raise UsageError(f"{self.folder} has no member {text}.{hint or ' See `league show`.'}")
        return candidates[0]

    def _guests_called(self, text: str) -> list[Who]:
        """Return the guests who gave this name, or have it as their alias."""
        wanted = normalize("NFC", text.strip()).casefold()
        return [
            Who.whole(member)
            for member in self.members()
            if member.is_guest
            and wanted in map(str.casefold, (member.alias, given_name(member.name)))
        ]

    def member(self, text: str) -> Member:
        """Find a team, or the member as which a student competes."""
        return self.find(text).member

    def events(self, member: Member) -> list[LoggedEvent]:
        """Return what happened to a member and to its students, and each change of the rules."""
        query = (
            "SELECT time, kind, detail FROM events WHERE member = :member OR kind = 'rules' "
            "OR student IN (SELECT student FROM students WHERE member = :member) ORDER BY event"
        )
        with transaction(self.folder) as db:
            return [LoggedEvent(*row) for row in db.execute(query, {"member": member.number})]

    def note_grading(self, folder: Path) -> None:
        """Record where a grading of the league is, so that `forget` can name it."""
        if folder.resolve() not in self.gradings():
            with transaction(self.folder, write=True) as db:
                writing.log(db, None, "wrote", str(folder.resolve()))

    def gradings(self) -> list[Path]:
        with transaction(self.folder) as db:
            rows = db.execute("SELECT DISTINCT detail FROM events WHERE kind = 'wrote'")
            return [Path(folder) for (folder,) in rows]

    def reset_alias(self, member: Member) -> str:
        """Give a member another alias, drawn at random, and return it."""
        with transaction(self.folder, write=True) as db:
            alias = Newcomers(db).free_alias()
            db.execute("UPDATE members SET alias = ? WHERE member = ?", (alias, member.number))
            writing.log(db, member.number, "alias", f"{member.alias} was reset to {alias}")
        return alias

    def choose_alias(self, member: Member, alias: str, reserved: Iterable[str] = ()) -> None:
        """Change an alias. It may not look like another's, a built-in bot's name or `reserved`."""
        alias = checked_alias(alias)
        with transaction(self.folder, write=True) as db:
            [member] = read_members(db, "member = ?", member.number)
            # Real names are free: a refusal would confirm a guess at who is in the league.
            taken = looks_in_use(db, member.number) | set(map(look_of, reserved))
            if look_of(alias) in taken:
                raise UsageError(
                    f"The alias {alias} is not free, or looks like one that is not. Choose another."
                )
            db.execute("UPDATE members SET alias = ? WHERE member = ?", (alias, member.number))
            writing.log(db, member.number, "alias", f"{member.alias} became {alias}")

    def invite(
        self, members: Sequence[Member], hand_out: Callable[[list[str]], None] = lambda _: None
    ) -> list[str]:
        """Give each member a new token in place of the old one. Only its hash is stored.

        If `hand_out` fails to deliver the new tokens, the old ones stay.
        """
        with transaction(self.folder, write=True) as db:
            tokens = [give_token(db, member.number) for member in members]
            for member in members:
                writing.log(db, member.number, "invited")
            hand_out(tokens)
        return tokens

    def revoke(self, members: Iterable[Member]) -> None:
        with transaction(self.folder, write=True) as db:
            for member in members:
                end_tokens(db, member.number)
                writing.log(db, member.number, "revoked")

    def member_with(self, token: str) -> Member | None:
        """Return the token's owner, even one who is removed."""
        is_owner = "member = (SELECT member FROM tokens WHERE token_hash = ?)"
        with transaction(self.folder) as db:
            return read_member(db, is_owner, hash_of(token))

    def versions(self, member: Member) -> list[Version]:
        with transaction(self.folder) as db:
            return read_versions(db, "member = ?", member.number)

    def receive(
        self,
        member: Member,
        file_name: str,
        content: bytes,
        deadline: datetime | None = None,
        began: datetime | None = None,
        commit: str = "",
    ) -> Version:
        """Store an upload, unread, as a waiting version. It is on disk when this returns."""
        origin = safe_file_name(file_name) or "bot.py"
        time = began.isoformat(timespec="seconds") if began else writing.now()
        hand_in = HandIn(time=time, commit=commit)
        with transaction(self.folder, write=True) as db:
            if not read_members(db, "member = ?", member.number):
                raise UsageError("The member is no longer in the league.")
            upload = writing.keep(db, content)
            number = writing.add_version(db, member.number, origin, len(content), upload)
            event = writing.log(db, member.number, "uploaded", f"version {number}")
            writing.add_hand_in(
                db, member.number, number, "upload", hand_in, event=event, deadline=deadline
            )
            return read_version(db, member.number, number)

    def upload_times(self, member: Member, most: int) -> list[datetime]:
        """Return when a member's newest uploads came."""
        with transaction(self.folder) as db:
            rows = db.execute(
                "SELECT added FROM versions WHERE member = ? AND upload IS NOT NULL "
                "ORDER BY version DESC LIMIT ?",
                (member.number, most),
            )
            with unpacking("versions"):
                return [aware_time(row[0]) for row in rows]

    def stored_bytes(self, member: int) -> int:
        """Add up a member's uploads and files. Equal ones count once, as they are stored."""
        with transaction(self.folder) as db:
            row = db.execute(
                "SELECT total(length(content)) FROM contents WHERE hash IN (SELECT upload FROM "
                "versions WHERE member = ? UNION SELECT hash FROM files WHERE member = ?)",
                (member, member),
            ).fetchone()
        return int(row[0])

    def upload_of(self, version: Version) -> bytes:
        """Return the file that `receive` stored. Its name is the version's `origin`."""
        with transaction(self.folder) as db:
            row = db.execute(
                "SELECT content FROM versions JOIN contents ON hash = upload "
                "WHERE member = ? AND version = ?",
                (version.member, version.version),
            ).fetchone()
        if row is None:
            raise UsageError(f"Version {version.version} was not uploaded.")
        return bytes(row[0])

    def go_back(self, member: Member, version: int, why: str = "", by_server: bool = False) -> None:
        """Let an earlier version play, until the member hands in another that loads."""
        with transaction(self.folder, write=True) as db:
            versions = read_versions(db, "member = ? AND status = 'ready'", member.number)
            if version not in (stored.version for stored in versions):
                raise UsageError(f"There is no version {version} that loads. Choose another.")
            event = writing.log(db, member.number, "chose", f"version {version} {why}".strip())
            hand_in = HandIn(time=writing.now() if by_server else "")
            writing.add_hand_in(db, member.number, version, "chosen", hand_in, event=event)
