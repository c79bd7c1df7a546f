"""A league's members, tokens and versions. Each method is one short transaction."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from arena.classroom import writing
from arena.classroom.aliases import checked_alias, look_of
from arena.classroom.database import transaction
from arena.classroom.matching import members_called
from arena.classroom.records import (
    Member,
    Trial,
    Version,
    read_files,
    read_members,
    read_versions,
)
from arena.entries.entry import Entry, Skipped
from arena.entries.naming import safe_file_name
from arena.errors import UsageError
from arena.options import StrPath
from arena.text.english import did_you_mean
from arena.text.printable import one_line

CONTEST = "contest.toml"


class LoggedEvent(NamedTuple):
    time: str
    kind: str
    detail: str


class League:
    """A league's folder. It holds nothing open, so threads may share it."""

    def __init__(self, folder: StrPath) -> None:
        self.folder = Path(folder)
        self.contest_file = self.folder / CONTEST
        with transaction(self.folder):
            pass

    def members(self) -> list[Member]:
        with transaction(self.folder) as db:
            return read_members(db)

    def member(self, who: str) -> Member:
        """Find the one member who has this name or id."""
        members = self.members()
        candidates = members_called(who, members)
        if len(candidates) > 1:
            choices = " or ".join(f'"{member.name}"' for member in candidates)
            raise UsageError(f"{who} could be {choices}. Give one of those names, or an id.")
        if not candidates:
            hint = did_you_mean(who, [member.name for member in members])
            raise UsageError(f"{self.folder} has no member {who}.{hint or ' See `league show`.'}")
        return candidates[0]

    def history(self, member: Member) -> list[LoggedEvent]:
        query = "SELECT time, kind, detail FROM events WHERE member = ? ORDER BY event"
        with transaction(self.folder) as db:
            return [LoggedEvent(*row) for row in db.execute(query, [member.number])]

    def remove(self, member: Member, why: str) -> None:
        if not one_line(why):
            raise UsageError("Give a reason with --why. It is the record for an appeal.")
        self._set_removed(member, one_line(why), "removed", why)

    def restore(self, member: Member, why: str = "") -> None:
        if not member.removed:
            raise UsageError(f"{member.name} is not removed, so there is nothing to restore.")
        self._set_removed(member, "", "restored", why)

    def _set_removed(self, member: Member, removed: str, kind: str, why: str) -> None:
        with transaction(self.folder, write=True) as db:
            db.execute("UPDATE members SET removed = ? WHERE member = ?", (removed, member.number))
            writing.log(db, member.number, kind, why)

    def choose_alias(self, member: Member, alias: str, reserved: Iterable[str] = ()) -> None:
        """Change an alias. It may not look like another's, a built-in bot's name or `reserved`."""
        alias = checked_alias(alias)
        with transaction(self.folder, write=True) as db:
            [member] = read_members(db, "member = ?", member.number)
            # Real names are free: a refusal would confirm a guess at who is in the league.
            taken = writing.looks_in_use(db, member.number) | set(map(look_of, reserved))
            if look_of(alias) in taken:
                raise UsageError(
                    f"The alias {alias} is not free, or looks like one that is not. Choose another."
                )
            db.execute("UPDATE members SET alias = ? WHERE member = ?", (alias, member.number))
            writing.log(db, member.number, "alias", f"{member.alias} became {alias}")

    def without_tokens(self, members: Iterable[Member]) -> list[Member]:
        with transaction(self.folder) as db:
            rows = db.execute("SELECT member FROM members WHERE token_hash IS NULL")
            numbers = {row["member"] for row in rows}
        return [member for member in members if member.number in numbers]

    def invite(
        self, members: Sequence[Member], hand_out: Callable[[list[str]], None] = lambda _: None
    ) -> list[str]:
        """Give each member a new token in place of the old one. Only its hash is stored.

        If `hand_out` fails to deliver the new tokens, the old ones stay.
        """
        tokens = [f"quack_{secrets.token_hex(24)}" for _ in members]
        with transaction(self.folder, write=True) as db:
            for member, token in zip(members, tokens, strict=True):
                row = (_hash(token), member.number)
                db.execute("UPDATE members SET token_hash = ? WHERE member = ?", row)
                writing.log(db, member.number, "invited")
            hand_out(tokens)
        return tokens

    def revoke(self, members: Iterable[Member]) -> None:
        with transaction(self.folder, write=True) as db:
            for member in members:
                db.execute("UPDATE members SET token_hash = NULL WHERE member = ?", [member.number])
                writing.log(db, member.number, "revoked")

    def member_with(self, token: str) -> Member | None:
        """Return the token's owner, even one who is removed."""
        with transaction(self.folder) as db:
            return next(iter(read_members(db, "token_hash = ?", _hash(token))), None)

    def versions(self, member: Member) -> list[Version]:
        with transaction(self.folder) as db:
            return read_versions(db, "member = ?", member.number)

    def files(self, version: Version) -> dict[str, bytes]:
        with transaction(self.folder) as db:
            return read_files(db, version)

    def receive(self, member: Member, file_name: str, content: bytes) -> Version:
        """Store an upload, unread, as a waiting version. It is on disk when this returns."""
        origin = safe_file_name(file_name) or "bot.py"
        with transaction(self.folder, write=True) as db:
            upload = writing.keep(db, content)
            number = writing.add_version(db, member.number, origin, len(content), upload)
            writing.log(db, member.number, "uploaded", f"version {number}")
            return read_versions(db, "member = ? AND version = ?", member.number, number)[0]

    def upload_times(self, member: Member, most: int) -> list[datetime]:
        """Return when a member's newest uploads came."""
        with transaction(self.folder) as db:
            rows = db.execute(
                "SELECT added FROM versions WHERE member = ? AND upload IS NOT NULL "
                "ORDER BY version DESC LIMIT ?",
                (member.number, most),
            )
            return [datetime.fromisoformat(row[0]) for row in rows]

    def stored_bytes(self, member: int) -> int:
        """Add up a member's uploads and files. Equal ones count once, as they are stored."""
        with transaction(self.folder) as db:
            row = db.execute(
                "SELECT total(length(content)) FROM contents WHERE hash IN (SELECT upload FROM "
                "versions WHERE member = ? UNION SELECT hash FROM files WHERE member = ?)",
                (member, member),
            ).fetchone()
        return int(row[0])

    def waiting(self) -> list[Version]:
        with transaction(self.folder) as db:
            return read_versions(db, "status = 'waiting'")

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

    def settle(
        self,
        version: Version,
        bot: Entry | Skipped,
        *,
        loads: bool,
        problems: Sequence[str] = (),
        trial: Trial | None = None,
    ) -> None:
        """Record the bot in a waiting upload, and how it did. Only the first call counts."""
        with transaction(self.folder, write=True) as db:
            writing.settle_version(db, version.member, version.version, bot, loads, problems, trial)

    def go_back(self, member: Member, version: int, why: str = "") -> None:
        """Let an earlier version play, until the member hands in another that loads."""
        with transaction(self.folder, write=True) as db:
            versions = read_versions(db, "member = ?", member.number)
            if not any(
                stored.version == version and stored.status == "ready" for stored in versions
            ):
                raise UsageError(f"There is no version {version} that loads. Choose another.")
            db.execute(
                "UPDATE members SET version = ?, chosen_among = ? WHERE member = ?",
                (version, len(versions), member.number),
            )
            writing.log(db, member.number, "chose", f"version {version} {why}".strip())


def _hash(token: str) -> str:
    """Hash a token. It has 192 random bits, so it needs neither salt nor a slow hash."""
    return sha256(token.strip().encode(errors="replace")).hexdigest()
