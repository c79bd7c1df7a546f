"""`arena verify LEAGUE`: checks every run whose games the league has kept."""

from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from arena.classroom.league import League
from arena.classroom.runs import LeagueRun, league_runs, unfinished_runs
from arena.commands.verify import Say, Verification, verify
from arena.ratings.standings import stored_results
from arena.store import layout
from arena.store.reader import StoredRun
from arena.text.english import counted, listed
from arena.tournament.listener import Listener


@dataclass(frozen=True)
class LeagueVerification:
    folder: str
    runs: dict[str, Verification]
    """What was found in each run, by its name."""
    without_games: list[str]
    """The runs that the server has pruned, or that were cut off before anything was stored."""

    @property
    def ok(self) -> bool:
        return all(run.ok for run in self.runs.values())

    @property
    def verdict(self) -> str:
        runs = counted(len(self.runs), "run")
        if failed := [name for name, run in self.runs.items() if not run.ok]:
            text = f"FAILED: {len(failed)} of {runs} in {self.folder}: {listed(failed)}."
        else:
            text = f"Verified: {runs} in {self.folder}."
        if self.without_games:
            text += f" No games are kept of {listed(self.without_games, most=3)}."
        return text

    def to_dict(self) -> dict[str, Any]:
        runs = self.runs.items()
        return {
            "folder": self.folder,
            "ok": self.ok,
            "problem_count": sum(run.problem_count for _, run in runs),
            "problems": [f"{name}: {problem}" for name, run in runs for problem in run.problems],
            "runs": [{"name": name, **asdict(run)} for name, run in runs],
            "without_games": self.without_games,
        }


def verify_league(
    folder: Path, jobs: int | None, listener: Listener, say: Say
) -> LeagueVerification:
    """Check the finished runs and then the others. Say each problem, and each run's verdict."""
    league = League(folder)
    found, without_games = {}, []
    for run in (*league_runs(league), *unfinished_runs(league)):
        if run.has_games and (run.standings or run.has_store):
            found[run.name] = _verify_run(run, jobs, listener, say)
        else:
            without_games.append(run.name)
    return LeagueVerification(str(folder), found, without_games)


def _verify_run(run: LeagueRun, jobs: int | None, listener: Listener, say: Say) -> Verification:
    def say_of_run(text: str) -> None:
        say(f"{run.name}: {text}")

    if run.has_store:
        found = verify(run.folder, jobs, listener, say_of_run, errors_are_problems=True)
        if found.ok and not _has_the_kept_games(run):
            found.add("The league's standings do not follow from its games.", say_of_run)
    else:
        found = Verification(str(run.folder))
        missing = run.folder / layout.STORE if run.folder.is_dir() else run.folder
        found.add(f"{missing} is missing.", say_of_run)
    say_of_run(found.verdict)
    return found


def _has_the_kept_games(run: LeagueRun) -> bool:
    """Whether the folder holds the run that the league counts, and not another sound one."""
    with StoredRun(run.folder, known_sound=True) as stored:
        if stored.total_games != run.games or not run.standings:
            return stored.total_games >= run.games  # It is being played, or was extended.
        rows = stored_results(stored).standings
    # Names are not compared, since `league forget` changes them and drops rows.
    kept = Counter((row.get("games"), row.get("mean_score")) for row in run.standings)
    return kept <= Counter((row.games, row.mean_score) for row in rows)
