"""The names that people go by in a page."""

import re
from collections import Counter
from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from arena.classroom.aliases import alias_stock
from arena.classroom.runs import todays_members
from arena.course_sites.detection import are_named_by_a_site
from arena.entries.entry import BUILT_IN, Entry, Skipped
from arena.entries.naming import as_suffix, our_namesake
from arena.store.reader import StoredRun

_NUMBER_OR_ADDRESS = re.compile(r"\D{0,2}\d{5,}\D?|.+@.+")


class Person(NamedTuple):
    """An entry's author. A name is not enough: one who was left out can share it with another."""

    name: str
    id: str = ""
    is_ours: bool = False
    """Whether this is one of the arena's own bots, which keep their names."""


def author_of(bot: Entry | Skipped) -> Person:
    # A file that was put into the `bots` package is built in too, but may be a student's.
    is_ours = isinstance(bot, Entry) and bot.origin == BUILT_IN and bool(our_namesake(bot))
    return Person(bot.name, bot.hand_in.id, is_ours)


def people_of(run: StoredRun) -> list[Person]:
    """Everyone in a run but our own bots, with those who were left out."""
    authors = {*map(author_of, run.entries), *map(author_of, run.skipped)}
    return sorted(who for who in authors if not who.is_ours)


def is_league_run(run: StoredRun) -> bool:
    return "aliases" in run.meta


def has_ids_for_names(run: StoredRun) -> bool:
    """Whether someone's name is a student number, an email address, or a download's file name."""
    people = people_of(run)
    return are_named_by_a_site(person.name for person in people) or any(
        person.name == person.id and _NUMBER_OR_ADDRESS.fullmatch(person.id) for person in people
    )


def aliases_of(run: StoredRun) -> dict[Person, str]:
    """Give everyone an alias. Aliases follow from the bots' source, which no page shows, so
    they are the same each time and no reader can work them out. A league's members keep theirs."""
    todays = {name: member.alias for name, member in todays_members(run.folder).items()}
    lasting = run.meta.get("aliases", {}) | todays
    secret = f"{run.settings['seed']} {run.checksums}"

    def position(name: str) -> bytes:
        return sha256(f"{secret} {name}".encode()).digest()

    people = sorted(people_of(run), key=lambda person: position(person.name))
    stock = sorted(alias_stock(), key=position)
    stock += (f"Quack {number}" for number in range(len(people)))
    taken = set(lasting.values())
    free = (alias for alias in stock if alias not in taken)
    return {person: lasting.get(person.name) or next(free) for person in people}


def names_without_ids(run: StoredRun) -> dict[Person, str]:
    """Give namesakes numbers in place of the ids that tell them apart, in the order of the ids."""
    # A league's namesake is named after the id that they joined with, and may have another by now.
    first_ids = run.meta.get("first_ids", {})
    ids = {person: first_ids.get(person.name, person.id) for person in people_of(run)}
    return numbered_namesakes(ids)


def numbered_namesakes(ids: Mapping[Person, str]) -> dict[Person, str]:
    """The new names of the namesakes among these people, each given with the id in their name."""
    plain = {person: _without_id(person.name, id) for person, id in ids.items()}
    bearers = Counter(plain.values())
    taken = {person.name for person in plain}
    numbered = {}
    for person in sorted(plain, key=lambda person: (len(ids[person]), ids[person])):
        if plain[person] != person.name or bearers[person.name] > 1:
            number = 1
            while (name := f"{plain[person]} ({number})") in taken:
                number += 1
            taken.add(name)
            numbered[person] = name
    return numbered


def _without_id(name: str, id: str) -> str:
    suffix = re.escape(as_suffix(id))
    return re.sub(rf"-{suffix}\+*$", "", name) if id else name
