"""Decides whether two names are one person's, for the league and for the gradebook."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import accumulate, pairwise
from unicodedata import combining, normalize

_SPACES = re.compile(r"[\s_]+")
_MARKS = re.compile(r"""[-.,'\u2019()"`&*?:/\\|<>]""")
"""The punctuation that course sites and file names drop, or replace by a space."""
_NEARLY_EQUAL = 0.87
_TEAM_WORDS = re.compile(
    r"^(team|group|grupp?[eoa]|groupe|equip[oe]|squadra|tym|команда|группа)(?=[\d ]|$)"
    r"|^(team|group)\w+$|^\w+team$"  # As Canvas writes them.
    r"| (team|group|grupp?e)( |$)|チーム|グループ|팀|小组|小組"
)
_SHORTEST_PART = 3
"""The fewest letters that count as a part of a name, where its words are run together."""
_CACHED = 2**16


def is_same_name(first: str, second: str, any_order: bool = False) -> bool:
    """Whether these are spellings of one name. Case does not count, nor do hyphens and the like.

    `any_order` also ignores the order of the words, their accents and where they break. Li Wei
    and Wei Li may be two people, so it must never decide a match by itself.

    >>> is_same_name("O'Brien, Mary-Jane", "Mary Jane OBrien"), is_same_name("doejane", "Jane Doe")
    (True, True)
    >>> is_same_name("Li Nan", "Lin An"), is_same_name("Li Wei", "Wei Li")
    (False, False)
    """
    short, long = sorted((first, second), key=lambda name: len(_words(name)))
    if not _words(short):
        return first == second
    if any_order and sorted(_words(first)) == sorted(_words(second)):
        return True
    if any_order or (len(_words(short)) == 1 and len(_words(long)) > 1):
        return run_together(short)[0] in run_together(long)  # Canvas writes Jane Doe as doejane.
    return (
        re.findall(r"\d+", first) == re.findall(r"\d+", second)
        and "".join(_words(first)) == "".join(_words(second))
        and _ends(_parts(first)) <= _ends(_words(second))
        and _ends(_parts(second)) <= _ends(_words(first))
    )


def same_name_key(name: str) -> str:
    """A key that is equal for all names that `is_same_name` can join: their letters, sorted."""
    return "".join(sorted(run_together(name)[0]))


def is_near_name(first: str, second: str) -> bool:
    """Whether one name may be a typo for the other, or the other with more words.

    >>> is_near_name("Jnae Doe", "Jane Doe"), is_near_name("doejane", "Jane Marie Doe")
    (True, True)
    >>> is_near_name("John Doe", "Jane Doe"), is_near_name("Team 12", "Team 21")
    (False, False)
    """
    words, others = set(_words(first)), set(_words(second))
    if words <= others or others <= words:
        return True
    if re.findall(r"\d+", first) != re.findall(r"\d+", second):
        return False  # Team 1 is not Team 2.
    spelling = run_together(first)[0]
    if spelling in _word_pairs(second) or run_together(second)[0] in _word_pairs(first):
        return True
    return any(_is_typo(spelling, form) for form in run_together(second))


def near_name_keys(name: str) -> set[str]:
    """Keys of which near names share one, so that a class can be searched without trying all."""
    keys = {*_words(name), *_word_pairs(name)}
    for form in run_together(name):
        keys |= {form, form[:5], *(form[:cut] + form[cut + 1 :] for cut in range(len(form)))}
    return keys


def could_be_renamed(old: str, new: str) -> bool:
    """Whether someone whose id is the same may now have this name: a part of it has stayed.

    >>> could_be_renamed("Doe, Jane", "smithjane"), could_be_renamed("redducks", "blueducks")
    (True, False)
    >>> could_be_renamed("Doe, Jane", "teamred"), could_be_renamed("teamred", "teamblue")
    (False, False)
    """
    if is_same_name(old, new, any_order=True):
        return True
    if is_team_name(old) or is_team_name(new):
        return False  # A team's download has the id of any one of its students.
    if is_near_name(old, new) or not set(_words(old)).isdisjoint(_words(new)):
        return True
    # Canvas runs the words together. Between two such names, no part is known to be a word.
    words = tuple(word for word in _plain_words(old) if len(word) >= _SHORTEST_PART)
    spelling = run_together(new)[0]
    return len(_words(old)) > 1 and (spelling.startswith(words) or spelling.endswith(words))


def is_team_name(name: str) -> bool:
    """Whether a name says that it is a team's. Many teams' names do not.

    >>> is_team_name("Team Red"), is_team_name("teamred"), is_team_name("Tea Mills")
    (True, True, False)
    """
    return bool(_TEAM_WORDS.search(" ".join(_plain_words(name))))


def given_name_first(name: str) -> str:
    """
    >>> given_name_first("Doe, Jane"), given_name_first("Jane Doe")
    ('Jane Doe', 'Jane Doe')
    """
    family, _, given = name.partition(",")
    return f"{given} {family}".strip()


def _is_typo(first: str, second: str) -> bool:
    if sorted(first) == sorted(second) and sum(map(str.__ne__, first, second)) == 2:
        return True  # Two letters are swapped.
    pair = SequenceMatcher(None, first, second)
    return pair.quick_ratio() >= _NEARLY_EQUAL and pair.ratio() >= _NEARLY_EQUAL


def _word_pairs(name: str) -> set[str]:
    """Each two neighboring words run together, where the last word is next to the first."""
    words = _plain_words(name)
    return {a + b for a, b in pairwise([*words, *words[:1]])} if len(words) > 2 else set()


@lru_cache(maxsize=_CACHED)
def run_together(name: str) -> tuple[str, ...]:
    """Spell a name as one word without accents, starting from each of its words."""
    words = _plain_words(name)
    return tuple("".join(words[start:] + words[:start]) for start in range(len(words))) or (name,)


def _plain_words(name: str) -> list[str]:
    """A name's words without their accents."""
    unaccented = (
        "".join(letter for letter in normalize("NFD", word) if not _is_accent(letter))
        for word in _words(name)
    )
    return [normalize("NFC", word) for word in unaccented]


@lru_cache(maxsize=_CACHED)
def _words(name: str) -> tuple[str, ...]:
    """Split a name at spaces and marks, with the given name first.

    >>> _words("Doe-Roe, Jane")
    ('jane', 'doe', 'roe')
    """
    return tuple(filter(None, _SPACES.split(_MARKS.sub(" ", _folded(name)))))


def _parts(name: str) -> tuple[str, ...]:
    """Split a name at spaces alone, and drop its marks."""
    return tuple(filter(None, _SPACES.split(_MARKS.sub("", _folded(name)))))


def _folded(name: str) -> str:
    return given_name_first(normalize("NFKC", name).casefold())


def _ends(words: tuple[str, ...]) -> set[int]:
    """Return the positions at which the words end, when they are written without spaces."""
    return set(accumulate(map(len, words)))


def _is_accent(letter: str) -> bool:
    """Whether it is a Latin accent. Other scripts' marks, such as vowel signs, tell names apart."""
    return bool(combining(letter)) and letter < "\u0370"
