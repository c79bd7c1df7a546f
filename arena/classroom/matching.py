"""Works out which member handed in each bot. What is not certain is a doubt, never a guess."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple
from unicodedata import normalize

from arena.classroom.records import Identity, Member
from arena.text.names import is_near_name, is_same_name, run_together

_NOBODYS_NAMES = {"bot", "mybot", "main", "starter", "submission", "solution", "defaultgroup"}


class Doubt(NamedTuple):
    """Why a bot's author is not certain, and the members who it could be."""

    why: str
    candidates: Sequence[Member] = ()


Match = Member | Doubt | None
"""Who handed a bot in. None is someone who is not yet a member."""


def members_called(who: str, members: Sequence[Member]) -> list[Member]:
    """Return the members whom a typed name or id can mean."""
    who = normalize("NFC", who.strip())
    return (
        [member for member in members if who and who == member.id]
        or [
            member
            for member in members
            if any(who and who == identity.lasting_id for identity in member.identities)
        ]
        or [member for member in members if who.casefold() == member.name.casefold()]
        or [
            member
            for member in members
            if any(who and who == identity.id for identity in member.identities)
        ]
        or _of_name(who, members)
    )


def match_all(arrivals: Sequence[Identity], members: Sequence[Member]) -> list[Match]:
    """Match the bots of one download. No two go to the same member."""
    by_id = [[member for member in members if _has_id(member, who)] for who in arrivals]
    matched_by_id = {member.number for candidates in by_id for member in candidates}
    free = [member for member in members if member.number not in matched_by_id]
    # If any bot comes with an id from the roster, then the roster's ids are this site's.
    ids = {who.lasting_id for who in arrivals} - {""}
    roster_has_site_ids = any(
        identity.id in ids and not identity.site
        for member in members
        for identity in member.identities
    )
    by_name = [[] if by_id[i] else _of_name(who.name, free) for i, who in enumerate(arrivals)]
    matched_by_name = {member.number for candidates in by_name for member in candidates}
    absent = [member for member in free if member.number not in matched_by_name]

    def match(who: Identity, with_id: list[Member], with_name: list[Member]) -> Match:
        if len(with_id) > 1 and len(narrowed := _of_name(who.name, with_id)) == 1:
            return narrowed[0]
        if with_id:
            return with_id[0] if len(with_id) == 1 else Doubt("several have that id", with_id)
        if len(with_name) > 1:
            return Doubt("several have that name", with_name)
        if with_name and _has_other_id(with_name[0], who, roster_has_site_ids):
            return Doubt("the name is known, but with another id", with_name)
        if with_name:
            return with_name[0]
        if not who.id and (twins := _of_name(who.name, members)):
            return Doubt("another of these bots has that name", twins)
        if not who.id and run_together(who.name)[0] in _NOBODYS_NAMES:
            return Doubt("its name does not say whose it is")
        possible = [
            member for member in absent if not _has_other_id(member, who, roster_has_site_ids)
        ]
        near = nearly_called(who.name, possible)
        return Doubt("the name is nearly a member's", near) if near else None

    matches = list(map(match, arrivals, by_id, by_name))
    claims = Counter(author.number for author in matches if isinstance(author, Member))
    return [
        Doubt("another of these bots could be theirs too", [author])
        if isinstance(author, Member) and claims[author.number] > 1
        else author
        for author in matches
    ]


def nearly_called(name: str, members: Sequence[Member]) -> list[Member]:
    return [
        member
        for member in members
        if any(is_near_name(name, identity.name) for identity in member.identities)
    ]


def _has_id(member: Member, who: Identity) -> bool:
    for identity in member.identities:
        if who.id and identity.id == who.id:
            if identity.lasting_id and who.lasting_id:
                if identity.site == who.site or not (identity.site and who.site):
                    return True
            elif is_same_name(identity.name, who.name, any_order=True):
                return True
    return False


def _has_other_id(member: Member, who: Identity, roster_has_site_ids: bool) -> bool:
    return bool(who.lasting_id) and any(
        identity.lasting_id
        and (identity.site == who.site or (roster_has_site_ids and not identity.site))
        for identity in member.identities
    )


def _of_name(name: str, members: Sequence[Member]) -> list[Member]:
    return [
        member
        for member in members
        if name == member.name
        or any(is_same_name(name, identity.name) for identity in member.identities)
    ]
