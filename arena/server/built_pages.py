"""The report and the feedback pages. They are too slow for a request, so jobs write them to disk.

The web process asks for a member's feedback by leaving an empty file, which the dispatcher finds.
"""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from arena.classroom.database import PAGES, RUNS
from arena.classroom.league import League
from arena.classroom.records import Member
from arena.classroom.runs import Edition, LeagueRun, edition_of, league_runs
from arena.commands.feedback.job import feedback_page
from arena.commands.feedback.next_steps import UPLOAD
from arena.league.site import public_report
from arena.report.aliases import people_of
from arena.report.pages import WayBack, security_policy
from arena.saving.kinds import PAGE
from arena.saving.output import Output
from arena.store import layout
from arena.store.reader import StoredRun
from arena.system.modes import PRIVATE_FILE, PRIVATE_FOLDER
from arena.version import VERSION

KEPT_RUNS = 3
"""How many of the runs that the server started keep their games."""
REPORT_POLICY, FEEDBACK_POLICY = security_policy("main.js"), security_policy("feedback.js")


class BuiltPages:
    def __init__(self, league: League) -> None:
        self._league = league
        self._folder = league.folder.absolute() / PAGES

    def report(self, edition: Edition) -> Path | None:
        """Say where the report goes, if there can be one. The standings link to it by alias."""
        if not (edition.run and (self._league.folder / RUNS / edition.run / layout.STORE).exists()):
            return None
        return self._folder / f"report-{_digest(repr(edition))}.html"

    def runs_of(self, member: int) -> list[LeagueRun]:
        """List the recent runs that can give this member feedback, oldest first."""
        return [
            run
            for run in league_runs(self._league, KEPT_RUNS)
            if any(bot.member == member and bot.version for bot in run.field.values())
            and (run.folder / layout.STORE).exists()
        ]

    def feedback(self, run: LeagueRun, member: Member) -> Path:
        return self._folder / f"{_run_digest(run)}-{_digest(member.alias)}-{member.number}.html"

    def ask_for(self, page: Path) -> None:
        self._folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        page.with_suffix(".wanted").touch(PRIVATE_FILE)

    def wanted(self) -> list[Path]:
        return [file.with_suffix(".html") for file in self._folder.glob("*.wanted")]

    def write_feedback(self, page: Path) -> None:
        """Write a page that was asked for, unless it has gone out of date since."""
        number = int(page.stem.rpartition("-")[2])
        member = next((m for m in self._league.members() if m.number == number), None)
        for run in self.runs_of(number):
            if member and self.feedback(run, member) == page and not page.exists():
                [name] = (name for name, bot in run.field.items() if bot.member == number)
                with StoredRun(run.folder) as stored:
                    who = next(person for person in people_of(stored) if person.name == name)
                    back = WayBack("/me", "My bot")
                    text = feedback_page(stored, who, verbatim=True, way_back=back, hand_in=UPLOAD)
                for older in self._folder.glob(f"*-*-{number}.html"):  # A member keeps one page.
                    with suppress(OSError):
                        older.unlink()
                Output(page, PAGE, is_private=True).write([text])
        page.with_suffix(".wanted").unlink(missing_ok=True)

    def write_report(self) -> None:
        """Write the newest run's report, and delete the pages that are out of date."""
        report, runs = self.report(edition_of(self._league)), league_runs(self._league, KEPT_RUNS)
        self._folder.mkdir(PRIVATE_FOLDER, exist_ok=True)
        if report:
            text = public_report(runs[-1], WayBack("/", "League"))
            Output(report, PAGE, is_private=True).write([text])
        recent = tuple(map(_run_digest, runs))
        for file in self._folder.glob("[!.]*"):  # A hidden file is another job's draft.
            if file != report and not file.name.startswith(recent):
                with suppress(OSError):  # On Windows a reader holds it. The next call tries again.
                    file.unlink()


def _run_digest(run: LeagueRun) -> str:
    return _digest(f"{run.name} {run.games}")


def _digest(text: str) -> str:
    """Hash a part of a page's name, so that no page of another release or script is ever sent."""
    return sha256(f"{VERSION} {REPORT_POLICY} {FEEDBACK_POLICY} {text}".encode()).hexdigest()[:16]
