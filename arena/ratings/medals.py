"""Who stands on the podium of a report, a league's site or its server."""

from collections.abc import Sequence

from arena.ratings.standings import Standing

_MOST_MEDALS = 6


def medalists(rows: Sequence[Standing], partial: bool = False) -> list[Standing]:
    """The bots of the first three ranks.

    A medal needs a game and a rival. All who share a rank get its medal, or none if they are many.
    """
    played = [row for row in rows if row.games]
    is_too_early = partial and any(not (row.games or row.withdrawn) for row in rows)
    if len(played) < 2 or is_too_early:
        return []
    for rank in (3, 2, 1):
        best = [row for row in played if row.rank <= rank and not row.withdrawn]
        if len(best) <= _MOST_MEDALS:
            return best
    return []
