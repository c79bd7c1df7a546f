"""The board, prices and texts of the game as plain data, for everything that shows them.

A run stores it, so that old games are shown with the board and prices they were played with.
"""

from typing import Any

from engine import board, events
from engine.chips import BOX, COLORS
from engine.effect import Book, Card

RULES_VERSION = 1
"""Goes up whenever a seed and its choices would give other events than before."""

Reference = dict[str, Any]


def reference() -> Reference:
    return {
        "rules_version": RULES_VERSION,
        "rounds": board.ROUNDS,
        "colors": dict(COLORS),
        "box": {chip.code: count for chip, count in BOX.items()},
        "on_sale_from": dict(board.FIRST_ROUND_ON_SALE),
        "spaces": [[space.coins, space.points, space.ruby] for space in board.SPACES],
        "rat_tails": list(board.RAT_TAILS),
        "lap": board.LAP,
        "die": list(map(str, board.DIE)),
        "glasses": list(map(str, board.GLASSES)),
        "books": {book.id: _describe_book(book) for book in Book.by_id.values()},
        "cards": {
            card.id: {"color": card.color, "text": card.text} for card in Card.by_id.values()
        },
        "event_fields": {kind: list(fields) for kind, fields in events.FIELDS.items()},
        "event_truths": list(events.BOOLEAN_FIELDS),
    }


def _describe_book(book: Book) -> dict[str, Any]:
    codes = [chip.code for chip in BOX if chip.color == book.color]
    prices = dict(zip(codes, book.prices, strict=True))
    return {"color": book.color, "prices": prices, "text": book.text}
