"""Decides who is who between two lists of people. What is not certain is a doubt, never a guess."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from arena.classroom.directory import Directory, KnownAs

_Candidate = TypeVar("_Candidate")


@dataclass(frozen=True)
class Doubt(Generic[_Candidate]):
    """Why a match is not certain, and who it could be."""

    why: str
    candidates: Sequence[_Candidate] = ()
    may_be_anyone: bool = False
    """Whether it could also be somebody who is not among the candidates."""


def match_all(arrivals: Sequence[KnownAs], known: Directory) -> list[int | Doubt[int] | None]:
    """Find each arrival's place among the known people, or None. No two get the same place."""
    by_site = [known.with_site_id(person) for person in arrivals]
    by_list = [
        [place for place in known.with_id_and_name(person) if not _is_other(known, place, person)]
        for person in arrivals
    ]
    by_id = [list(dict.fromkeys([*a, *b])) for a, b in zip(by_site, by_list, strict=True)]
    taken = {place for places in by_id for place in places}
    by_name = [
        [] if places else [place for place in known.with_name(person[0].name) if place not in taken]
        for person, places in zip(arrivals, by_id, strict=True)
    ]
    taken |= {place for places in by_name for place in places}
    # If one id of a hand-made list fits, then that list has the same kind of ids as the arrivals.
    has_comparable_ids = any(
        not _list_ids(known.people[place]).isdisjoint(who.lasting_id for who in person)
        for person, places in zip(arrivals, by_list, strict=True)
        for place in places
    )

    def is_other(place: int, person: KnownAs) -> bool:
        has_id = any(who.lasting_id and not who.is_login for who in person)
        differs = has_comparable_ids and has_id and bool(_list_ids(known.people[place]))
        return differs or _is_other(known, place, person)

    def match(
        person: KnownAs, on_site: list[int], with_id: list[int], with_name: list[int]
    ) -> int | Doubt[int] | None:
        name = person[0].name
        if len(with_id) > 1:
            named = [place for place in on_site or with_id if known.is_called(place, name)]
            return named[0] if len(named) == 1 else Doubt("several have that id", with_id)
        if with_id:
            return with_id[0]
        if len(with_name) > 1:
            return Doubt("several have that name", with_name)
        if with_name and is_other(with_name[0], person):
            return Doubt("the name is known, but with another id", with_name)
        if with_name:
            return with_name[0]
        if not person[0].id and (namesakes := known.with_name(name)):
            return Doubt("another of these has that name", namesakes)
        near = [place for place in known.with_near_name(name) if place not in taken]
        near = [place for place in near if not is_other(place, person)]
        return Doubt("the name is nearly one that is known", near) if near else None

    matches = list(map(match, arrivals, by_site, by_id, by_name))
    claims = Counter(place for place in matches if isinstance(place, int))
    return [
        Doubt("another of these could be the same person", [place])
        if isinstance(place, int) and claims[place] > 1
        else place
        for place in matches
    ]


def _is_other(known: Directory, place: int, person: KnownAs) -> bool:
    """Whether one site gives the two different ids."""
    ours, theirs = (
        {(who.site, who.id) for who in someone if who.site and who.lasting_id}
        for someone in (person, known.people[place])
    )
    shared_sites = {site for site, _ in ours} & {site for site, _ in theirs}
    return bool(shared_sites) and ours.isdisjoint(theirs)


def _list_ids(person: KnownAs) -> set[str]:
    return {who.id for who in person if who.id and not who.site and not who.is_login}
