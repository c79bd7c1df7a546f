"""Works out which member handed in each bot of a download."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from arena.classroom.directory import Directory
from arena.classroom.matching import Doubt, match_all
from arena.classroom.records import Member, Who
from arena.course_sites.gradescope import BETWEEN_NAMES
from arena.course_sites.moodle import owners_of
from arena.entries.entry import Entry, Skipped
from arena.entries.naming import as_suffix
from arena.records.people import Identity
from arena.text.names import could_be_renamed, is_team_name, run_together

_GENERIC_NAMES = {"bot", "mybot", "main", "starter", "submission", "solution", "defaultgroup"}
_NO_TEAMS = ", and the roster was read without --teams"

Match = Who | Doubt[Who] | None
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
    """Whether a name or an id tells its author from others. A file called bot.py does not."""
    return bool(who.id) or run_together(who.name)[0] not in _GENERIC_NAMES


def everyone_in(members: Sequence[Member]) -> tuple[list[Who], Directory]:
    """Return the teams and the students, and a directory of them in the same order."""
    everyone = [Who(member, None) for member in members if member.is_team]
    everyone += (Who(member, student) for member in members for student in member.students)
    return everyone, Directory([who.identities for who in everyone])


def match_bots(bots: Sequence[Entry | Skipped], members: Sequence[Member]) -> list[Match]:
    """Match the bots of one download. A team may have several, if their order is known."""
    everyone, known = everyone_in(members)
    lacks_teams = any(member.on_roster for member in members) and not any(
        member.is_team or is_team_name(member.name) for member in members
    )

    def team_of(who: Identity) -> Who | None:
        """The team that a bot is named after. Its id is a group's or any one student's."""
        # Moodle may add a student's name after a hyphen.
        starts = [who.name[: dash.start()] for dash in re.finditer("-", who.name)]
        for name in [who.name, *(reversed(starts) if who.site == "Moodle" else [])]:
            places = known.with_name(name)
            if len(places) == 1 and everyone[places[0]].student is None:
                return everyone[places[0]]
        return None

    def people(bot: Entry | Skipped) -> list[Identity]:
        who = identity_of(bot)
        if who.site == "Gradescope" and not known.with_site_id([who]):
            return [person[0] for person in submitters_of(bot)]
        return [who]

    def author(who: Identity, place: int | Doubt[int] | None) -> Match:
        if isinstance(place, Doubt):
            return Doubt(place.why, [everyone[candidate] for candidate in place.candidates])
        if place is None:
            if lacks_teams and is_team_name(who.name):
                return Doubt(f"it has a team's name{_NO_TEAMS}", may_be_anyone=True)
            if not says_whose(who):
                return Doubt("its name does not say whose it is", may_be_anyone=True)
            return None
        names = (known_as.name for known_as in known.people[place])
        if who.is_login or any(could_be_renamed(name, who.name) for name in names):
            return everyone[place]
        why = "the id is known under another name, as in a team's work"
        if lacks_teams:
            why += _NO_TEAMS
        return Doubt(why, [everyone[place]], may_be_anyone=lacks_teams)

    teams = [team_of(identity_of(bot)) for bot in bots]
    groups = [[] if team else people(bot) for bot, team in zip(bots, teams, strict=True)]
    arrivals = [who for group in groups for who in group]
    authors = map(author, arrivals, match_all([[who] for who in arrivals], known))
    matches = [
        team or _together(list(islice(authors, len(group))))
        for team, group in zip(teams, groups, strict=True)
    ]
    return _with_doubts_on_order(bots, matches)


def _together(authors: list[Match]) -> Match:
    """Return the team of those who handed a bot in together, or a doubt if they are not one."""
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


def _with_doubts_on_order(bots: Sequence[Entry | Skipped], matches: list[Match]) -> list[Match]:
    """Turn a team's different bots into doubts, unless the site says which is the newest."""
    entries = defaultdict(list)
    for bot, match in zip(bots, matches, strict=True):
        if isinstance(match, Who) and isinstance(bot, Entry):
            entries[match.member.number].append(bot)
    unordered = {
        member
        for member, own in entries.items()
        if len(own) > 1 and len({bot.checksum for bot in own}) > 1
        if not all(bot.hand_in.is_dated for bot in own)
    }
    return [
        Doubt("this team has handed in different bots", [match])
        if isinstance(match, Who) and match.member.number in unordered
        else match
        for match in matches
    ]
