"""Plays a grading run, or goes on with one, and reads the grades from it."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import asdict, replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from arena.commands.compare.job import opponents_of
from arena.commands.grade.changed_rules import require_same_rules
from arena.commands.grade.field import (
    GRADING,
    balanced,
    grading_run,
    load_field,
    rungs_of,
    students_in,
    usual_games,
)
from arena.commands.grade.result import (
    Gap,
    Grade,
    Grading,
    Scale,
    earned_grade,
    forfeits_too_often,
    zero_grade,
)
from arena.commands.run.job import resume
from arena.commands.run.playing import play_field
from arena.entries.entry import Entry, Skipped
from arena.entries.finding import starter_entries
from arena.errors import ArenaError, UsageError
from arena.options import flag, guard_flags, require_number
from arena.ratings.adjusted import adjusted_score
from arena.records.faults import FORFEITS
from arena.store import layout
from arena.store.reader import StoredRun
from arena.store.writer import RunWriter
from arena.system.shell import command
from arena.text.english import counted, listed
from arena.text.printable import one_line
from arena.tournament.consent import require_consent, settings_to_go_on
from arena.tournament.contest import read_contest
from arena.tournament.executors import Workers, jobs_or_default, preserve_random_state
from arena.tournament.field import one_entry
from arena.tournament.listener import Listener
from arena.tournament.methods import Methods
from arena.tournament.schedule import schedule_of
from arena.tournament.settings import MOST_GAMES, Settings

_TIMES_MORE_GAMES = 4
"""A close call is offered this many times the games, which halves its range."""

Graded = tuple[Grading, list[Entry | Skipped]]
"""A grading, and the student of each of its grades, in the same order."""


def grade(
    bots: Sequence[str],
    *,
    contest: str,
    against: Sequence[str] = (),
    games: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: Path | None = None,
    listener: Listener,
    **options: Any,
) -> Graded:
    """Grade the students in `bots`. A grading run is not played again, but finished or extended."""
    contest_rules = read_contest(contest)
    if (grades := contest_rules.grades) is None:
        raise UsageError(
            f"{contest} does not say what earns a grade. Add, at its end:\n"
            "[grades]\nplays = 50\nbeats = { house = 70, investor = 85, planner = 100 }"
        )
    if games is not None:
        require_number("games", games, int, 1, MOST_GAMES)
    workers, rungs = Workers(jobs_or_default(jobs), scheduler), rungs_of(contest_rules)
    beats = {entry.name: rung.grade for entry, rung in zip(rungs, grades.rungs, strict=True)}
    guards = {name: options.get(name) for name in ("trusted", "sandbox")}
    terms = _Terms(contest, Scale(grades.plays, beats), contest_rules.deadline, guards)
    given = {**options, "against": against or None, "games": games, "out": out}
    flags = sorted(name for name, value in given.items() if value is not None)
    if folder := grading_run(bots):
        if fixed := [flag(name) for name in flags if name not in (*guards, "games")]:
            raise UsageError(
                f"{folder} is played already, so {listed(fixed)} cannot change it. "
                f"To grade its bots anew, name {folder / layout.ENTRIES}."
            )
        with StoredRun(folder) as run:
            doubts = require_same_rules(run, contest, contest_rules, games)
        grading, students = _read(folder, _finish(folder, games, terms, workers, listener), terms)
        return replace(grading, warnings=[*doubts, *grading.warnings]), students

    if out is not None:
        layout.refuse_if_taken(out)
    settings = contest_rules.settings(games=games or usual_games(contest_rules), **options)
    opponents = opponents_of(contest_rules, against)
    games = balanced(settings.games, settings, opponents)
    names = [opponent.name for opponent in opponents]
    references = [*rungs, *opponents, *(one_entry(bot) for bot in contest_rules.bots)]
    students = students_in(bots, contest_rules, references, listener)
    with preserve_random_state():
        settings = replace(settings, games=games)
        field = load_field(students, rungs, opponents, settings, workers.jobs, listener)
        if contest_rules.starter:
            field = field._replace(starters=starter_entries(contest_rules.starter))
        if len(field.entries) == len(rungs) + len(opponents):
            rows = [_left_out(student, terms) for student in field.skipped]
            return Grading(rows, terms.scale, settings.seed, 0, names, None), [*field.skipped]
        listener.note(f"Each student and each rung plays {counted(games, 'game')}.")
        numbers = {name: number for number, name in enumerate(beats)}
        about = {GRADING: {"games": games, "against": names, "rungs": numbers, "flags": flags}}
        folder = play_field(field, workers, listener, store=True, out=out, about=about).folder
    assert folder
    return _read(folder, games, terms)


class _Terms(NamedTuple):
    contest: str
    scale: Scale
    deadline: datetime | None
    guards: dict[str, Any]
    """`trusted` and `sandbox`, as the user gave them."""


def _finish(
    folder: Path, games: int | None, terms: _Terms, workers: Workers, listener: Listener
) -> int:
    """Play whatever is missing of a grading run. Returns the games that count for each bot."""
    with StoredRun(folder) as run:
        about, settings = run.meta[GRADING], Settings(**run.settings)
        games = balanced(games or about["games"], settings, run.entries)
        total = schedule_of(run.entries, settings, Methods.of(run)).total_for(games)
        if is_short := run.total_games < total:  # Ask first, so that a refusal changes nothing.
            entries = run.entries_with_files()
            require_consent(entries, settings_to_go_on(run, entries, **terms.guards), listener)
    if games > about["games"]:
        extended = about | {"games": games}
        if "flags" in about:
            extended["flags"] = sorted({*about["flags"], "games"})
        with closing(RunWriter(folder)) as writer:
            writer.append([], **{GRADING: extended})
    if is_short:
        resume(folder, games=games, listener=listener, **asdict(workers), **terms.guards)
    return games


def _read(folder: Path, games: int, terms: _Terms) -> Graded:
    with StoredRun(folder) as run:
        rungs: dict[str, int] = run.meta[GRADING]["rungs"]
        scores: list[list[float]] = [[] for _ in run.entries]
        forfeits = [0] * len(run.entries)
        for game in run.results():  # Each entry meets the deals in the same order.
            if game.deal > games:
                continue
            for seat in game.seats:
                scores[seat.bot].append(adjusted_score(seat))
                forfeits[seat.bot] += seat.forfeit
        faults = run.fault_groups()
    opponents = [bot for bot, entry in enumerate(run.entries) if entry.is_opponent]
    fixed = [*(rungs[name] for name in terms.scale.beats), *opponents]
    for bot in fixed:
        absent = any(group.is_absence for group in faults.get(bot, ()))
        if absent or forfeits_too_often(forfeits[bot], len(scores[bot])):
            raise ArenaError(
                f"No grade would be fair: {run.names[bot]}, a rung or an opponent, forfeited "
                f"{forfeits[bot]:,} of {counted(len(scores[bot]), 'game')}. "
                f"{one_line(str(faults[bot][0].fault))} Fix or replace it, and grade "
                f"{folder / layout.ENTRIES}."
            )

    def grade_of(bot: int) -> Grade:
        causes = (group.fault for group in faults.get(bot, ()) if group.fault.cause in FORFEITS)
        blank = zero_grade(run.entries[bot], one_line(str(next(causes, ""))), terms.deadline)
        gaps = [Gap.between(name, scores[bot], scores[rungs[name]]) for name in terms.scale.beats]
        return earned_grade(blank, scores[bot], forfeits[bot], gaps, terms.scale)

    students = sorted(set(range(len(run.entries))) - {*rungs.values(), *opponents})
    pairs: list[tuple[Grade, Entry | Skipped]] = [
        (grade_of(bot), run.entries[bot]) for bot in students
    ]
    pairs += ((_left_out(student, terms), student) for student in run.skipped)
    pairs.sort(key=lambda pair: (pair[0].name.casefold(), pair[0].id))
    rows = [row for row, _ in pairs]
    more = command(
        "grade",
        folder,
        "--contest",
        terms.contest,
        "--games",
        _TIMES_MORE_GAMES * games,
        *guard_flags(**terms.guards),
    )
    grading = Grading(
        rows,
        terms.scale,
        run.settings["seed"],
        games,
        run.meta[GRADING]["against"],
        str(folder),
        more if any(row.close for row in rows) else None,
        [text for bot in fixed for text in _warnings(run.entries[bot], forfeits[bot])],
    )
    return grading, [who for _, who in pairs]


def _left_out(student: Skipped, terms: _Terms) -> Grade:
    return zero_grade(student, f"Left out. {one_line(student.reason)}", terms.deadline)


def _warnings(entry: Entry, forfeits: int) -> Iterator[str]:
    """What makes a rung or an opponent a less exact measure."""
    if forfeits:
        yield f"{entry.name} forfeited {counted(forfeits, 'game')}, which may change grades."
    if entry.stays_loaded and entry.is_opponent:
        yield (
            f"{entry.name} stays loaded between games. If it remembers them, "
            "one student's games can change another's."
        )
