"""Compares bots by the pieces of code and the personal marks that they share."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from operator import ge
from typing import NamedTuple

from arena.copies.authors import Author, Work
from arena.copies.fingerprints import compared_files, fingerprint, pieces_in
from arena.copies.marks import Mark, marks_in

_SAME_CODE = 0.75
_FEW_OWNERS = 3
"""If more authors than this have a piece, its weight falls in proportion; a mark's, squared."""


class Place(NamedTuple):
    file: str
    line: int


class CodeMatch(NamedTuple):
    share: float = 0
    """The share of the smaller bot's code that both have. Padding a copy does not lower it."""
    weight: float = 0
    """The shared pieces, each counted by its rarity."""
    pieces: int = 0
    mark_share: float = 0
    mark_weight: float = 0

    @property
    def is_telling(self) -> bool:
        return any(all(map(ge, self, least)) for least in _TELLING)


_TELLING = (
    # Enough code, whatever its names and comments. A smaller share will do if it is more code.
    CodeMatch(share=0.85, weight=6, pieces=35),
    CodeMatch(share=0.75, weight=14),
    CodeMatch(share=0.6, weight=35),
    CodeMatch(share=0.3, weight=60),
    # Little code, that has kept something personal.
    CodeMatch(share=0.8, weight=5, mark_weight=1.2),
    CodeMatch(share=_SAME_CODE, mark_share=0.5, mark_weight=2),
    # Other code, with the same comments and names.
    CodeMatch(mark_share=0.8, mark_weight=3),
    CodeMatch(mark_share=0.5, mark_weight=6),
)
"""A match is telling if it reaches any of these in every field."""


class Found(NamedTuple):
    """How two authors' code is alike."""

    match: CodeMatch
    works: tuple[Work, Work]
    """The two that are most alike."""
    alike: tuple[list[Work], list[Work]]
    """All the works of each that are like one of the other's."""


class _Features(NamedTuple):
    pieces: frozenset[bytes]
    marks: frozenset[Mark]


class _Code:
    """The files of a work, as they are compared."""

    def __init__(self, files: Mapping[str, bytes], given: _Features) -> None:
        self._files = files
        pieces, marks = _features_in(files.values())
        self.features = _Features(pieces - given.pieces, marks - given.marks)
        self.heading = frozenset().union(*(marks_in(source).heading for source in files.values()))

    @cached_property
    def places(self) -> dict[Hashable, list[Place]]:
        places: dict[Hashable, list[Place]] = defaultdict(list)
        for path, source in self._files.items():
            for feature, lines in (
                *fingerprint(source).pieces.items(),
                *marks_in(source).lines.items(),
            ):
                places[feature] += (Place(path, line) for line in lines)
        return places


def _features_in(sources: Iterable[bytes]) -> _Features:
    sources = list(sources)
    marks = frozenset(mark for source in sources for mark in marks_in(source).lines)
    return _Features(frozenset(pieces_in(sources)), marks)


class CodeComparison:
    """Compares authors, leaving out all that is in the sources that the class was `given`."""

    def __init__(self, authors: Sequence[Author], given: Iterable[bytes]) -> None:
        common = _features_in(given)
        self._code: dict[Work, _Code] = {}
        self._all_of: dict[Author, _Features] = {}
        for author in authors:
            for work in author.works:
                files = {path: work.entry.files[path] for path in compared_files(work.entry)}
                self._code[work] = _Code(files, common)
            pieces, marks = zip(*(self._code[work].features for work in author.works), strict=True)
            self._all_of[author] = _Features(frozenset().union(*pieces), frozenset().union(*marks))
        # Equal bots count once, so that many copies do not make their code common.
        distinct = set(self._all_of.values())
        owners = Counter(piece for pieces in {code.pieces for code in distinct} for piece in pieces)
        self._weights: dict[Hashable, float] = {
            piece: min(1, _FEW_OWNERS / count) for piece, count in owners.items()
        }
        students = sum(author.kind == "student" for author in authors)
        for mark, count in Counter(mark for code in distinct for mark in code.marks).items():
            # What most of a class has, such as a heading that the teacher asked for, is nobody's.
            is_usual = count > max(_FEW_OWNERS, students / 2)
            self._weights[mark] = 0 if is_usual else mark.weight * min(1, _FEW_OWNERS / count) ** 2
        self._totals = {code: self._weigh(code.features) for code in self._code.values()}

    def _weigh(self, features: _Features) -> tuple[float, float]:
        weight_of = self._weights.__getitem__
        return sum(map(weight_of, features.pieces)), sum(map(weight_of, features.marks))

    def find(self, first: Author, second: Author) -> Found | None:
        """Compare every version of two authors. Returns None if no match is telling."""
        if not self._could_tell(self._all_of[first], self._all_of[second]):
            return None
        # A league has millions of pairs of versions, and most are ruled out here.
        candidates = [
            [work for work in author.works if self._could_tell(self._code[work].features, all_of)]
            for author, all_of in ((first, self._all_of[second]), (second, self._all_of[first]))
        ]
        matches = {(one, other): self.match(one, other) for one, other in product(*candidates)}
        if not (telling := [works for works, match in matches.items() if match.is_telling]):
            return None
        best = max(telling, key=lambda works: matches[works].weight + matches[works].mark_weight)
        alike = {work for works in telling for work in works}
        its, theirs = ([work for work in works if work in alike] for works in candidates)
        return Found(matches[best], best, (its, theirs))

    def _could_tell(self, first: _Features, second: _Features) -> bool:
        """A quick test of whether the two share enough for any match to be telling."""
        weight, marks = self._weigh(_shared(first, second))
        return any(weight >= least.weight and marks >= least.mark_weight for least in _TELLING)

    def match(self, first: Work, second: Work) -> CodeMatch:
        one, other = self._code[first], self._code[second]
        shared = _shared(one.features, other.features)
        weight, marks = self._weigh(shared)
        most, most_marks = map(min, self._totals[one], self._totals[other])
        # Two that have only the starter's code have the same code.
        share = weight / most if most else float(one.features.pieces == other.features.pieces)
        if share < _SAME_CODE:  # A course's name or a pledge is no sign by itself.
            marks = sum(self._weights[mark] for mark in shared.marks - one.heading - other.heading)
        mark_share = marks / most_marks if most_marks else 0
        return CodeMatch(min(1, share), weight, len(shared.pieces), min(1, mark_share), marks)

    def shared_marks(self, first: Work, second: Work) -> list[Mark]:
        """The personal marks that both have, the strongest evidence first."""
        marks = self._code[first].features.marks & self._code[second].features.marks
        return sorted(filter(self._weights.get, marks), key=lambda m: (-self._weights[m], m))

    def lines(self, first: Work, second: Work) -> list[tuple[Place, Place]]:
        """Return the pairs of lines that match, the strongest evidence first."""
        one, other = self._code[first], self._code[second]
        weights: dict[tuple[Place, Place], float] = defaultdict(float)
        pieces = sorted(one.features.pieces & other.features.pieces)
        for feature in (*pieces, *self.shared_marks(first, second)):
            weights[one.places[feature][0], other.places[feature][0]] += self._weights[feature]
        return sorted(weights, key=lambda places: (-round(weights[places], 6), places))

    def shared_places(self, work: Work, other: Work) -> tuple[set[Place], set[Place]]:
        """The lines of `work` that have a piece of the other's code, and those with its marks."""
        code = self._code[work]
        pieces = code.features.pieces & self._code[other].features.pieces
        return (
            {place for piece in pieces for place in code.places[piece]},
            {place for mark in self.shared_marks(work, other) for place in code.places[mark]},
        )


def _shared(first: _Features, second: _Features) -> _Features:
    return _Features(first.pieces & second.pieces, first.marks & second.marks)
