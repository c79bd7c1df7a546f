"""Who reads a page, and so what it may show. docs/report.md has the same rules as a table.

No page has a bot's source, an id or a path.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from arena.entries.entry import Entry, Skipped
from arena.records.faults import Fault
from arena.records.teacher_notes import without_teacher_notes
from arena.report.aliases import Person, aliases_of, author_of, names_without_ids, people_of
from arena.report.redaction import NameSwapper, plain_fault, without_paths
from arena.store.reader import StoredRun
from arena.tournament.methods import Methods
from arena.tournament.schedule import is_seating_secret, schedule_of
from arena.tournament.settings import Settings

Aliases = Mapping[Person, str]


class _Cast(NamedTuple):
    """Who is in a run. It is the same for every audience, and none may change it."""

    people: list[Person]
    authors: dict[str, Person]
    """Who is behind each entry, by its name."""
    names_without_ids: dict[Person, str]
    students: dict[Person, list[str]]
    """The names of the students behind each bot."""


_NOBODY = _Cast([], {}, {}, {})
_casts = WeakKeyDictionary[StoredRun, _Cast]()


def _cast_of(run: StoredRun) -> _Cast:
    """A run's cast. It is worked out once, since feedback has an audience for each student."""
    if run not in _casts:
        students: dict[Person, list[str]] = {}
        bots: list[Entry | Skipped] = [*run.entries, *run.skipped]
        for bot in bots:
            students.setdefault(author_of(bot), []).extend(
                student.name for student in bot.hand_in.students
            )
        authors = {entry.name: author_of(entry) for entry in run.entries}
        _casts[run] = _Cast(people_of(run), authors, names_without_ids(run), students)
    return _casts[run]


class Audience:
    """Turns names, notes, faults and prints into what one page may show."""

    def __init__(
        self,
        kind: Literal["teacher", "student", "everyone"],
        run: StoredRun | None,
        aliases: Aliases | None = None,
        reader: Person | None = None,
        *,
        is_verbatim: bool = False,
        hides_seating: bool = False,
        only_own_bots: bool = False,
        known_names: Iterable[str] = (),
        names: Mapping[Person, str] | None = None,
        has_some_aliases: bool = False,
    ) -> None:
        self.kind, self._reader = kind, reader
        self.is_anonymous = aliases is not None
        self.hides_seating = hides_seating
        """Whether to hide who sat where, because that would tell who is behind each alias."""
        self._is_for_their_author = only_own_bots and not self.is_anonymous
        self._is_verbatim = is_verbatim
        self.shows_seed = not (self.is_anonymous or has_some_aliases)
        self._shows_files = not self.is_anonymous and names is None
        self._aliases = {who: alias for who, alias in (aliases or {}).items() if who != reader}
        self._folders: list[Path] = [run.folder.resolve()] if run else []
        cast = _cast_of(run) if run else _NOBODY
        self._authors = cast.authors
        self._names = cast.names_without_ids | {**(names or {}), **self._aliases}
        swaps = {who.name: name for who, name in self._names.items()}
        if reader is not None:
            # With aliases here, a bot that prints the class list would get the key to them.
            swaps |= {who.name: "…" for who in self._aliases}
            # The students behind the others' bots are hidden too, as a team's name is not theirs.
            swaps |= {name: "…" for team in cast.students.values() for name in team}
            swaps |= {name: name for name in (*cast.students.get(reader, ()), *known_names)}
            swaps[reader.name] = self.name(reader)  # Another's name may be a part of it.
        self._swapper = NameSwapper(cast.people, swaps)

    @staticmethod
    def teacher(run: StoredRun) -> "Audience":
        return Audience("teacher", run)

    @staticmethod
    def student(run: StoredRun, who: Person, aliases: Aliases, verbatim: bool) -> "Audience":
        """The audience of one student, to whom all others have aliases.

        With `verbatim`, no name or id is cut from the words of their bot, since a gap would
        confirm a guess. Notes can name others, so the page then has none.
        """
        hides = _seating_tells_names(run)
        # The contest file tells students of these, and the reason for a grade names them.
        known = run.meta["reference_bots"]
        return Audience(
            "student",
            run,
            aliases,
            who,
            is_verbatim=verbatim,
            hides_seating=hides,
            known_names=known,
        )

    @staticmethod
    def everyone(run: StoredRun, aliases: Aliases | None) -> "Audience":
        hides = aliases is not None and _seating_tells_names(run)
        only_own = run.only_own_bots
        return Audience("everyone", run, aliases, hides_seating=hides, only_own_bots=only_own)

    @staticmethod
    def of_a_named_site(run: StoredRun, real_names: Mapping[Person, str]) -> "Audience":
        """The audience of a league's site with real names: everyone.

        Whoever is not in `real_names` keeps their alias. A bot's files are not named, since an id
        or an address is a common name for one.
        """
        kept = {who: alias for who, alias in aliases_of(run).items() if who not in real_names}
        has_some = any(alias != who.name for who, alias in kept.items())
        return Audience(
            "everyone",
            run,
            names={**kept, **real_names},
            has_some_aliases=has_some,
            hides_seating=has_some and _seating_tells_names(run),
        )

    @staticmethod
    def of_a_final(run: StoredRun, aliases: Aliases | None) -> "Audience":
        """The audience of a final: everyone. Finalists sit by rank, which gives no name away."""
        return Audience("everyone", run, aliases, only_own_bots=run.only_own_bots)

    @staticmethod
    def of_one_game(only_own_bots: bool) -> "Audience":
        """The audience of a game that is in no run: everyone."""
        return Audience("everyone", None, only_own_bots=only_own_bots)

    @property
    def shows_games(self) -> bool:
        """Whether a run's page may hold replays, and the numbers of a bot's games."""
        return self._reader is not None or not self.hides_seating

    @property
    def has_the_run(self) -> bool:
        """Whether the reader can type a command on the run's folder."""
        return self.kind == "teacher" or self._is_for_their_author

    def person(self, name: str) -> Person:
        """Who is behind the entry of this name."""
        return self._authors.get(name, Person(name))

    def name(self, who: Person) -> str:
        return self._names.get(who, who.name)

    def name_at_table(self, who: Person, seat: int) -> str:
        if not (self.hides_seating and who in self._aliases):
            return self.name(who)
        return "an opponent" if self._reader else f"Player {seat + 1}"

    def late(self, who: Person, late: bool | None) -> bool | None:
        return late if self.kind == "teacher" or who == self._reader else None

    def notes(self, who: Person, notes: Iterable[str]) -> list[str]:
        if self._is_verbatim or not self._shows_words_of(who):
            return []
        allowed = notes if self.kind == "teacher" else without_teacher_notes(notes)
        return [self._redacted(note) for note in allowed]

    def words(self, who: Person, text: str) -> str:
        """A bot's prints, or the reason that it was left out. Empty if they are hidden."""
        return self._redacted(text) if self._shows_words_of(who) else ""

    def fault(self, who: Person, fault: Fault, kind: str) -> str:
        """A fault in words. `kind` is that of the decision, or ""."""
        if self._shows_words_of(who):
            return self._redacted(str(fault))
        # A message can say whatever a print can, and a file can be named after its author.
        plain = plain_fault(fault, kind)
        return self._redacted(str(fault._replace(message=plain))) if self._shows_files else plain

    def traceback(self, who: Person, fault: Fault) -> str:
        """The traceback's places, without their lines of source."""
        places = (line for line in fault.traceback.splitlines() if line.startswith('  File "'))
        return self.words(who, "\n".join(map(str.strip, places)))

    def _shows_words_of(self, who: Person) -> bool:
        return self.kind == "teacher" or who == self._reader or self._is_for_their_author

    def _redacted(self, text: str) -> str:
        text = without_paths(text, *self._folders)
        return text if self._is_verbatim else self._swapper.swap(text)


def _seating_tells_names(run: StoredRun) -> bool:
    return not is_seating_secret(run.settings["seed"], Methods.of(run))


def end_at_a_whole_pass(run: StoredRun) -> None:
    """Prepare a run for anonymous pages: in half a pass, who has played tells who sat where."""
    if run.total_games < run.planned_games and _seating_tells_names(run):
        schedule = schedule_of(run.entries, Settings(**run.settings), Methods.of(run))
        run.end_at(schedule.last_pass_end(run.total_games))
