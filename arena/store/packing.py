"""A game's events in about 2 KB.

Every distinct value becomes one character. The text is a line of JSON (the number of events, then
the values), each event's type, and then, type by type, each field as a column. Like values thus lie
side by side, which is what deflate is good at. This module is part of the stored format.
"""

import json
import zlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count, groupby, repeat
from operator import itemgetter

from engine.events import Event, RawEvent, spell_out
from engine.reference import Reference

_NUMBERS = range(54)
"""These stand for themselves. True and False come back as 1 and 0, and `spell_out` knows where."""

_COMMON_WORDS = (
    '"take ","trade "," for ","pass","brew again","extra white","coins","chosen","space","die",'
    '"spend_rubies","after_explosion","return_white","move_further","place_extra","fortune",'
    '"use_flask","bag",null,["W1","W1","W2","O1"],["B1","G1"],["O1","R1"],["K1"]'
)
_OWN_BLOCK = 200
"""A piece this long repays a Huffman table of its own."""

_type_of = itemgetter(0)


class EventPacker:
    def __init__(self, reference: Reference) -> None:
        self._fields = reference["event_fields"]
        self._truths = frozenset(reference["event_truths"])
        names = [
            name
            for key in ("cards", "books", "die", "event_fields", "box")
            for name in reference[key]
        ]
        self._primer = (json.dumps(names, separators=(",", ":")) + _COMMON_WORDS).encode()
        self._numbers: dict[object, str] = {number: chr(number) for number in _NUMBERS}

    def pack(self, log: Sequence[RawEvent]) -> bytes:
        letters = defaultdict(map(chr, count(len(_NUMBERS))).__next__, self._numbers)
        letter = letters.__getitem__
        pieces = ["".join(map(letter, map(_type_of, log)))]
        for _, events in groupby(sorted(log, key=_type_of), _type_of):
            _, *columns = zip(*events, strict=True)
            pieces += ["".join(map(letter, column)) for column in columns]
        header = [len(log), *list(letters)[len(_NUMBERS) :]]
        deflater = zlib.compressobj(4, wbits=-13, memLevel=6, zdict=self._primer)
        packed: list[bytes] = []
        short = []
        for piece in (json.dumps(header, separators=(",", ":")) + "\n", *pieces):
            if len(piece) < _OWN_BLOCK:
                short.append(piece)
                continue
            for block in ("".join(short), piece):
                packed += deflater.compress(block.encode()), deflater.flush(zlib.Z_BLOCK)
            short.clear()
        packed += deflater.compress("".join(short).encode()), deflater.flush()
        return b"".join(packed)

    def unpack(self, packed: bytes) -> list[Event]:
        text = zlib.decompressobj(-13, self._primer).decompress(packed).decode()
        header, _, letters = text.partition("\n")
        at, *values = json.loads(header)
        stream = list(map([*_NUMBERS, *values].__getitem__, map(ord, letters)))
        types = stream[:at]
        rows = {}
        for kind, number in sorted(Counter(types).items()):
            starts = range(at, at := at + number * len(self._fields[kind]), number)
            columns = [stream[start : start + number] for start in starts]
            rows[kind] = zip(repeat(kind, number), *columns, strict=True)
        return spell_out([next(rows[kind]) for kind in types], 1, self._fields, self._truths)
