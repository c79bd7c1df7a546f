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
    """The kind of decision that its offers are."""

    def after_brewing(self, table: Table, player: Player) -> None:
        """Everyone has stopped. Books come before the card."""

    def __reduce__(self) -> tuple[Any, ...]:
        return the, (type(self),)


_INSTANCES: dict[type, Any] = {}


def the(effect: type) -> Any:
    """The one instance of a book or card, so that pending steps compare equal."""
    return _INSTANCES.setdefault(effect, effect())


class Book(Effect):
    """Defining a subclass with an id such as "red-2" puts it on the shelf."""

    kind = "book_action"
    color: ClassVar[str]
    prices: ClassVar[tuple[int, ...]]
    """For the color's values, lowest first."""

    shelf: ClassVar[dict[str, Book]] = {}

    def __init_subclass__(cls) -> None:
        cls.color = cls.id.partition("-")[0]
        Book.shelf[cls.id] = the(cls)

    def acts_on(self, chip: Chip) -> bool:
        """Whether the three hooks below are called for this chip."""
        return chip.color == self.color

    def diverts(self, table: Table, player: Player, chip: Chip) -> bool:
        """The chip is out of the bag. True if the book took it, so that it is not placed."""
        return False

    def extra_spaces(self, player: Player, chip: Chip) -> int:
        """Spaces that the player may add. The chip is not in the pot yet."""
        return 0

    def on_placed(self, table: Table, player: Player, chip: Chip) -> None:
        """The chip lies on its final space."""

    def on_scoring(self, table: Table, player: Player) -> None:
        """Step B."""


class Card(Effect):
    """Defining a subclass with an id puts it in the deck."""

    kind = "fortune"
    color: ClassVar[str]
    die_rolls: ClassVar[int] = 1
    spaces_per_tail: ClassVar[int] = 1

    deck: ClassVar[dict[str, Card]] = {}
    hooks: ClassVar[frozenset[str]] = frozenset()
    """What the card defines, so that the flow lines up no idle steps."""

    def __init_subclass__(cls) -> None:
        cls.hooks = cls.hooks | frozenset(vars(cls))
        if hasattr(cls, "id"):
            Card.deck[cls.id] = the(cls)

    def on_turned(self, table: Table) -> None:
        """By default, `on_turned_for` each player in turn."""
        table.each_for_card("on_turned_for")

    def on_turned_for(self, table: Table, player: Player) -> None:
        """One player's part in the card."""

    def after_rats(self, table: Table, player: Player) -> None:
        """The rat stones are placed."""

    def bonus_spaces(self, chip: Chip) -> int:
        """Spaces that the chip moves further, without asking."""
        return 0

    def frees_white(self, player: Player) -> bool:
        """A white was placed. True if it may go back without the flask."""
        return False

    def after_draw(self, table: Table, player: Player) -> None:
        """A draw, its action and the flask are settled."""

    def on_ruby_space(self, table: Table, player: Player) -> None:
        """Step C, for a scoring space that shows a ruby."""

    def before_spending(self, table: Table, player: Player) -> None:
        """Before step F."""
