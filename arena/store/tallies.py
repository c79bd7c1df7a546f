"""Each seat's game in a few figures, so that statistics need not decode the events."""

import json
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from arena.store.packing import compact_json, inflate
from engine.events import RawEvent


class Tally(NamedTuple):
    """One seat's game. The lists go by round."""

    scores: list[int]
    """The score at the round's end."""
    spaces: list[int]
    """The scoring space."""
    endings: list[int]
    """The risk in percent at which the player chose to stop, or EXPLODED, or FORCED."""
    bought: list[str]
    """The codes of the chips bought, with a space between two."""
    points: dict[str, int]
    """The points gained from each source."""
    rubies_spent: dict[str, int]
    """The rubies spent on each use."""
    flask_rounds: list[int]
    """The rounds in which the flask was used."""


EXPLODED = -1
FORCED = -2

_WINDOW = -11
_PRIMER = (
    b'"ruby-points":"points-or-white":"chip-or-tails":"glass":"B2 R1","B4 O1","G1 K1","G4 P1",'
    b'"O1 R4","Y2",""],[{"space":,"die":,"purple-1":,"coins":,"rubies":},'
    b'{"flask":,"droplet":,"points":'
)
"""The primer is part of the stored format, so it must never change."""

_UNCOUNTED = frozenset({"place", "beat", "choice", "look", "move", "lasting"})


def tally(log: Iterable[RawEvent], seats: int) -> list[Tally]:
    tallies = [Tally([], [], [], [], {}, {}, []) for _ in range(seats)]
    for event in log:
        if event[0] in _UNCOUNTED:
            continue
        match event:
            case ("points", seat, amount, source):
                points = tallies[seat].points
                points[source] = points.get(source, 0) + amount
            case ("stop", seat, reason, risk):
                tallies[seat].endings[-1] = risk if reason == "chosen" else FORCED
            case ("scoring_space", seat, space, _, _, _):
                tallies[seat].spaces.append(space)
            case ("buy", seat, chips, _):
                tallies[seat].bought[-1] = " ".join(chips)
            case ("rubies", seat, amount, source) if amount < 0:
                spent = tallies[seat].rubies_spent
                spent[source] = spent.get(source, 0) - amount
            case ("flask", seat, False, _):
                tallies[seat].flask_rounds.append(len(tallies[seat].endings))
            case ("round", _, _):
                for seat_tally in tallies:
                    seat_tally.endings.append(EXPLODED)
                    seat_tally.bought.append("")
            case ("round_end", scores):
                for seat_tally, score in zip(tallies, scores, strict=True):
                    seat_tally.scores.append(score)
    return tallies


def pack_tallies(tallies: list[Tally]) -> bytes:
    """Compress the tallies field by field, so that like values lie side by side."""
    deflater = zlib.compressobj(6, wbits=_WINDOW, memLevel=4, zdict=_PRIMER)
    text = compact_json(list(zip(*tallies, strict=True)))
    return deflater.compress(text.encode()) + deflater.flush()


def unpack_tallies(packed: bytes) -> list[Tally]:
    fields = json.loads(inflate(packed, _WINDOW, _PRIMER))
    return list(map(Tally._make, zip(*fields, strict=True)))
