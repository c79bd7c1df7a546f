"""`arena league forget`: erases a student from a league's folder."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from arena.classroom.database import PAGES
from arena.classroom.forgetting import delete_student, own_member_of
from arena.classroom.guests import given_name
from arena.classroom.league import League
from arena.classroom.records import Who
from arena.classroom.runs import PlayedVersion, league_runs, unfinished_runs
from arena.commands.grade.terms import TERMS, stored_terms
from arena.commands.key import keep_key
from arena.commands.report import is_anonymous, report
from arena.entries.entry import Entry, Skipped
from arena.errors import UsageError
from arena.file_tree.limits import MB
from arena.league.eraser import StudentEraser
from arena.league.locks import between_jobs
from arena.records.role import Role
from arena.report.aliases import aliases_of
from arena.saving.kinds import is_key_or_tokens
from arena.saving.output import STORES
from arena.store import layout
from arena.store.erasing import RunEraser
from arena.store.reader import StoredRun
from arena.text.names import is_same_name
from arena.tournament.listener import Listener

_LARGEST_SEARCHED = 50 * MB


class Forgotten(NamedTuple):
    unresumable: list[Path]
    """The runs that had a bot of the student's own."""
    still_named: list[Path]
    """The files in the league's folder that still hold the name, such as a team's code."""
    elsewhere: list[Path]
    """The gradings of the league that lie outside its folder."""
    namesakes: list[str]
    """The guests who gave the same name, and so may be the same person."""


def forget(league: League, who: Who, listener: Listener) -> Forgotten:
    """Erase a student. The league's own row goes last, so after a kill this can be done again."""
    if (student := who.student) is None:
        raise UsageError(
            f"{who.name} is a team. Name each of its students that is to be forgotten."
        )
    folder = league.folder
    with between_jobs(folder, listener):
        own_member = own_member_of(folder, student)
        eraser = StudentEraser(student, own_member, league.members())
        fields = {run.folder: run.field for run in (*league_runs(league), *unfinished_runs(league))}
        runs = sorted(store.parent for store in folder.rglob(layout.STORE))
        runs = [run for run in runs if not layout.is_among_entries(run / layout.STORE)]
        unresumable = [run for run in runs if _erase_from(run, fields.get(run, {}), eraser, league)]
        elsewhere = [run for run in league.gradings() if not run.is_relative_to(folder.resolve())]
        delete_student(folder, student, own_member, eraser)
        shutil.rmtree(folder / PAGES, ignore_errors=True)  # The server makes them again.
    names = [given_name(known_as.name) for known_as in student.identities]
    namesakes = [
        member.name
        for member in league.members()
        if member.is_guest and any(is_same_name(given_name(member.name), name) for name in names)
    ]
    return Forgotten(unresumable, sorted(_files_naming(folder, eraser)), elsewhere, namesakes)


def _erase_from(
    folder: Path, field: Mapping[str, PlayedVersion], eraser: StudentEraser, league: League
) -> bool:
    """Erase the student from one run. Returns whether it had a bot of their own."""
    members = {member.number for member in league.members()}

    def is_theirs(bot: Entry | Skipped) -> bool:
        if isinstance(bot, Entry) and bot.role is not Role.STUDENT:
            return False
        in_league, played = bot.hand_in.in_league, field.get(bot.name)
        if (
            played is None
            and in_league
            and in_league.league == league.id
            and in_league.member in members
        ):
            played = PlayedVersion(in_league.member, in_league.version)
        return eraser.is_theirs(bot.name, played)

    with closing(RunEraser(folder)) as store:
        with StoredRun(folder) as run:
            erased = [bot for bot, entry in enumerate(run.entries) if is_theirs(entry)]
            entries = [entry for entry in map(eraser.bot, run.entries) if isinstance(entry, Entry)]
            for count, bot in enumerate(erased):
                entries[bot] = Entry(eraser.stand_in + "+" * count)
            others = map(eraser.bot, (bot for bot in run.skipped if not is_theirs(bot)))
            skipped = [bot for bot in others if isinstance(bot, Skipped)]
            was_anonymous = is_anonymous(run, folder / layout.REPORT)
            terms = stored_terms(run)
        pages = [
            name for name in (layout.REPORT, layout.PRIVATE_REPORT) if (folder / name).exists()
        ]
        keys = [key for key in folder.glob("*-key*.csv") if _is_our_key(key)]
        keys += folder.glob(".*-key*.csv.sha256")
        for file in (*keys, *(folder / name for name in pages)):
            file.unlink()
        meta = {}
        if terms:
            meta[TERMS] = replace(terms, roster=eraser.classmates(terms.roster)).stored()
        store.rewrite(entries, skipped, erased, eraser.text, meta)
    for name in pages:
        is_private = name == layout.PRIVATE_REPORT
        anonymous = was_anonymous and not is_private
        report(folder, None, anonymous, (), None, Listener(), private=is_private)
    if keys:
        with StoredRun(folder, known_sound=True) as run:
            keep_key(folder, aliases_of(run), Listener())
    return bool(erased)


def _is_our_key(file: Path) -> bool:
    return file.name.startswith(Path(layout.KEY).stem) or is_key_or_tokens(file)


def _files_naming(folder: Path, eraser: StudentEraser) -> Iterator[Path]:
    """Yield the files that name the student. A database's code is also in a run's `entries`."""
    for file in folder.rglob("*"):
        with suppress(OSError):
            if file.is_file() and not file.name.startswith(STORES):
                is_small = file.stat().st_size <= _LARGEST_SEARCHED
                text = file.read_bytes().decode(errors="replace") if is_small else ""
                text += f" {file.relative_to(folder)}"
                if eraser.name(text) != text:
                    yield file
