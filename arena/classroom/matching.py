"""Works out which member handed in each bot. What is not certain is a doubt, never a guess."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from arena.classroom.records import Identity, Member
from arena.text.names import is_near_name, is_same_name, run_together

_NOBODYS_NAMES = {"bot", "mybot", "main", "starter", "submission", "solution", "defaultgroup"}


class Doubt(NamedTuple):
    why: str
    candidates: Sequence[Member] = ()


Match = Member | Doubt | None
"""None is a newcomer."""


def called(who: str, members: Sequence[Member]) -> list[Member]:
    """Return the members whom a typed name or id can mean."""
    who = normalize("NFC", who.strip())
    return (
        [one for one in members if who and who == one.id]
        or [one for one in members if any(who and who == its.lasting_id for its in one.identities)]
        or [one for one in members if who.casefold() == one.name.casefold()]
        or [one for one in members if any(who and who == its.id for its in one.identities)]
        or _of_name(who, members)
    )


def match_all(arrivals: Sequence[Identity], members: Sequence[Member]) -> list[Match]:
    """Match the bots of one download. No two go to the same member."""
    by_id = [[one for one in members if _has_id(one, who)] for who in arrivals]
    known = {one.number for found in by_id for one in found}
    free = [one for one in members if one.number not in known]
    # If some have their roster's id here, then the roster's ids are this site's.
    ids = {who.lasting_id for who in arrivals} - {""}
    roster_holds = any(its.id in ids and not its.site for one in members for its in one.identities)
    by_name = [[] if by_id[i] else _of_name(who.name, free) for i, who in enumerate(arrivals)]
    named = {one.number for found in by_name for one in found}
    absent = [one for one in free if one.number not in named]

    def match(who: Identity, with_id: list[Member], with_name: list[Member]) -> Match:
        if len(with_id) > 1 and len(narrowed := _of_name(who.name, with_id)) == 1:
            return narrowed[0]
        if with_id:
            return with_id[0] if len(with_id) == 1 else Doubt("several have that id", with_id)
        if len(with_name) > 1:
            return Doubt("several have that name", with_name)
        if with_name and _has_other_id(with_name[0], who, roster_holds):
            return Doubt("the name is known, but with another id", with_name)
        if with_name:
            return with_name[0]
        if not who.id and (twins := _of_name(who.name, members)):
            return Doubt("another of these bots has that name", twins)
        if not who.id and run_together(who.name)[0] in _NOBODYS_NAMES:
            return Doubt("its name does not say whose it is")
        possible = [one for one in absent if not _has_other_id(one, who, roster_holds)]
        near = nearly_called(who.name, possible)
        return Doubt("the name is nearly a member's", near) if near else None

    matches = list(map(match, arrivals, by_id, by_name))
    claims = Counter(one.number for one in matches if isinstance(one, Member))
    return [
        Doubt("another of these bots could be theirs too", [one])
        if isinstance(one, Member) and claims[one.number] > 1
        else one
        for one in matches
    ]


def nearly_called(name: str, members: Sequence[Member]) -> list[Member]:
    return [one for one in members if any(is_near_name(name, its.name) for its in one.identities)]


def _has_id(member: Member, who: Identity) -> bool:
    for its in member.identities:
        if who.id and its.id == who.id:
            if its.lasting_id and who.lasting_id:
                if its.site == who.site or not (its.site and who.site):
                    return True
            elif is_same_name(its.name, who.name, any_order=True):
                return True
    return False


def _has_other_id(member: Member, who: Identity, roster_holds: bool) -> bool:
    return bool(who.lasting_id) and any(
        its.lasting_id and (its.site == who.site or (roster_holds and not its.site))
        for its in member.identities
    )


def _of_name(name: str, members: Sequence[Member]) -> list[Member]:
    return [
        one
        for one in members
        if name == one.name or any(is_same_name(name, its.name) for its in one.identities)
    ]
