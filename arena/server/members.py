"""What a member may do, by a form or by the API. A refusal is raised as an HTTP error."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from math import ceil
from pathlib import Path
from threading import Lock
from time import time

from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.datastructures import FileStorage, WWWAuthenticate
from werkzeug.exceptions import (
    BadRequest,
    Forbidden,
    RequestEntityTooLarge,
    TooManyRequests,
    Unauthorized,
)

from arena.classroom import guests
from arena.classroom.aliases import borrowed_names
from arena.classroom.current_bots import reason_of
from arena.classroom.history import History
from arena.classroom.league import STORED_BYTES, League
from arena.classroom.records import Member, Version
from arena.commands.feedback.next_steps import (
    CLOSED,
    UPLOAD_HERE,
    Explanation,
    explain,
    explain_problem,
)
from arena.errors import UsageError
from arena.file_tree.limits import MB
from arena.records.reasons import ReasonKind
from arena.report.redaction import without_paths
from arena.server import limits
from arena.server.processes import log
from arena.text.english import counted
from arena.tournament.contest import Contest, read_contest

_HOUR = 3600
_COMMIT = re.compile(r"([0-9a-f]{40}|[0-9a-f]{64})?")
_LONGEST_FILE_NAME = 200


def too_large() -> RequestEntityTooLarge:
    return RequestEntityTooLarge(
        f"An upload may have {limits.UPLOAD_BYTES // MB} MB at most. "
        "Send only the bot and the files that it needs."
    )


def _too_many(what: str, seconds: int) -> TooManyRequests:
    wait = counted(ceil(seconds / 60), "minute")
    return TooManyRequests(f"{what} Try again in {wait}.", retry_after=seconds)


class Members:
    def __init__(self, league: League) -> None:
        self.league = league
        self._contest = read_contest(league.contest_file)
        self._contest_stamp = (0, 0)
        self._rates = FixedWindowRateLimiter(MemoryStorage())
        self._receiving = Lock()

    @property
    def contest(self) -> Contest:
        """Today's contest. While its file is half edited, the last one that could be read."""
        try:
            status = self.league.contest_file.stat()
            if (stamp := (status.st_mtime_ns, status.st_size)) != self._contest_stamp:
                self._contest, self._contest_stamp = read_contest(self.league.contest_file), stamp
        except (OSError, UsageError):
            pass
        return self._contest

    def with_token(self, token: str, address: str | None) -> Member:
        """Find a token's owner. Only a wrong token is ever made to wait."""
        if member := self.league.member_with(token):
            return member
        rate = RateLimitItemPerMinute(limits.FAILED_SIGN_INS_A_MINUTE)
        self._count(rate, str(address), "Too many wrong tokens came from your address.")
        raise Unauthorized(
            "This token is not valid. Copy all of it, or ask your teacher for a new one.",
            www_authenticate=WWWAuthenticate("bearer"),
        )

    def join(self, code: str, name: str, address: str | None) -> tuple[Member, str]:
        """Make a guest, and return them with their token. Wrong codes never hold up a right one."""
        try:
            guests.require_code(self.league.folder, code)
            guests.checked_name(name)  # First, so that a refusal does not count as a join.
            rate = RateLimitItemPerMinute(limits.JOINS_A_MINUTE)
            self._count(rate, f"joins {address}", "Too many have joined from your address.")
            member, token = guests.join(self.league.folder, code, name)
        except guests.Refused as refusal:
            rate = RateLimitItemPerMinute(limits.FAILED_SIGN_INS_A_MINUTE)
            self._count(rate, f"codes {address}", "Too many wrong codes came from your address.")
            raise Forbidden(str(refusal)) from None
        except guests.NoName as refusal:
            raise BadRequest(str(refusal)) from None
        log.info("%s has joined, as %s.", member.name, member.alias)
        return member, token

    def history(self, member: Member) -> History:
        return self.league.history(member, self.contest.late)

    def explanation(self, history: History) -> Explanation | None:
        """Tell a member what is wrong with their newest work, unless its trial is still to come."""
        reason = reason_of(self.league.folder, history)
        hand_in = CLOSED if self.why_closed(history.member) else UPLOAD_HERE
        if reason is None:
            problems = self.league.versions(history.member)[history.version - 1].problems
            return explain_problem(without_paths(problems[0]), hand_in) if problems else None
        if reason.kind is ReasonKind.WAITING:
            return None
        explanation = explain(reason, hand_in, has_older_bot=history.plays)
        # The teacher's words may name a classmate, and the server cuts no name from a text.
        details = "" if reason.kind is ReasonKind.REMOVED else explanation.details
        return explanation._replace(details=without_paths(details))

    def why_closed(self, member: Member, moment: datetime | None = None) -> str:
        """Say why a member's bot can no longer change, now or at `moment`, or return ""."""
        if member.removed:
            return "You were removed from this league. Ask your teacher."
        if not self.contest.is_open(moment or datetime.now(timezone.utc), member.extension):
            return "The deadline has passed, so your bot can no longer change."
        return ""

    def upload(
        self,
        member: Member,
        file: FileStorage | None,
        began: datetime,
        commit: str = "",
        by_a_click: bool = False,
    ) -> Version:
        """Store a file as a waiting version. It is on disk when this returns."""
        if why := self.why_closed(member, began):
            raise Forbidden(why)
        if file is None or not file.filename:
            raise BadRequest("No file came. Send a .py file, a notebook or a zip, as `file`.")
        if not _COMMIT.fullmatch(commit):
            raise BadRequest("`commit` is a commit's full hash, as `git rev-parse HEAD` prints it.")
        content = file.read(limits.UPLOAD_BYTES + 1)
        if len(content) > limits.UPLOAD_BYTES:
            raise too_large()
        name = file.filename.replace("\\", "/").rpartition("/")[2][-_LONGEST_FILE_NAME:]
        with self._receiving:  # Or two uploads at once could both pass a limit.
            if by_a_click and (first := self._just_uploaded(member, content, began)):
                return first
            self._require_allowance(member, len(content))
            return self.league.receive(member, name, content, self.contest.deadline, began, commit)

    def _just_uploaded(self, member: Member, content: bytes, began: datetime) -> Version | None:
        """Find the version that the first half of a double click has stored."""
        for last in self.history(member).hand_ins[-1:]:
            seconds = (began - last.added).total_seconds()
            if last.route == "upload" and seconds < limits.DOUBLE_CLICK_SECONDS:
                version = self.league.versions(member)[last.version - 1]
                return version if self.league.upload_of(version) == content else None
        return None

    def _require_allowance(self, member: Member, size: int) -> None:
        times = self.league.upload_times(member, limits.UPLOADS_AN_HOUR)
        if len(times) == limits.UPLOADS_AN_HOUR:
            wait = min(times) + timedelta(seconds=_HOUR) - datetime.now(timezone.utc)
            if (seconds := ceil(wait.total_seconds())) > 0:
                raise _too_many(f"You may upload {len(times)} times an hour.", seconds)
        # It is stored as it came, and again as the files that are read from it.
        if self.league.stored_bytes(member.number) + 2 * size > STORED_BYTES:
            raise RequestEntityTooLarge(
                f"Your versions may take {STORED_BYTES // MB} MB in all, and this one "
                "does not fit. Upload a smaller bot, or hand it to your teacher."
            )

    def choose_alias(self, member: Member, alias: str) -> None:
        if member.removed:
            raise Forbidden(self.why_closed(member))
        references = [Path(bot).stem for bot in (*self.contest.bots, *self.contest.against)]
        with self._change(member):
            self.league.choose_alias(member, alias, references)
        for other, note in borrowed_names(self.league.members()).items():
            if other.number == member.number:
                log.warning("%s: %s.", member.name, note)

    def go_back(self, member: Member, version: int) -> None:
        if why := self.why_closed(member):
            raise Forbidden(why)
        if version in self.history(member).versions_too_late():
            raise Forbidden(f"Version {version} came too late to count. Choose another.")
        with self._change(member):
            self.league.go_back(member, version, by_server=True)

    def _count(self, rate: RateLimitItem, who: str, refusal: str) -> None:
        """Count one attempt, and refuse it if it is over the rate."""
        if not self._rates.hit(rate, who):
            wait = self._rates.get_window_stats(rate, who).reset_time - time()
            raise _too_many(refusal, max(1, ceil(wait)))

    @contextmanager
    def _change(self, member: Member) -> Iterator[None]:
        refusal = f"You may change your alias or version {limits.CHANGES_AN_HOUR} times an hour."
        self._count(RateLimitItemPerHour(limits.CHANGES_AN_HOUR), str(member.number), refusal)
        try:
            yield
        except UsageError as error:
            raise BadRequest(str(error)) from None
