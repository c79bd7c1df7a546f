"""`arena league add`: takes bots in as hand-ins."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from arena.classroom.adding import Added, Arrival, Attempt, Intake, store_download
from arena.classroom.authors import Match, everyone_in, identity_of, match_bots
from arena.classroom.league import League
from arena.classroom.matching import Doubt
from arena.classroom.records import Member, Who
from arena.commands.class_work import as_places, is_no_work, students_among
from arena.entries.entry import Entry, Skipped
from arena.entries.finding import as_one_hand_in
from arena.entries.parameters import split_parameters
from arena.errors import UsageError
from arena.file_tree.nodes import Folder
from arena.league.locks import one_at_a_time
from arena.records.faults import Fault
from arena.records.hand_in import HandIn
from arena.records.lateness import days_late, is_accepted
from arena.records.people import Extension, Identity
from arena.records.reasons import Reason
from arena.store import layout
from arena.text.english import listed
from arena.text.printable import one_line
from arena.tournament.contest import Contest, read_contest
from arena.tournament.executors import jobs_or_default, preserve_random_state
from arena.tournament.field import as_handed_in, each_as_handed_in, gather, league_at
from arena.tournament.listener import Listener
from arena.tournament.loading import load_entries
from arena.tournament.requirement_notes import requirement_notes
from arena.tournament.settings import Settings

AskWho = Callable[[Identity, Doubt[Who]], Match]
AskIfNewest = Callable[[list[Added]], bool]


def add(
    league: League,
    bots: Sequence[str],
    *,
    who: str | None = None,
    only: str | None = None,
    new: bool = False,
    newest: bool = False,
    jobs: int | None = None,
    listener: Listener | None = None,
    ask: AskWho = lambda _, doubt: doubt,
    ask_if_newest: AskIfNewest = lambda _: False,
    **options: Any,
) -> list[Added]:
    """Add each download or file in turn, whole or not at all.

    `ask` settles a doubt about who handed a bot in, and `ask_if_newest` one about its age.
    """
    listener = listener or Listener()
    contest = read_contest(league.contest_file)
    settings = contest.settings(**options)
    specs = _to_read(league, bots, listener)
    if who is not None and only is None:
        specs = [_as_one_hand_in(spec, contest, listener) for spec in specs]
    references = gather(contest.reference_bots)[0] if who is None else []
    downloads = []
    for found in each_as_handed_in(specs, contest.starters):
        picked = [bot for bot in found if only is None or only in (bot.name, bot.hand_in.id)]
        students = students_among(picked, bots, references, listener)
        downloads.append([Arrival(Attempt(bot), identity_of(bot)) for bot in students])
    if not (total := sum(map(len, downloads))):
        called = f"called {only} " if only else ""
        raise UsageError(f"There is no student's bot {called}in {bots[0]}.")
    if who is not None and total > 1:
        names = listed((one_line(bot.who.name) for found in downloads for bot in found), most=5)
        raise UsageError(
            f"--as names one bot's author, and these are {total} bots: {names}. Add --only."
        )
    usual_intake = Intake("", contest.deadline, contest.late, is_whole=only is None)
    added = []
    with one_at_a_time(league.folder, "add", listener), preserve_random_state():
        for spec, arrivals in zip(specs, downloads, strict=True):
            members = league.members()
            if who is None:
                _match(arrivals, members, new, ask)
            elif arrivals:
                _name_author(league, arrivals[0], who, new, ask)
            _find_earlier_attempts(spec, arrivals, members, contest)
            _load(arrivals, settings, jobs_or_default(jobs), listener)
            _note_requirements(arrivals, settings, listener)
            intake = usual_intake._replace(origin=str(spec), is_newest=newest)
            if isinstance(spec, Folder):  # One file of a download says nothing of who is missing.
                is_whole = intake.is_whole and len(arrivals) > 1
                intake = intake._replace(origin=spec.origin, is_whole=is_whole)
            if who is not None:
                intake = intake._replace(is_newest=True, is_whole=False)
            added += store_download(league.folder, arrivals, intake, ask_if_newest)
    arrived = {addition.name for addition in added if addition.result != "missing"}
    return [
        addition
        for addition in dict.fromkeys(added)
        if addition.result != "missing" or addition.name not in arrived
    ]


def _to_read(league: League, bots: Sequence[str], listener: Listener) -> list[str | Folder]:
    if len(bots) == 1 and is_no_work(bots[0]):
        entries = Path(bots[0], layout.ENTRIES)
        advice = f"To add a run's bots, name {entries}." if entries.exists() else "Name a download."
        raise UsageError(f"{bots[0]} is a run, or nobody's bot. {advice}")
    itself = [spec for spec in bots if Path(spec).resolve() == league.folder.resolve()]
    return as_places(bots, listener, skip=itself)


def _as_one_hand_in(spec: str | Folder, contest: Contest, listener: Listener) -> str | Folder:
    """For `--as`: a folder with a bot.py at the top is one bot, whatever lies beside that."""
    if isinstance(spec, Folder) or split_parameters(spec)[1] or league_at(spec):
        return spec
    if (marked := as_one_hand_in(spec, contest.starters, only_for_bot_py=True)) is not spec:
        listener.note(f"{spec} holds several bots. Its bot.py is taken.")
    return marked


def _match(arrivals: list[Arrival], members: list[Member], new: bool, ask: AskWho) -> None:
    matches = match_bots([arrival.attempt.bot for arrival in arrivals], members)
    for arrival, match in zip(arrivals, matches, strict=True):
        arrival.match = match
        if isinstance(match, Doubt):
            arrival.match = None if new else ask(arrival.who, match)


def _name_author(league: League, arrival: Arrival, who: str, new: bool, ask: AskWho) -> None:
    if not new and (league.all_called(who) or who.isdigit() or not who.strip()):
        arrival.match = author = league.find(who)
        if not arrival.who.site:  # A file's name says nothing of who hands it in next time.
            arrival.who = author.identities[-1]
        return
    arrival.who = arrival.who._replace(name=who)
    everyone, known = everyone_in(league.members())
    if not new and (near := [everyone[place] for place in known.with_near_name(who)]):
        arrival.match = ask(arrival.who, Doubt("the name is nearly one that is known", near))


def _find_earlier_attempts(
    spec: str | Folder, arrivals: list[Arrival], members: list[Member], contest: Contest
) -> None:
    """Where the latest attempt came too late, find the last one that is accepted, if any.

    That is done for each member's own deadline, and for the class's in case theirs is taken back.
    """

    def accepts_under(extension: Extension | None) -> Callable[[HandIn], bool]:
        return lambda hand_in: is_accepted(
            days_late(hand_in, contest.deadline, extension), contest.late
        )

    too_late = {
        arrival.who: arrival
        for arrival in arrivals
        if not accepts_under(None)(arrival.attempt.bot.hand_in)
    }
    extensions = {member.extension for member in members if member.extension}
    for extension in (None, *sorted(extensions)) if too_late else ():
        for bot in as_handed_in(spec, contest.starters, accepts_under(extension)):
            if arrival := too_late.get(identity_of(bot)):
                attempts = (arrival.attempt, *arrival.earlier)
                if bot.hand_in not in (attempt.bot.hand_in for attempt in attempts):
                    arrival.earlier.append(Attempt(bot))


def _note_requirements(arrivals: list[Arrival], settings: Settings, listener: Listener) -> None:
    """Show the notes on requirements. They are not stored, as what is installed may change."""
    for arrival in arrivals:
        if isinstance(bot := arrival.attempt.bot, Entry):
            for note in requirement_notes(bot.requirement_files, settings.limits.packages):
                listener.note(one_line(f"{arrival.who.name}: {note}."))


def _load(arrivals: list[Arrival], settings: Settings, jobs: int, listener: Listener) -> None:
    wanted = [arrival for arrival in arrivals if not isinstance(arrival.match, Doubt)]
    attempts = [attempt for arrival in wanted for attempt in (arrival.attempt, *arrival.earlier)]
    readable = [(attempt, attempt.bot) for attempt in attempts if isinstance(attempt.bot, Entry)]
    if entries := [entry for _, entry in readable]:
        loadings = load_entries(entries, settings, jobs, listener)
        for (attempt, _), loading in zip(readable, loadings, strict=True):
            attempt.reason = Reason.of_loading(loading) if isinstance(loading, Fault) else None
    for attempt in attempts:
        if isinstance(attempt.bot, Skipped):
            attempt.reason = Reason(attempt.bot.kind, attempt.bot.reason)
