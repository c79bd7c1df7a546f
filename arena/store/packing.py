"""Packs a game's events into about 2.5 KB. This module is part of the stored format.

Every distinct value becomes one character, and four lines of them are deflated together:

1. The values, as JSON.
2. The story, a value for each event: a seat's number for a plain draw, which lands as far past that
   seat's last chip as its value; the whole event, for those that repeat a lot; or else its type.
3. The chips of the plain draws, seat by seat.
4. The other events type by type, each field as a column, so that like values lie side by side.
"""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice, repeat
from typing import Any

from engine.events import Event, RawEvent, to_dicts
from engine.reference import Reference
from engine.rules import MAX_PLAYERS

_FIRST_VALUES = (*range(10), "\n", *range(10, 54))
"""The newline is here so that no value gets it as its character. Booleans come back as 1 and 0."""

_COMMON_WORDS = (
    '"take ","trade "," for ","pass","brew again","extra white","coins","chosen","space","die",'
    '"spend_rubies","after_explosion","return_white","move_further","place_extra","fortune",'
    '"bag",null,["W1","W1","W2","O1"],["B1","G1"],["O1","R1"],["K1"],'
    '["choice",0,"use_flask",false],["beat",[0,1,2,3],[]],["beat",[1,2,3,0],[]],["beat",[2,3],[1]]'
)
_WINDOW = -13
_SEATS = range(MAX_PLAYERS)


class EventPacker:
    def __init__(self, reference: Reference) -> None:
        self._fields = reference["event_fields"]
        self._boolean_fields = frozenset(reference["event_truths"])
        lists = (reference[key] for key in ("cards", "books", "die", "event_fields", "box"))
        self._primer = (compact_json([*chain(*lists)]) + _COMMON_WORDS).encode()
        self._letters: dict[object, str] = {value: chr(n) for n, value in enumerate(_FIRST_VALUES)}

    def pack(self, log: Iterable[RawEvent]) -> bytes:
        story, draws, others = _sort_out(log)
        columns = (column for kind in sorted(others) for column in _columns(others[kind]))
        letters = defaultdict(map(chr, count(len(_FIRST_VALUES))).__next__, self._letters)
        lines = [
            "".join(map(letters.__getitem__, values))
            for values in (story, chain(*draws), chain(*columns))
        ]
        deflater = zlib.compressobj(4, wbits=_WINDOW, memLevel=6, zdict=self._primer)
        blocks = [  # Each line gets a Huffman table of its own.
            deflater.compress(f"{line}\n".encode()) + deflater.flush(zlib.Z_BLOCK)
            for line in (compact_json(list(letters)[len(_FIRST_VALUES) :]), *lines)
        ]
        return b"".join(blocks) + deflater.flush()

    def unpack(self, packed: bytes) -> list[Event]:
        text = inflate(packed, _WINDOW, self._primer).decode()
        header, *lines, _ = text.split("\n")
        values = [*_FIRST_VALUES, *json.loads(header)]
        story, chips, rest = (list(map(values.__getitem__, map(ord, line))) for line in lines)
        sizes = Counter(item for item in story if type(item) is not list)
        unread_chips, unread = iter(chips), iter(rest)
        draws = [iter(list(islice(unread_chips, sizes.pop(seat, 0)))) for seat in _SEATS]
        others = {}
        for kind, size in sorted(sizes.items()):
            columns = [list(islice(unread, size)) for _ in self._fields[kind]]
            others[kind] = zip(repeat(kind, size), *columns, strict=True)
        return to_dicts(_put_together(story, draws, others), 1, self._fields, self._boolean_fields)


def inflate(packed: bytes, window: int, primer: bytes) -> bytes:
    """Decompress a raw stream. It has no checksum, but a damaged one rarely ends at its end."""
    inflater = zlib.decompressobj(window, primer)
    unpacked = inflater.decompress(packed)
    if not inflater.eof or inflater.unused_data:
        raise zlib.error("the stream does not end where it should")
    return unpacked


def compact_json(values: object) -> str:
    return json.dumps(values, separators=(",", ":"))


def _columns(events: list[RawEvent]) -> Iterable[Sequence[object]]:
    return islice(zip(*events, strict=True), 1, None)


def _sort_out(
    log: Iterable[RawEvent],
) -> tuple[list[object], list[list[str]], dict[str, list[RawEvent]]]:
    story: list[object] = []
    draws: list[list[str]] = [[] for _ in _SEATS]
    others = defaultdict(list)
    last = [0 for _ in _SEATS]
    for event in log:
        kind = event[0]
        if kind == "place":
            _, seat, chip, space, source = event
            plain = source == "bag" and space == last[seat] + chip.value
            last[seat] = space
            if plain:
                story.append(seat)
                draws[seat].append(chip)
                continue
        elif kind == "beat" or (kind == "choice" and event[3] is False):
            story.append(event)
            continue
        story.append(kind)
        others[kind].append(event)
    return story, draws, others


def _put_together(
    story: list[Any], draws: list[Iterator[str]], others: Mapping[str, Iterator[RawEvent]]
) -> Iterator[RawEvent]:
    last = [0 for _ in _SEATS]
    for item in story:
        if type(item) is int:
            chip = next(draws[item])
            event: RawEvent = ("place", item, chip, last[item] + int(chip[1]), "bag")
        else:
            event = next(others[item]) if type(item) is str else item
        if event[0] == "place":
            last[event[1]] = event[3]
        yield event
