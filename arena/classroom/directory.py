"""Looks people up by id or by name, in a time that does not grow with the class."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from arena.records.people import CLASS_CODE, Identity
from arena.text.names import is_near_name, is_same_name, near_name_keys, same_name_key

KnownAs = Sequence[Identity]
"""All that one student or team is called, the main name first."""

_OWN_NUMBERS = ("Canvas", "Moodle", "Brightspace")
"""The sites whose ids are numbers of their own making, and so are nobody's login."""
_TOO_COMMON = 50
"""A part of a name that more people share says nothing about who was meant."""


class Directory:
    """An index of a list of people. Its look-ups return their places in that list."""

    def __init__(self, people: Sequence[KnownAs]) -> None:
        # A guest may have typed anybody's name.
        people = [[who for who in person if who.site != CLASS_CODE] for person in people]
        self.people = people
        self._names = [list(dict.fromkeys(who.name for who in person)) for person in people]
        self._by_id: dict[str, list[tuple[int, Identity]]] = defaultdict(list)
        self._by_name: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for place, person in enumerate(people):
            for who in person:
                if who.id:
                    self._by_id[_id_key(who.id)].append((place, who))
            for name in self._names[place]:
                self._by_name[same_name_key(name)].append((place, name))

    def with_site_id(self, person: KnownAs) -> list[int]:
        """Who has one of these lasting ids on the same site. Such an id needs no name."""
        return _once(
            place
            for who in person
            for place, known in self._holders(who)
            if who.site and who.site == known.site and who.lasting_id
        )

    def with_id_and_name(self, person: KnownAs) -> list[int]:
        """Who has one of these ids on one site or in a hand-made list, under a name that agrees."""
        return _once(
            place
            for who in person
            for place, known in self._holders(who)
            if who.site == known.site or not (who.site and known.site)
            if _is_login_of(who, known) or self.is_called(place, who.name, any_order=True)
        )

    def with_list_id(self, person: KnownAs) -> list[int]:
        """Who has one of these ids in a hand-made list, whatever their name."""
        return _once(
            place
            for who in person
            for place, known in self._holders(who)
            if not (who.site or known.site)
        )

    def with_name(self, name: str) -> list[int]:
        bearers = self._by_name.get(same_name_key(name), ())
        return _once(place for place, known in bearers if is_same_name(name, known))

    def with_near_name(self, name: str) -> list[int]:
        groups = (self._by_part.get(key, ()) for key in near_name_keys(name))
        places = {place for group in groups if len(group) <= _TOO_COMMON for place in group}
        return [
            place
            for place in sorted(places)
            if any(is_near_name(name, known) for known in self._names[place])
        ]

    def is_called(self, place: int, name: str, any_order: bool = False) -> bool:
        return any(is_same_name(name, known, any_order) for known in self._names[place])

    def _holders(self, who: Identity) -> Sequence[tuple[int, Identity]]:
        return self._by_id.get(_id_key(who.id), ()) if who.id else ()

    @cached_property
    def _by_part(self) -> dict[str, list[int]]:
        index = defaultdict(list)
        for place, names in enumerate(self._names):
            for key in {key for name in names for key in near_name_keys(name)}:
                index[key].append(place)
        return index


def _is_login_of(who: Identity, known: Identity) -> bool:
    """Whether two equal ids are one login, which has no name that could disagree."""
    has_login = who.is_login or known.is_login
    return has_login and who.site not in _OWN_NUMBERS and known.site not in _OWN_NUMBERS


def _id_key(id: str) -> str:
    return id.casefold().lstrip("0")  # A spreadsheet drops the zeros.


def _once(places: Iterable[int]) -> list[int]:
    return list(dict.fromkeys(places))
