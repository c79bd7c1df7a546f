"""What a person at the keyboard is told of the game: by `?`, and in the shop."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from arena.text.printable import WIDTH
from engine import Chip, Decision, View
from engine.effect import Book, Card
from engine.view import unpack_view

MEANINGS = {
    "should_draw": (
        "Each chip moves you further along the pot, to more coins and points. If your whites add "
        "up to more than the limit, the pot explodes, and you get the points or the coins, not "
        "both. Risk is the chance that the next chip does that. A code is a color and a value: W2 "
        "is a white 2, and K is black."
    ),
    "use_flask": (
        "The flask takes the last white out of your pot, which lowers your risk. It is then empty "
        "until you refill it, for two rubies."
    ),
    "buy": (
        "Buy one chip, or two of different colors. Coins that are left over are lost. The chips "
        "stay yours for the whole game, and only whites explode."
    ),
    "after_explosion": (
        "Points win the game. Chips help in every round to come, so they are worth most early."
    ),
    "spend_rubies": (
        "Two rubies refill your flask, or move your droplet, so that you start one space further "
        "in every round. Rubies that you keep can be spent later."
    ),
    "place_extra": "A chip that you place counts as if you had drawn it. The rest go back.",
    "return_white": "A white that goes back no longer counts toward an explosion, but may return.",
    "move_further": "Further along, the pot pays more. Staying may keep you on a ruby.",
    "move_droplet": (
        "In the pot, the step lets you start further in every round. Along the test tubes, it "
        "pays a reward at once."
    ),
}


def explanation(view: View, decision: Decision) -> Iterator[str]:
    if decision.kind in MEANINGS:
        yield from wrap(MEANINGS[decision.kind], WIDTH)
    if decision.source in Book.by_id:
        yield from _definition(decision.source, Book.by_id[decision.source].text)
    if view.card:
        yield from _definition("card", f"{view.card}: {Card.by_id[view.card].text}")
    if decision.kind == "should_draw":
        yield from chip_powers(view, view.me.chips)


def chip_powers(view: View, chips: Iterable[Chip]) -> Iterator[str]:
    """What each color among these chips does, under this game's books."""
    books = {book.color: book for book in unpack_view(view)[0].setup.books}
    for color, letter in sorted({(chip.color, chip.code[0]) for chip in chips}):
        if color in books:
            yield from _definition(f"{letter} {color}", books[color].text)


def _definition(name: str, text: str) -> list[str]:
    return wrap(text, WIDTH, initial_indent=f"  {name:9} ", subsequent_indent=" " * 12)
