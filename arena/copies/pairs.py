"""Finds the pairs of bots that are worth a look, each with its evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import NamedTuple

from arena.copies.authors import Author, Work, earliest
from arena.copies.built_in_code import BuiltIns
from arena.copies.by_code import CodeComparison, CodeMatch, Found, Place
from arena.copies.by_play import PlayComparison, PlayMatch
from arena.copies.marks import Mark
from arena.copies.situations import Answers, Situation
from arena.entries.entry import Entry
from arena.entries.starters import python_sources

_EXAMPLES, _MARKS = 3, 8
_LONGEST_LINE = 100
_WORTH_SHOWING = 0.5
"""A pair's shared answers are shown from this share of agreement on."""


@dataclass(frozen=True)
class Line:
    bot: str
    file: str
    line: int
    text: str


@dataclass(frozen=True)
class Pair:
    bots: list[str]
    code: float
    """The share of the smaller bot's own code that the other has too."""
    play: float
    """The share of their unusual answers that are the same."""
    why: str
    lines: list[list[Line]]
    """Examples of matching code and comments: a line of each bot."""
    answers: list[str]
    """Examples of unusual answers that both gave."""
    marks: list[str]
    """Examples of the words, names and numbers that both have, and few others."""
    versions: list[int | None]
    """In a league, the two versions that are most alike."""
    first: str | None
    """Who handed such code in first, if that is known."""


class Evidence(NamedTuple):
    """A pair, with all that a page shows of it."""

    pair: Pair
    works: tuple[Work, Work]
    earliest: tuple[Work, Work]
    are_classmates: bool


class PairFinder:
    def __init__(
        self,
        authors: Sequence[Author],
        starters: Sequence[Entry],
        situations: list[Situation],
        answers: list[Answers],
    ) -> None:
        """`answers` has those of each of the `authors`, and then of each of the `starters`."""
        given = python_sources(starters)
        self._authors, self._situations = authors, situations
        self._answers = answers[: len(authors)]
        self.code = CodeComparison(authors, given)
        self._play = PlayComparison(situations, self._answers, answers[len(authors) :])
        built_ins = BuiltIns(given)
        allowed = {name for starter in starters for name in built_ins.imported_by(starter)}
        self._imports, self._copies = [], []
        for author in authors:
            works = author.works if author.kind == "student" else ()
            imports = {name: work for work in works for name in built_ins.imported_by(work.entry)}
            self._imports.append({name: imports[name] for name in imports.keys() - allowed})
            self._copies.append(
                {name: work for work in works for name, _ in built_ins.copied_in(work.entry)}
            )

    def pairs(self) -> list[Evidence]:
        """Return the pairs, the likeliest copy first. The authors must begin with the students."""
        found = (
            self._pair(bot, other)
            for bot, other in combinations(range(len(self._authors)), 2)
            if self._authors[bot].kind == "student"
        )
        return sorted(filter(None, found), key=lambda evidence: _likeliest_first(evidence.pair))

    def _pair(self, bot: int, other: int) -> Evidence | None:
        first, second = self._authors[bot], self._authors[other]
        found, play = self.code.find(first, second), self._play.match(bot, other)
        importing = self._imports[bot].get(second.built_in)
        copying = self._copies[bot].get(second.built_in)
        if not (found or importing or copying or play.is_telling):
            return None
        has_code = bool(found or copying)
        # Only a match of code shows which version was the first to be alike.
        knows_earliest = bool(found) or len(first.works) == len(second.works) == 1
        if not found:
            works = copying or importing or _playing(first), _playing(second)
            found = Found(self.code.match(*works), works, ([works[0]], [works[1]]))
        code, works, alike = found
        if not play.is_telling and works != (_playing(first), _playing(second)):
            play = PlayMatch()  # Play was compared between other versions than these.
        marks = self.code.shared_marks(*works) if has_code else []
        reasons = [f"{first.name} imports the built-in bot {second.built_in}."] if importing else []
        reasons += [_same_code(code)] if has_code else []
        reasons += [_same_play(play)] if play.is_telling else []
        lines = self.code.lines(*works)[:_EXAMPLES] if has_code else []
        pair = Pair(
            [first.name, second.name],
            round(code.share, 3),
            round(play.share, 3),
            " ".join(reasons),
            [list(map(_line, (first, second), works, places)) for places in lines],
            list(self._examples(bot, other)) if play.share >= _WORTH_SHOWING else [],
            list(islice(_without_overlaps(marks), _MARKS)),
            [work.version for work in works],
            _who_was_first(first, second, *alike) if knows_earliest else None,
        )
        return Evidence(
            pair, works, (earliest(alike[0]), earliest(alike[1])), second.kind == "student"
        )

    def _examples(self, bot: int, other: int) -> Iterator[str]:
        """Describe a shared answer for each kind of decision that has one."""
        numbers = self._play.unexplained(bot, other)
        rarest = {self._situations[number].decision.kind: number for number in reversed(numbers)}
        for number in sorted(rarest.values(), key=numbers.index)[:_EXAMPLES]:
            view, decision = self._situations[number]
            index = self._answers[bot][number]
            assert index is not None
            choice = decision.choices[index]
            detail = f"with {len(decision.choices)} choices"
            if decision.kind in ("should_draw", "use_flask"):
                detail = f"at a {view.me.explosion_chance:.0%} chance of exploding"
            elif decision.kind == "buy":
                choice = " ".join(chip.code for chip in choice) or "nothing"
            count = sum(answers[number] == index for answers in self._answers)
            yield (
                f"{decision.kind} in round {view.round}, {detail}: both say {choice}, "
                f"as {count - 2} of the other {len(self._answers) - 2} bots compared do."
            )


def _likeliest_first(pair: Pair) -> tuple[float, float, int]:
    return -max(pair.code, pair.play), -min(pair.code, pair.play), -len(pair.marks)


def _without_overlaps(marks: Sequence[Mark]) -> Iterator[str]:
    """Yield the marks, but for those with a word that an earlier one had."""
    said: set[str] = set()
    for mark in marks:
        if said.isdisjoint(words := mark.text.split()):
            said.update(words)
            yield mark.text


def _playing(author: Author) -> Work:
    return next((work for work in author.works if work.entry is author.playing), author.works[-1])


def _who_was_first(
    first: Author, second: Author, its: list[Work], theirs: list[Work]
) -> str | None:
    """Name the classmate who had such code before the other had any."""
    for author, own, others in ((first, its, theirs), (second, theirs, its)):
        if second.kind == "student" and any(all(map(work.is_before, others)) for work in own):
            return author.name
    return None


def _same_code(code: CodeMatch) -> str:
    text = (
        f"{code.share:.0%} of the smaller one's code is in the other, apart from names, "
        "layout, order and the starter."
    )
    if code.share and not code.pieces:
        text = "Both have only code that the class was given."
    if code.mark_weight >= 1:
        text += " They share words, names or numbers that few others have."
    return text


def _same_play(play: PlayMatch) -> str:
    return (
        f"They agree in {play.same} of the {play.unusual} situations in which either answers "
        "unlike most of the class."
    )


def _line(author: Author, work: Work, place: Place) -> Line:
    text = b"".join(work.entry.files[place.file].splitlines()[place.line - 1 : place.line])
    return Line(author.name, *place, text.decode(errors="replace").strip()[:_LONGEST_LINE])
