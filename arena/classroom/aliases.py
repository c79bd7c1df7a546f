"""What an alias may be, and when two names look alike."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from arena.classroom.records import Member, Who
from arena.errors import UsageError
from arena.text.english import listed
from arena.text.names import run_together

_FIRST_WORDS = """Amber Brisk Copper Dusky Eager Frosty Gilded Hazy Ivory Jolly Keen Lucky Misty
    Nimble Opal Plucky Quiet Rusty Smoky Tidy Umber Velvet Witty Zesty"""
_SECOND_WORDS = """Adder Badger Crow Dormouse Eel Ferret Gecko Heron Ibis Jackdaw Kestrel Lynx Moth
    Newt Otter Pike Quail Raven Stoat Toad Urchin Vole Wren Yak"""
_SHORTEST, _LONGEST = 2, 30
_SIGNS = " _-'\u2019\u200c\u200d"
"""What an alias may hold besides letters and digits. The last three are the curly apostrophe and
two invisible joiners, which Persian and Sinhala are spelled with."""


def alias_stock() -> list[str]:
    return [f"{a} {b}" for a in _FIRST_WORDS.split() for b in _SECOND_WORDS.split()]


def checked_alias(text: str) -> str:
    """Return the alias that a member typed, tidied, or refuse it."""
    alias = " ".join(unicodedata.normalize("NFC", text).split())
    # L, M and N are letters, marks such as vowel signs, and digits.
    is_plain = all(sign in _SIGNS or unicodedata.category(sign)[0] in "LMN" for sign in alias)
    if (
        is_plain
        and len(alias) <= _LONGEST
        and alias[0:1].isalnum()
        and len(look_of(alias)) >= _SHORTEST
    ):
        return alias
    raise UsageError(
        f"An alias has {_SHORTEST} to {_LONGEST} letters, digits, spaces, hyphens or apostrophes, "
        "and starts with a letter or a digit."
    )


@lru_cache(maxsize=2**16)
def look_of(name: str) -> str:
    r"""A key that is equal for names that look alike, in any case, by Unicode's confusables.

    >>> look_of("Misty Newt") == look_of("\u041cISTY N\u0435wt") != look_of("Rusty Newt")
    True
    """
    from disarm import skeleton_key  # It is compiled, so a browser's Python cannot import it.

    # The library takes a capital I for an l. Case does not count here, so a small i is one too.
    return skeleton_key(name, digit_policy="tr39").replace("i", "l").replace("rn", "m")


def borrowed_names(members: Sequence[Member]) -> dict[Member, str]:
    """Find who has a classmate's name as an alias, each with a note for the teacher.

    Such an alias is not refused, because that would confirm a guess at who is in the league.
    """
    bearers: dict[str, list[Who]] = defaultdict(list)
    for member in members:
        for who in (Who(member, student) for student in (None, *member.students)):
            names = {who.name, *(identity.name for identity in who.identities)}
            for spelling in {spelling for name in names for spelling in _spellings(name)}:
                bearers[spelling].append(who)
    notes = {}
    for member in members:
        alike = (who for spelling in _spellings(member.alias) for who in bearers[spelling])
        if others := sorted({who.name for who in alike if who.member is not member}):
            notes[member] = f"their alias, {member.alias}, looks like the name of {listed(others)}"
    return notes


def _spellings(name: str) -> set[str]:
    """How a name looks without its accents and spaces, starting from each of its words."""
    return {look_of(spelling) for spelling in run_together(look_of(name))}
