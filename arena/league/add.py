"""`arena league add`: takes bots in as new versions."""

from collections.abc import Callable, Sequence
from typing import Any

from arena.classroom.adding import Added, Arrival, store_download
from arena.classroom.league import League
from arena.classroom.matching import Doubt, Match, match_all, members_called, nearly_called
from arena.classroom.records import Identity
from arena.entries.entry import BUILT_IN, Entry, Skipped
from arena.errors import UsageError
from arena.league.locks import one_at_a_time
from arena.records.faults import Fault
from arena.report.aliases import alias_stock
from arena.tournament.contest import Contest, read_contest
from arena.tournament.executors import jobs_or_default, preserve_random_state
from arena.tournament.field import as_handed_in, gather
from arena.tournament.listener import Listener
from arena.tournament.loading import load_entries
from arena.tournament.settings import Settings

Ask = Callable[[Identity, Doubt], Match]


def add(
    league: League,
    bots: Sequence[str],
    *,
    who: str | None = None,
    only: str | None = None,
    new: bool = False,
    jobs: int | None = None,
    listener: Listener | None = None,
    ask: Ask = lambda _, doubt: doubt,
    **options: Any,
) -> list[Added]:
    """Add each download or file in turn, whole or not at all. `ask` may settle a doubt."""
    listener = listener or Listener()
    contest = read_contest(league.contest_file)
    settings = contest.settings(**options)
    downloads = [_read(spec, contest, only, listener) for spec in bots]
    if not (total := sum(map(len, downloads))):
        raise UsageError(f"There is no bot {f'called {only} ' if only else ''}in {bots[0]}.")
    if who is not None and total > 1:
        raise UsageError(f"--as names one bot's author, and these are {total} bots. Add --only.")
    added = []
    with one_at_a_time(league.folder, "add", listener), preserve_random_state():
        for spec, arrivals in zip(bots, downloads, strict=True):
            _match(league, arrivals, who, new, ask)
            _load(arrivals, settings, jobs_or_default(jobs), listener)
            added += store_download(
                league.folder,
                spec,
                arrivals,
                alias_stock(),
                is_by_hand=who is not None,
                is_whole=only is None,
            )
    arrived = {addition.name for addition in added if addition.result != "missing"}
    return [
        addition
        for addition in dict.fromkeys(added)
        if addition.result != "missing" or addition.name not in arrived
    ]


def _read(spec: str, contest: Contest, only: str | None, listener: Listener) -> list[Arrival]:
    bots = as_handed_in(spec, contest.starter)
    references = {
        (entry.name, entry.checksum) for entry in gather(contest.bots + contest.against)[0]
    }
    arrivals = []
    for bot in bots:
        if only is not None and only not in (bot.name, bot.hand_in.id):
            continue
        if (
            len(bots) > 1
            and isinstance(bot, Entry)
            and (bot.origin == BUILT_IN or (bot.name, bot.checksum) in references)
        ):
            listener.note(f"{bot.name} is a reference bot, and does not become a member.")
        else:
            arrivals.append(Arrival(bot, Identity(bot.name, bot.hand_in.id, bot.hand_in.site)))
    return arrivals


def _match(league: League, arrivals: list[Arrival], who: str | None, new: bool, ask: Ask) -> None:
    members = league.members()
    if who is None:
        matches = match_all([arrival.who for arrival in arrivals], members)
        for arrival, match in zip(arrivals, matches, strict=True):
            arrival.match = match
            if isinstance(match, Doubt):
                arrival.match = None if new else ask(arrival.who, match)
        return
    for arrival in arrivals:
        if not new and (members_called(who, members) or who.isdigit() or not who.strip()):
            arrival.match = member = league.member(who)
            if not arrival.who.site:  # A file's name says nothing of who hands it in next time.
                arrival.who = member.identities[-1]
        else:
            arrival.who = arrival.who._replace(name=who)
            if not new and (near := nearly_called(who, members)):
                arrival.match = ask(arrival.who, Doubt("the name is nearly a member's", near))


def _load(arrivals: list[Arrival], settings: Settings, jobs: int, listener: Listener) -> None:
    wanted = [arrival for arrival in arrivals if not isinstance(arrival.match, Doubt)]
    readable = [(arrival, arrival.bot) for arrival in wanted if isinstance(arrival.bot, Entry)]
    if entries := [entry for _, entry in readable]:
        loadings = load_entries(entries, settings, jobs, listener)
        for (arrival, _), loading in zip(readable, loadings, strict=True):
            arrival.problem = str(loading) if isinstance(loading, Fault) else ""
    for arrival in wanted:
        if isinstance(arrival.bot, Skipped):
            arrival.problem = arrival.bot.reason
