"""What `arena similar` finds, and its text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import fill

from arena.copies.groups import Group, groups_of
from arena.copies.pairs import Pair
from arena.text.english import counted, listed
from arena.text.printable import WIDTH, one_line

CAUTION = (
    "This is no verdict. Students who worked together, followed one example or asked the same "
    "assistant look alike too, and a copy can go unseen. Read the code, and ask them."
)
ABOUT_FIRST = (
    "To hand in first is not to have written it, and some sites keep only a student's last attempt."
)
_MOST_DESCRIBED = 50
_PAIRS_FOR_A_GROUP = 3


@dataclass(frozen=True)
class Similarities:
    pairs: list[Pair]
    """The pairs, with the likeliest copy first."""
    groups: list[list[str]]
    """The names that pairs join, directly or through others."""
    entries: int
    situations: int
    notes: list[str] = field(default_factory=list)
    caution: str = CAUTION


def describe(result: Similarities) -> str:
    return "\n".join(_lines(result)) + "\n"


def headline(result: Similarities) -> str:
    pairs = "No pair"
    if result.pairs:
        pairs = f"{counted(len(result.pairs), 'pair')} in {counted(len(result.groups), 'group')}"
    play = f" and by play in {result.situations:,} situations" if result.situations else ""
    return f"{pairs} worth a look among {counted(result.entries, 'entry')}, by code{play}."


def _lines(result: Similarities) -> Iterator[str]:
    yield headline(result)
    yield fill(result.caution, WIDTH)
    if any(pair.first for pair in result.pairs):
        yield ABOUT_FIRST
    groups = groups_of(result.pairs)
    for number, group in enumerate(groups, start=1):
        yield from _group(number, group)
    if len(groups) > _MOST_DESCRIBED or any(len(g.pairs) > _PAIRS_FOR_A_GROUP for g in groups):
        yield "\n--format json has the evidence for every pair."
    for note in result.notes:
        yield "\n" + fill(f"Note: {one_line(note)}", WIDTH)


def _group(number: int, group: Group) -> Iterator[str]:
    def title(pair: Pair) -> str:
        play = f", play {pair.play:.0%}" if pair.play else ""  # Plain bots give no unusual answer.
        return f"{one_line(' and '.join(pair.bots))}: code {pair.code:.0%}{play}"

    # Later groups get one line each, with no blank line between them.
    gap = "\n" if number <= _MOST_DESCRIBED + 1 else ""
    if is_one_pair := len(group.pairs) == 1:
        yield f"{gap}{number}. {title(group.pairs[0])}"
    else:
        size = f"{counted(len(group.names), 'bot')} in {counted(len(group.pairs), 'pair')}"
        names = one_line(listed(group.names))
        yield gap + fill(f"{number}. {size}: {names}", WIDTH, subsequent_indent="   ")
    pairs = group.pairs if len(group.pairs) <= _PAIRS_FOR_A_GROUP else group.links
    for pair in pairs[:_PAIRS_FOR_A_GROUP] if number <= _MOST_DESCRIBED else ():
        yield from () if is_one_pair else [f"\n   {title(pair)}"]
        yield from _evidence(pair)


def _evidence(pair: Pair) -> Iterator[str]:
    sentences = [pair.why]
    if pair.marks:
        quoted = (f'"{mark}"' for mark in pair.marks)
        sentences.append(f"Both have {listed(quoted)}.")
    if versions := [
        f"{bot}'s version {n}" for bot, n in zip(pair.bots, pair.versions, strict=True) if n
    ]:
        sentences.append(f"This is {listed(versions)}.")
    if pair.first:
        sentences.append(f"{pair.first} handed it in first.")
    yield fill(one_line(" ".join(sentences)), WIDTH, initial_indent="   ", subsequent_indent="   ")
    for lines in pair.lines:
        places = [one_line(f"{line.bot}/{line.file}:{line.line}") for line in lines]
        for mark, place, line in zip("* ", places, lines, strict=True):
            yield f"   {mark} {place:{max(map(len, places))}}  {one_line(line.text)}"
    yield from (f"   * {answer}" for answer in pair.answers)
