"""Finds the pairs of bots that are worth a look, each with its evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from arena.copies.built_in_code import BuiltIns
from arena.copies.by_code import CodeComparison
from arena.copies.by_play import PlayComparison, PlayMatch
from arena.copies.fingerprints import Place, pieces_in
from arena.copies.situations import Answers, Situation
from arena.entries.entry import BUILT_IN, Entry
from arena.entries.starters import python_sources
from arena.records.role import Role

_EXAMPLES = 3
_LONGEST_LINE = 100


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
    """Examples of matching code: a line of each bot."""
    answers: list[str]
    """Examples of unusual answers that both gave."""


def is_given(entry: Entry) -> bool:
    """Whether the class was given this bot, so that it is no student's work."""
    return entry.origin == BUILT_IN or entry.role is not Role.STUDENT


class PairFinder:
    def __init__(
        self,
        bots: list[Entry],
        starters: Sequence[Entry],
        situations: list[Situation],
        answers: list[Answers],
    ) -> None:
        """`answers` has those of each of the `bots`, and then those of each of the `starters`."""
        given = python_sources(starters)
        self._bots, self._situations, self._answers = bots, situations, answers
        self._code = CodeComparison(bots, pieces_in(given))
        self._play = PlayComparison(situations, answers[: len(bots)], answers[len(bots) :])
        built_ins = BuiltIns(given)
        allowed = {name for starter in starters for name in built_ins.imported_by(starter)}
        self._imports = [set(built_ins.imported_by(bot)) - allowed for bot in bots]
        self._copies = [dict(built_ins.copied_in(bot)) for bot in bots]

    def pairs(self) -> list[Pair]:
        pairs = (
            self._pair(bot, other)
            for bot, other in combinations(range(len(self._bots)), 2)
            if not is_given(self._bots[bot])
        )
        return sorted(
            filter(None, pairs),
            key=lambda pair: (-max(pair.code, pair.play), -min(pair.code, pair.play)),
        )

    def _pair(self, bot: int, other: int) -> Pair | None:
        code, play = self._code.match(bot, other), self._play.match(bot, other)
        first, second = self._bots[bot], self._bots[other]
        built_in = second.name.partition(" ")[0] if second.origin == BUILT_IN else ""
        reasons, lines, answers = [], [], []
        if built_in in self._imports[bot]:
            reasons.append(f"{first.name} imports the built-in bot {built_in}.")
        if code.is_telling or built_in in self._copies[bot]:
            reasons.append(
                f"{code.share:.0%} of the smaller one's code is in the other, apart from names, "
                "layout, order and the starter."
            )
            lines = [
                [_line(first, here), _line(second, there)]
                for here, there in self._code.lines(bot, other)[:_EXAMPLES]
            ]
        if play.is_telling:
            reasons.append(_same_play(play))
            answers = list(self._examples(bot, other))[:_EXAMPLES]
        if not reasons:
            return None
        shares = round(code.share, 3), round(play.share, 3)
        return Pair([first.name, second.name], *shares, " ".join(reasons), lines, answers)

    def _examples(self, bot: int, other: int) -> Iterator[str]:
        """Describe a shared answer for each kind of decision that has one."""
        numbers = self._play.unexplained(bot, other)
        rarest = {self._situations[number].decision.kind: number for number in reversed(numbers)}
        for number in sorted(rarest.values(), key=numbers.index):
            view, decision = self._situations[number]
            index = self._answers[bot][number]
            assert index is not None
            choice = decision.choices[index]
            detail = f"with {len(decision.choices)} choices"
            if decision.kind in ("should_draw", "use_flask"):
                detail = f"at a {view.me.explosion_chance:.0%} chance of exploding"
            elif decision.kind == "buy":
                choice = " ".join(chip.code for chip in choice) or "nothing"
            count = sum(answers[number] == index for answers in self._answers[: len(self._bots)])
            yield (
                f"{decision.kind} in round {view.round}, {detail}: both say {choice}, "
                f"as {count - 2} of the other {len(self._bots) - 2} bots do."
            )


def _same_play(play: PlayMatch) -> str:
    return (
        f"They agree in {play.same} of the {play.unusual} situations in which either answers "
        "unlike most of the class."
    )


def _line(entry: Entry, place: Place) -> Line:
    text = b"".join(entry.files[place.file].splitlines()[place.line - 1 : place.line])
    return Line(entry.name, *place, text.decode(errors="replace").strip()[:_LONGEST_LINE])
