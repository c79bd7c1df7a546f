"""Works out which member handed in each bot of a download."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from arena.classroom.directory import Directory
from arena.classroom.matching import Unsure, match_all
from arena.classroom.records import Member, Who
from arena.course_sites.gradescope import BETWEEN_NAMES
from arena.course_sites.moodle import owners_of
from arena.entries.entry import Entry, Skipped
from arena.entries.naming import as_suffix
from arena.records.people import Identity
from arena.text.names import could_be_renamed, is_team_name, run_together

_NOBODYS_NAMES = {"bot", "mybot", "main", "starter", "submission", "solution", "defaultgroup"}


class Doubt(NamedTuple):
    """Why a bot's author is not certain, and who it could be."""

    why: str
    candidates: Sequence[Who] = ()


Match = Who | Doubt | None
"""Who handed a bot in. None is someone who is not yet a member."""


def identity_of(bot: Entry | Skipped) -> Identity:
    """What a download calls a bot's author, without the id that a run adds to a namesake."""
    hand_in = bot.hand_in
    return Identity(bot.name.removesuffix(f"-{as_suffix(hand_in.id)}"), hand_in.id, hand_in.site)


def submitters_of(bot: Entry | Skipped) -> list[list[Identity]]:
    """Each person that a download names for a bot, with every way to read their name."""
    who = identity_of(bot)
    names, ids = who.name.split(BETWEEN_NAMES), who.id.split()
    if who.site == "Gradescope" and len(names) > 1:
        if len(ids) != len(names):  # Someone has no id, or a run has cut the names short.
            ids = [""] * len(names)
        return [[Identity(name, id, who.site)] for name, id in zip(names, ids, strict=True)]
    return [
        [Identity(name, owner.number, "Moodle") for name in readings_of(owner.name)]
        for owner in owners_of(bot.hand_in.download_names)
    ] or [[who]]


def readings_of(name: str) -> list[str]:
    """The people whom a Moodle folder may be named after.

    >>> readings_of("Team Red-Jane Doe")
    ['Team Red-Jane Doe', 'Jane Doe']
    """
    return [name, *(name[dash.end() :] for dash in re.finditer("-", name))]


def says_whose(who: Identity) -> bool:
    """Whether an author can be known by this again, unlike by `bot.py`."""
    return bool(who.id) or run_together(who.name)[0] not in _NOBODYS_NAMES


def everyone_in(members: Sequence[Member]) -> tuple[list[Who], Directory]:
    """Return the teams and the students, and a directory of them in the same order."""
    everyone = [Who(member, None) for member in members if member.is_team]
    everyone += (Who(member, student) for member in members for student in member.students)
    return everyone, Directory([who.identities for who in everyone])


def match_bots(bots: Sequence[Entry | Skipped], members: Sequence[Member]) -> list[Match]:
    """Match the bots of one download. A member gets two only if they are the same bot."""
    everyone, known = everyone_in(members)
    lacks_teams = any(member.on_roster for member in members) and not any(
        member.is_team or is_team_name(member.name) for member in members
    )

    def team_called(name: str) -> bool:
        return any(everyone[place].student is None for place in known.with_name(name))

    def people(bot: Entry | Skipped) -> list[Identity]:
        who = identity_of(bot)
        starts = [who.name[: dash.start()] for dash in re.finditer("-", who.name)]
        # A team's id is a group's number or any one student's, so only its name counts.
        for name in [who.name, *(starts if who.site == "Moodle" else [])]:
            if team_called(name):
                return [Identity(name)]
        if who.site == "Gradescope" and not known.with_site_id([who]):
            return [person[0] for person in submitters_of(bot)]
        return [who]

    def author(who: Identity, place: int | Unsure | None) -> Match:
        if isinstance(place, Unsure):
            return Doubt(place.why, [everyone[candidate] for candidate in place.candidates])
        if place is None:
            if lacks_teams and is_team_name(who.name):
                return Doubt("it has a team's name, and the roster was read without --teams")
            return None if says_whose(who) else Doubt("its name does not say whose it is")
        names = (known_as.name for known_as in known.people[place])
        if who.is_login or any(could_be_renamed(name, who.name) for name in names):
            return everyone[place]
        return Doubt("the id is known under another name, as in a team's work", [everyone[place]])

    groups = list(map(people, bots))
    arrivals = [who for group in groups for who in group]
    places = match_all([[who] for who in arrivals], known)
    # A team's name may come once for each of its students.
    places = [
        place.candidates[0]
        if isinstance(place, Unsure) and _is_one_team(place, who, everyone, known)
        else place
        for who, place in zip(arrivals, places, strict=True)
    ]
    authors = map(author, arrivals, places)
    return _one_each(bots, [_together(list(islice(authors, len(group)))) for group in groups])


def _is_one_team(unsure: Unsure, who: Identity, everyone: list[Who], known: Directory) -> bool:
    places = known.with_name(who.name)
    return list(unsure.candidates) == places[:1] == places and not everyone[places[0]].student


def _together(authors: list[Match]) -> Match:
    """The one member of all who handed a bot in together."""
    if len(authors) == 1 or not any(authors):
        return authors[0]
    candidates = [
        who
        for author in filter(None, authors)
        for who in (author.candidates if isinstance(author, Doubt) else [author])
    ]
    members = {who.member.number: who.member for who in candidates}
    if len(members) == 1 and all(isinstance(author, Who) for author in authors):
        return Who(candidates[0].member, None)
    return Doubt("its students are not one team here", list(map(Who.whole, members.values())))


def _one_each(bots: Sequence[Entry | Skipped], matches: list[Match]) -> list[Match]:
    """Turn into doubts the different bots that one member's students handed in."""
    code = defaultdict(set)
    for bot, match in zip(bots, matches, strict=True):
        if isinstance(match, Who) and isinstance(bot, Entry):
            code[match.member.number].add(bot.checksum)
    return [
        Doubt("this team has handed in different bots", [match])
        if isinstance(match, Who) and len(code[match.member.number]) > 1
        else match
        for match in matches
    ]
