"""What a seat sees at a decision, in words: for `why`, the pages and a person at the keyboard."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from textwrap import wrap

from arena.text.english import counted
from arena.text.printable import WIDTH
from engine import Choice, Decision, View
from engine.effect import Card

QUESTIONS = {
    "should_draw": "Draw another chip?",
    "use_flask": "Put the last white back in the bag, with the flask?",
    "buy": "What do you buy?",
    "after_explosion": "Your pot exploded. Take the points, or buy?",
    "spend_rubies": "Spend two rubies?",
    "place_extra": "Place one of the chips that you looked at?",
    "return_white": "Put the white back in the bag, for free?",
    "move_further": "Move the chip further?",
    "move_droplet": "Move the droplet in the pot, or along the test tubes?",
    "book_action": "A chip's power gives you options. Which one?",
    "fortune": "A card gives you options. Which one?",
}
_YES_NO = {
    "should_draw": ("stop", "draw"),
    "use_flask": ("keep the flask", "use the flask"),
    "return_white": ("leave it", "put it back"),
    "move_further": ("stay", "move on"),
}
_WORDS = {
    "points": "take the points",
    "buy": "buy chips",
    "keep": "keep them",
    "flask": "refill the flask",
    "droplet": "a droplet step",
    "pot": "in the pot",
    "tube": "along the test tubes",
}
_CHOICES_SHOWN = 6


@dataclass(frozen=True)
class ShownChoice:
    code: str
    """The choice as a bot's function would return it."""
    words: str
    """What it means or costs, or ""."""
    estimate: float | None
    is_played: bool


@dataclass(frozen=True)
class Scene:
    """What a seat sees at a decision. Chips are codes, and a text that does not apply is empty."""

    standing: str
    card: str
    pot: list[str]
    pays: str
    bag: list[str]
    chance: float
    risk: str
    """The chance of exploding in words."""
    kind: str
    question: str
    choices: list[ShownChoice]
    more_choices: int
    """How many choices are not shown."""


def scene_of(
    view: View, played: Choice, estimates: Sequence[float] = (), also: Iterable[Choice] = ()
) -> Scene:
    """Describe a decision, with its best few choices, the one `played`, and those of `also`."""
    decision = view.decision
    assert decision
    choices = decision.choices
    ranked = sorted(range(len(choices)), key=lambda index: -estimates[index] if estimates else 0)
    kept = {*ranked[:_CHOICES_SHOWN], *map(choices.index, (played, *also))}
    shown = [
        ShownChoice(
            as_code(choices[index]),
            _meaning(view, decision, choices[index]),
            round(estimates[index], 3) if estimates else None,
            choices[index] == played,
        )
        for index in ranked
        if index in kept
    ]
    return Scene(
        standing=_standing(view),
        card=f"{view.card}: {Card.by_id[view.card].text}" if view.card else "",
        pot=[chip.code for chip in view.me.pot],
        pays=_pays(view),
        bag=[chip.code for chip in view.me.bag],
        chance=view.me.explosion_chance,
        risk=_risk(view),
        kind=decision.kind,
        question=_question(decision),
        choices=shown,
        more_choices=len(choices) - len(shown),
    )


def scene_lines(scene: Scene) -> Iterator[str]:
    """The scene as text, up to the question."""
    yield f"In {scene.standing}"
    yield from wrap(scene.card, WIDTH, initial_indent="Card: ", subsequent_indent=" " * 6)
    yield from chip_lines(scene)
    yield f"{scene.kind}(): {scene.question}"


def chip_lines(scene: Scene) -> Iterator[str]:
    if scene.pot:
        yield f"Pot:  {' '.join(scene.pot)}  ->  {scene.pays}"
    counts = Counter(scene.bag).items()
    yield f"Bag:  {'  '.join(code if n == 1 else f'{code} x{n}' for code, n in counts) or 'empty'}"
    if scene.risk:
        yield f"Risk: [{'#' * round(10 * scene.chance):.<10}] {scene.risk}"


def _standing(view: View) -> str:
    me, others = view.me, ", ".join(str(player.score) for player in view.opponents)
    return (
        f"round {view.round}: {counted(me.score, 'point')} (others {others}), "
        f"{counted(me.rubies, 'ruby')}, flask {'full' if me.flask else 'empty'}"
    )


def _pays(view: View) -> str:
    me, space = view.me, view.me.space
    pays = f"{counted(space.coins, 'coin')}, {counted(space.points, 'point')}"
    return f"{pays}{', a ruby' * space.ruby}{' (exploded)' * me.exploded}" if me.pot else ""


def _risk(view: View) -> str:
    me = view.me
    if not me.pot or me.stopped:
        return ""
    risk = f"{me.explosion_chance:.0%}, with whites at {me.white_total} of {me.white_limit}"
    unsafe = round(me.explosion_chance * len(me.bag))
    return f"{risk}: {unsafe} of {counted(len(me.bag), 'chip')} would explode" if unsafe else risk


def _question(decision: Decision) -> str:
    question = QUESTIONS[decision.kind]
    if decision.kind == "move_further":
        return f"{question} ({counted(decision.spaces, 'space')})"
    if decision.kind in ("return_white", "book_action", "fortune"):
        return f"{question} ({decision.source})"
    return question


def _meaning(view: View, decision: Decision, choice: Choice) -> str:
    """A choice's price or its meaning in words, or "" if its code says the same."""
    if isinstance(choice, tuple) and choice:
        return counted(view.price(choice), "coin")
    words = in_words(view, decision, choice)
    return "" if words.casefold() == as_code(choice).strip('"').casefold() else words


def in_words(view: View, decision: Decision, choice: Choice) -> str:
    if isinstance(choice, bool):
        return _YES_NO[decision.kind][choice]
    if isinstance(choice, tuple):
        return f"{' '.join(choice)} ({view.price(choice)})" if choice else "nothing"
    return "none" if choice is None else _WORDS.get(str(choice), str(choice))


def as_code(choice: Choice) -> str:
    """A choice as Python, which a bot may return. An option is given as its text.

    >>> from engine.chips import B1, O1
    >>> print(*map(as_code, (True, "keep", B1, (B1,), (B1, O1))))
    True "keep" "B1" ("B1",) ("B1", "O1")
    """
    if choice is None or isinstance(choice, bool):
        return repr(choice)
    if isinstance(choice, tuple):
        return f"({', '.join(map(as_code, choice))}{',' * (len(choice) == 1)})"
    return f'"{getattr(choice, "code", choice)}"'
