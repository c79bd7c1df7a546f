"""How a pot is expected to end, from the whites alone, for a plain player who draws up to a risk.

A real bot plays otherwise. That only makes the measure of luck less sharp, and never biased.
Every worker fills these caches anew, so they hold plain tuples, which are the fastest.
"""

from functools import cache

NERVES = (0.0, 0.15, 0.25, 0.35, 0.55)
"""A player's nerve is the highest risk at which it still draws. It is taken to be one of these."""

Pot = tuple[int, int, int, int, int, bool, float]
"""The bag's W1s, W2s, W3s and colored chips; the room for whites; the flask; and a nerve."""

Outlook = tuple[float, float, float, float]
"""What is expected in the rest of a round: the share of the bag's colored chips that is drawn, the
spaces that whites move, the explosions, and the flasks that are used."""

Outcomes = tuple[Outlook, Outlook, Outlook, Outlook]
"""The outlooks after a colored chip, a W1, a W2 and a W3."""

Draw = tuple[float, Outcomes, float, tuple[tuple[int, float], ...]]

_STOPPED: Outlook = (0.0, 0.0, 0.0, 0.0)


def risk_of(pot: Pot) -> float:
    w1, w2, w3, colored, room, _, _ = pot
    if room >= 3:
        return 0.0
    unsafe = w3 if room == 2 else w2 + w3 if room == 1 else w1 + w2 + w3
    return unsafe / (w1 + w2 + w3 + colored) if unsafe else 0.0


@cache
def _outlook(pot: Pot) -> Outlook:
    w1, w2, w3, colored, room, _, nerve = pot
    if not (colored or w1 or w2 or w3) or (room < 3 and risk_of(pot) > nerve):
        return _STOPPED
    return _mean(pot, _outcomes(pot))


def _mean(pot: Pot, outcomes: Outcomes) -> Outlook:
    w1, w2, w3, colored, _, _, _ = pot
    size = w1 + w2 + w3 + colored
    a, b, c, d = outcomes
    share = (colored * a[0] + w1 * b[0] + w2 * c[0] + w3 * d[0]) / size
    # A colored chip that comes now is drawn for sure, and no longer only with the others' chance.
    return (
        share + (1 - a[0]) / size if colored else share,
        (colored * a[1] + w1 * b[1] + w2 * c[1] + w3 * d[1]) / size,
        (colored * a[2] + w1 * b[2] + w2 * c[2] + w3 * d[2]) / size,
        (colored * a[3] + w1 * b[3] + w2 * c[3] + w3 * d[3]) / size,
    )


def _outcomes(pot: Pot) -> Outcomes:
    """The outlook after each kind of chip."""
    w1, w2, w3, colored, room, flask, nerve = pot
    return (
        _outlook((w1, w2, w3, colored - 1, room, flask, nerve)) if colored else _STOPPED,
        _after_white(pot, 1) if w1 else _STOPPED,
        _after_white(pot, 2) if w2 else _STOPPED,
        _after_white(pot, 3) if w3 else _STOPPED,
    )


def _after_white(pot: Pot, value: int) -> Outlook:
    w1, w2, w3, colored, room, flask, nerve = pot
    if value > room:
        return 0.0, value, 1.0, 0.0
    if flask and _is_worth_a_flask(value, room):
        share, spaces, explosions, _ = _outlook((w1, w2, w3, colored, room, False, nerve))
        return share, spaces, explosions, 1.0
    share, spaces, explosions, flasks = _outlook(_with_white(pot, value))
    return share, spaces + value, explosions, flasks


def _is_worth_a_flask(value: int, room: int) -> bool:
    return value == 3 or (value == 2 and room - value < 3)


def _with_white(pot: Pot, value: int) -> Pot:
    w1, w2, w3, colored, room, flask, nerve = pot
    if value == 1:
        return w1 - 1, w2, w3, colored, room - 1, flask, nerve
    if value == 2:
        return w1, w2 - 1, w3, colored, room - 2, flask, nerve
    return w1, w2, w3 - 1, colored, room - 3, flask, nerve


@cache
def next_draw(pot: Pot) -> Draw:
    """Describe the next draw from a pot, in four parts:

    1. Its risk.
    2. The surprises: for each kind of chip, the outlook after it, less the mean of all four.
    3. The part of a colored chip's worth that was not expected to be drawn later anyway.
    4. The whites after which brewing would end, each with its chance.
    """
    w1, w2, w3, colored, room, flask, nerve = pot
    if room < 0:  # Past the limit and not exploded, under second-chance.
        return next_draw((w1, w2, w3, colored, 0, flask, nerve))
    outcomes, size = _outcomes(pot), w1 + w2 + w3 + colored
    share, spaces, explosions, flasks = _mean(pot, outcomes)
    a, b, c, d = [(s - share, w - spaces, e - explosions, f - flasks) for s, w, e, f in outcomes]
    endings = [
        (value, count / size)
        for value, count in ((1, w1), (2, w2), (3, w3))
        if count and room - value < 3 and _ends_brewing(pot, value)
    ]
    return risk_of(pot), (a, b, c, d), 1 - outcomes[0][0], tuple(endings)


def _ends_brewing(pot: Pot, value: int) -> bool:
    _, _, _, _, room, flask, nerve = pot
    if value > room:
        return True
    is_put_back = flask and _is_worth_a_flask(value, room)
    return not is_put_back and risk_of(_with_white(pot, value)) > nerve
