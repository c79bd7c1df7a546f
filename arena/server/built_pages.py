"""The reports and the feedback pages. They are too slow for a request, so jobs write them to disk.

A page is asked for by leaving an empty file, which the dispatcher finds. Its name begins with its
run, and ends with "report" or with its member's number.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from arena.classroom.database import PAGES
from arena.classroom.league import League
from arena.classroom.records import Member
from arena.classroom.runs import (
    LeagueRun,
    aliases_in,
    league_runs,
    runs_with_games,
)
from arena.commands.feedback.job import feedback_page
from arena.commands.feedback.next_steps import UPLOAD
from arena.league.site import public_report
from arena.report.aliases import people_of
from arena.report.pages import WayBack, security_policy
from arena.saving.kinds import PAGE
from arena.saving.output import Output
from arena.store.reader import StoredRun
from arena.system.modes import PRIVATE_FILE, PRIVATE_FOLDER
from arena.version import VERSION

KEPT_RUNS = 3
"""How many of the runs that the server started keep their games."""
REPORT_POLICY, FEEDBACK_POLICY = security_policy("main.js"), security_policy("feedback.js")

_REPORT = "report"


class BuiltPages:
    def __init__(self, league: League) -> None:
        self._league = league
        self._folder = league.folder.absolute() / PAGES

    def report(self, run: LeagueRun) -> Path:
        """Say where a run's report goes. The standings link to it by today's aliases."""
        aliases = _digest(repr(aliases_in(self._league, run)))
        return self._folder / f"{_run_digest(run)}-{aliases}-{_REPORT}.html"

    def feedback(self, run: LeagueRun, member: Member) -> Path:
        return self._folder / f"{_run_digest(run)}-{_digest(member.alias)}-{member.number}.html"

    def runs_of(self, member: int) -> list[LeagueRun]:
        """List the recent runs that can give this member feedback, oldest first."""
        return [
            run
            for run in league_runs(self._league, KEPT_RUNS)
            if any(bot.member == member and bot.version for bot in run.field.values())
            and has_pages(run)
        ]

    def is_report(self, page: Path) -> bool:
        return _reader_of(page) == _REPORT

    def ask_for(self, page: Path) -> None:
        if not page.exists():
            self._folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
            page.with_suffix(".wanted").touch(PRIVATE_FILE)

    def ask_for_newest_report(self) -> None:
        for run in filter(has_pages, league_runs(self._league, newest=1)):
            self.ask_for(self.report(run))

    def wanted(self) -> list[Path]:
        return [file.with_suffix(".html") for file in self._folder.glob("*.wanted")]

    def write(self, page: Path) -> None:
        """Write a page that was asked for, unless it has gone out of date since."""
        runs = {_run_digest(run): run for run in runs_with_games(self._league) if has_pages(run)}
        run, reader = runs.get(page.name.partition("-")[0]), _reader_of(page)
        if run and not page.exists() and (text := self._text_of(page, run)):
            # A run keeps one report, and a member one page.
            replaced = f"{_run_digest(run) if reader == _REPORT else '*'}-*-{reader}.html"
            pages = self._folder.glob("[!.]*.html")  # A hidden file is another job's draft.
            of_no_run = (other for other in pages if not other.name.startswith(tuple(runs)))
            for older in (*self._folder.glob(replaced), *of_no_run):
                with suppress(OSError):  # On Windows a reader holds it. The next call tries again.
                    older.unlink()
            Output(page, PAGE, is_private=True).write([text])
        page.with_suffix(".wanted").unlink(missing_ok=True)

    def _text_of(self, page: Path, run: LeagueRun) -> str | None:
        if self.is_report(page):
            return public_report(run, "/") if self.report(run) == page else None
        member = self._league.member_by_number(int(_reader_of(page)))
        names = [name for name, bot in run.field.items() if member and bot.member == member.number]
        if not (member and names and self.feedback(run, member) == page):
            return None
        with StoredRun(run.folder) as stored:
            who = next(person for person in people_of(stored) if person.name in names)
            back = WayBack("/me", "My bot")
            return feedback_page(stored, who, verbatim=True, way_back=back, hand_in=UPLOAD)


def has_pages(run: LeagueRun) -> bool:
    """Whether a run is finished, and its games are still there."""
    return run.has_games and run.games > 0 and run.has_store


def _reader_of(page: Path) -> str:
    return page.stem.rpartition("-")[2]


def _run_digest(run: LeagueRun) -> str:
    return _digest(f"{run.name} {run.games}")


def _digest(text: str) -> str:
    """Hash a part of a page's name, so that no page of another release or script is ever sent."""
    return sha256(f"{VERSION} {REPORT_POLICY} {FEEDBACK_POLICY} {text}".encode()).hexdigest()[:16]
