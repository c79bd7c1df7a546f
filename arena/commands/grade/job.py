"""Plays a grading run, or goes on with one, and reads the grades from it."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from arena.classroom.class_list import ClassList
from arena.commands.compare.job import opponents_of
from arena.commands.grade.by_league import leagues_of
from arena.commands.grade.by_roster import with_roster
from arena.commands.grade.changed_rules import require_same_rules
from arena.commands.grade.class_bots import grading_run, leagues_in, students_in
from arena.commands.grade.field import (
    GRADING,
    balanced,
    games_needed,
    load_field,
    rungs_of,
    usual_games,
)
from arena.commands.grade.judging import judge
from arena.commands.grade.result import Grading, Judged, Scale, left_out, zero_grade
from arena.commands.grade.students import Graded, grade_students
from arena.commands.grade.terms import TERMS, Terms, keep_terms, stored_terms
from arena.commands.run.job import require_resumable, resume
from arena.commands.run.playing import play_field
from arena.entries.entry import Entry, Skipped
from arena.entries.finding import starter_entries
from arena.errors import ArenaError, UsageError
from arena.options import flag, guard_flags, guards_among, require_number
from arena.records.people import require_section
from arena.store import layout
from arena.store.reader import StoredRun
from arena.store.writer import RunWriter
from arena.system.shell import command
from arena.text.english import counted, listed
from arena.tournament.consent import require_consent, settings_to_go_on
from arena.tournament.contest import Grades, read_contest
from arena.tournament.executors import Workers, jobs_or_default, preserve_random_state
from arena.tournament.field import one_entry
from arena.tournament.listener import Listener
from arena.tournament.settings import MOST_GAMES, Settings

_TIMES_MORE_GAMES = 4
"""A close call is offered this many times the games, which halves its range."""


def grades_of(contest: str) -> Grades:
    if (grades := read_contest(contest).grades) is None:
        raise UsageError(
            f"{contest} does not say what earns a grade. Add, at its end:\n"
            "[grades]\nplays = 50\nbeats = { house = 70, investor = 85, planner = 100 }"
        )
    return grades


def grade(
    bots: Sequence[str],
    *,
    contest: str,
    against: Sequence[str] = (),
    games: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: Path | None = None,
    roster: ClassList | None = None,
    section: str | None = None,
    listener: Listener,
    **options: Any,
) -> tuple[Grading, list[Graded]]:
    """Grade the students in `bots`. A grading run is not played again, but finished or extended.

    The list has the bot and the student behind each of the grading's rows, in the same order.
    """
    contest_rules, grades = read_contest(contest), grades_of(contest)
    if games is not None:
        require_number("games", games, int, 1, MOST_GAMES)
    workers, rungs = Workers(jobs_or_default(jobs), scheduler), rungs_of(contest_rules)
    beats = {entry.name: rung.grade for entry, rung in zip(rungs, grades.rungs, strict=True)}
    guards = guards_among(options)
    terms = Terms(
        Scale(grades.plays, beats),
        grades.most_faults,
        grades.starter_plays,
        contest_rules.deadline,
        grades.late,
        tuple(roster.students()) if roster else (),
    )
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
            if earlier := stored_terms(run):
                terms = replace(terms, section=earlier.section, leagues=earlier.leagues)
                terms = replace(terms, roster=terms.roster or earlier.roster)
            _require_no_league(terms, [*run.entries, *run.skipped])
        games = _finish(folder, games, guards, workers, listener)
        grading, graded = _read(folder, games, terms, contest, guards, section)
        return replace(grading, warnings=[*doubts, *grading.warnings]), graded

    if out is not None:
        layout.refuse_if_taken(out)
    settings = contest_rules.settings(games=games or usual_games(contest_rules), **options)
    opponents = opponents_of(contest_rules, against)
    games = balanced(settings.games, settings, opponents)
    names = [opponent.name for opponent in opponents]
    references = [*rungs, *opponents, *(one_entry(bot) for bot in contest_rules.bots)]
    students = students_in(bots, contest_rules, references, listener)
    _require_no_league(terms, students)
    if section is not None:
        students, terms = _in_section(students, terms, section), replace(terms, section=section)
    with preserve_random_state():
        settings = replace(settings, games=games)
        field = load_field(students, rungs, opponents, settings, workers.jobs, listener)
        field = field._replace(starters=starter_entries(contest_rules.starters))
        if len(field.entries) == len(rungs) + len(opponents):
            judged = list(map(left_out, field.skipped))
            graded, warnings = grade_students(judged, terms, leagues_of(judged, leagues_in(bots)))
            rows = [each.row for each in graded]
            unplayed = Grading(
                rows, terms.scale, settings.seed, games=0, against=names, folder=None
            )
            return replace(unplayed, warnings=warnings, section=section), graded
        listener.note(f"Each student and each rung plays {counted(games, 'game')}.")
        numbers = {name: number for number, name in enumerate(beats)}
        about: dict[str, Any] = {
            GRADING: {"games": games, "against": names, "rungs": numbers, "flags": flags}
        }
        terms = replace(terms, leagues=tuple(str(place.resolve()) for place in leagues_in(bots)))
        about[TERMS] = terms.stored()
        folder = play_field(field, workers, listener, store=True, out=out, about=about).folder
    assert folder
    return _read(folder, games, terms, contest, guards, None)


def _require_no_league(terms: Terms, bots: Sequence[Entry | Skipped]) -> None:
    if terms.roster and any(bot.hand_in.in_league for bot in bots):
        raise UsageError("A league has its own roster. Drop --roster, and use `league roster`.")


def _in_section(bots: list[Entry | Skipped], terms: Terms, section: str) -> list[Entry | Skipped]:
    """Keep the bots of a section's students, and those whose author is not known."""
    judged = [Judged(bot, zero_grade(bot, "")) for bot in bots]
    attached = with_roster(judged, terms)[0] if terms.roster else judged
    require_section([s for each in attached for s in each.bot.hand_in.students], section)
    elsewhere = {
        (each.row.name, each.row.id)
        for each in attached
        if (students := each.bot.hand_in.students) and not any(s.is_in(section) for s in students)
    }
    return [each.bot for each in judged if (each.row.name, each.row.id) not in elsewhere]


def _finish(
    folder: Path, games: int | None, guards: dict[str, Any], workers: Workers, listener: Listener
) -> int:
    """Play whatever is missing of a grading run. Returns the games that count for each bot."""
    with StoredRun(folder) as run:
        about, settings = run.meta[GRADING], Settings(**run.settings)
        games = balanced(games or about["games"], settings, run.entries)
        # Ask first, so that a refusal changes nothing.
        if is_short := run.total_games < games_needed(run, games):
            require_resumable(run)
            entries = run.entries_with_files()
            require_consent(entries, settings_to_go_on(run, entries, **guards), listener)
    if games > about["games"]:
        extended = about | {"games": games}
        if "flags" in about:
            extended["flags"] = sorted({*about["flags"], "games"})
        with closing(RunWriter(folder)) as writer:
            writer.append([], **{GRADING: extended})
    if is_short:
        resume(folder, games=games, listener=listener, **asdict(workers), **guards)
    return games


def _read(
    folder: Path,
    games: int,
    terms: Terms,
    contest: str,
    guards: dict[str, Any],
    section: str | None,
) -> tuple[Grading, list[Graded]]:
    with StoredRun(folder) as run:
        (judged, warnings), earlier = judge(run, games, terms), stored_terms(run)
    leagues = leagues_of(
        judged, [*(folder / place for place in terms.leagues), Path(contest).parent]
    )
    if leagues:
        terms = terms.with_leagues([league.folder for league in leagues], folder)
    graded, remarks = grade_students(judged, terms, leagues, section)
    if terms != earlier:
        try:
            keep_terms(folder, terms)
        except ArenaError:
            warnings.append(
                f"{folder} cannot be written, so its feedback will not show these grades."
            )
    for league in leagues:
        with suppress(ArenaError):  # It may be read-only.
            league.note_grading(folder)
    more = ["--games", _TIMES_MORE_GAMES * games, *guard_flags(**guards)]
    play_more = command("grade", folder, "--contest", contest, *more)
    grading = Grading(
        grades=[each.row for each in graded],
        scale=terms.scale,
        seed=run.settings["seed"],
        games=games,
        against=run.meta[GRADING]["against"],
        folder=str(folder),
        play_more=play_more if any(each.row.close for each in graded) else None,
        warnings=[*warnings, *remarks],
        section=section or terms.section or None,
    )
    return grading, graded
