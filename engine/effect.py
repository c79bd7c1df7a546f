"""The hooks through which books and cards take part in a round."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar

from engine.chips import Chip

if TYPE_CHECKING:
    from engine.player import Player
    from engine.table import Table


class Effect:
    """A book or a card. It keeps no state: all that it must remember is on the table."""

    id: ClassVar[str]
    text: ClassVar[str]
    """The rule in plain words, for the docs, `arena rules` and the narration."""
    kind: ClassVar[str]
    """The kind of decision with which it offers options."""

    def after_brewing(self, table: Table, player: Player) -> None:
        """Called when everyone has stopped, for the books first and then for the card."""

    def __reduce__(self) -> tuple[Any, ...]:
        return instance_of, (type(self),)


_INSTANCES: dict[type, Any] = {}


def instance_of(effect: type) -> Any:
    """The one instance of a book or card, so that pending steps compare equal."""
    return _INSTANCES.setdefault(effect, effect())


class Book(Effect):
    """An ingredient book. Defining a subclass with an id such as "red-2" adds it to the game."""

    kind = "book_action"
    color: ClassVar[str]
    prices: ClassVar[tuple[int, ...]]
    """The prices of the color's chips, lowest value first."""

    by_id: ClassVar[dict[str, Book]] = {}

    def __init_subclass__(cls) -> None:
        cls.color = cls.id.partition("-")[0]
        Book.by_id[cls.id] = instance_of(cls)

    def acts_on(self, chip: Chip) -> bool:
        """Whether the three hooks below are called for this chip."""
        return chip.color == self.color

    def intercepts(self, table: Table, player: Player, chip: Chip) -> bool:
        """Called when the chip is drawn. Return True to keep it from being placed."""
        return False

    def extra_spaces(self, player: Player, chip: Chip) -> int:
        """How many spaces further the player may move the chip, which is not in the pot yet."""
        return 0

    def on_placed(self, table: Table, player: Player, chip: Chip) -> None:
        """Called when the chip lies on its final space."""

    def on_scoring(self, table: Table, player: Player) -> None:
        """Called in scoring step B."""

    def order_key(self, player: Player) -> object:
        """All that the book may yet read of the order and the spaces of the chips in the pot.

        Between two draws, `Solo.key` takes pots as the same if they differ in nothing else.
        """
        return None


class Card(Effect):
    """A fortune card. Defining a subclass with an id adds it to the deck."""

    kind = "fortune"
    color: ClassVar[str]
    die_rolls: ClassVar[int] = 1
    spaces_per_tail: ClassVar[int] = 1

    by_id: ClassVar[dict[str, Card]] = {}
    hooks: ClassVar[frozenset[str]] = frozenset()
    """The names that the card defines, so that no step is pushed for a hook that does nothing."""

    def __init_subclass__(cls) -> None:
        cls.hooks = cls.hooks | frozenset(vars(cls))
        if hasattr(cls, "id"):
            Card.by_id[cls.id] = instance_of(cls)

    def on_turned(self, table: Table) -> None:
        """Called when the card is turned. By default, runs `on_turned_for` for each player."""
        table.push_card_hook("on_turned_for")

    def on_turned_for(self, table: Table, player: Player) -> None:
        """Carry out the card for one player."""

    def after_rats(self, table: Table, player: Player) -> None:
        """Called when the rat stones have been placed."""

    def bonus_spaces(self, chip: Chip) -> int:
        """How many spaces further the chip moves. The player is not asked."""
        return 0

    def frees_white(self, player: Player) -> bool:
        """Called when a white is placed. Return True if it may go back without the flask."""
        return False

    def after_draw(self, table: Table, player: Player) -> None:
        """Called after each draw, once the chip has acted and the flask has been offered."""

    def on_ruby_space(self, table: Table, player: Player) -> None:
        """Called in scoring step C, if the scoring space shows a ruby."""

    def before_spending(self, table: Table, player: Player) -> None:
        """Called before scoring step F, in which rubies are spent."""
