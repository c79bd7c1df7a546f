"""What `arena similar` finds, and its text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import fill

from arena.copies.pairs import Pair
from arena.text.english import counted
from arena.text.printable import one_line

CAUTION = (
    "This is no verdict. Students who worked together, followed one example or asked the same "
    "assistant look alike too, and a copy can go unseen. Read the code, and ask them."
)
_MOST_DESCRIBED = 50


@dataclass(frozen=True)
class Similarities:
    pairs: list[Pair]
    """The pairs, with the likeliest copy first."""
    entries: int
    situations: int
    notes: list[str] = field(default_factory=list)
    caution: str = CAUTION


def describe(result: Similarities) -> str:
    return "\n".join(_lines(result)) + "\n"


def _lines(result: Similarities) -> Iterator[str]:
    pairs = counted(len(result.pairs), "pair") if result.pairs else "No pair"
    play = f" and by play in {result.situations:,} situations" if result.situations else ""
    yield f"{pairs} worth a look among {counted(result.entries, 'entry')}, by code{play}."
    yield fill(result.caution, 96)
    for number, pair in enumerate(result.pairs, start=1):
        play = f", play {pair.play:.0%}" if result.situations else ""
        gap = "\n" if number <= _MOST_DESCRIBED + 1 else ""
        yield f"{gap}{number}. {' and '.join(pair.bots)}: code {pair.code:.0%}{play}"
        if number <= _MOST_DESCRIBED:
            yield from _evidence(pair)
    if len(result.pairs) > _MOST_DESCRIBED:
        yield "\n--format json has the evidence for every pair."
    for note in result.notes:
        yield "\n" + fill(f"Note: {note}", 96)


def _evidence(pair: Pair) -> Iterator[str]:
    yield fill(pair.why, 96, initial_indent="   ", subsequent_indent="   ")
    for lines in pair.lines:
        places = [one_line(f"{line.bot}/{line.file}:{line.line}") for line in lines]
        for mark, place, line in zip("* ", places, lines, strict=True):
            yield f"   {mark} {place:{max(map(len, places))}}  {one_line(line.text)}"
    yield from (f"   * {answer}" for answer in pair.answers)
