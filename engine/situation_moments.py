"""Takes a described table to a decision of seat 0, by the engine's own steps.

A moment is a point in the round. It sets the table's phase, and pushes the steps that come then.
"""

from collections.abc import Callable

from engine.chance import Chance
from engine.chips import Chips
from engine.decision import Decision
from engine.flow import brewing, opening, pot, rewards, scoring
from engine.flow.round import PHASES
from engine.player import Player
from engine.table import Table

Moment = Callable[[Table], None]


def _card_turned(table: Table) -> None:
    if table.cards_seen and table.card.color == "purple" and not _has_brewed(table):
        table.phase = PHASES.index(opening.turn_card) + 1
        table.card.on_turned(table)


def _rats_placed(table: Table) -> None:
    if not _has_brewed(table):
        table.phase = PHASES.index(opening.place_rats) + 1
        table.push_card_hook("after_rats")


def _has_brewed(table: Table) -> bool:
    return any(player.pot for player in table.players)


def _draw_ended(table: Table) -> None:
    table.phase = PHASES.index(brewing.beat)
    table.push(table.card.after_draw, table.players[0])


def _chip_placed(table: Table) -> None:
    if table.players[0].pot:
        _draw_ended(table)
        table.push(_place_again, table.players[0])


def _chip_acts(table: Table) -> None:
    if not table.players[0].exploded:
        _chip_placed(table)


def _place_again(table: Table, player: Player) -> None:
    """Lift the pot's last chip, and have the engine place it."""
    chip = player.pot[-1]
    player.pot, player.spaces = player.pot[:-1], player.spaces[:-1]
    player.position -= chip.value + table.card.bonus_spaces(chip)
    if chip.color == "white":
        player.white_total -= chip.value
    player.card_used &= player.white_total > 0
    player.doubled |= _last_chip_doubles(table)
    pot.place(table, player, chip, "bag", (player.protection, player.doubled))


def _last_chip_doubles(table: Table) -> bool:
    copy = Table(table.snapshot(), _Look(None))
    player = copy.players[0]
    for chip in player.pot[-1:]:
        for book in copy.setup.acting[chip]:
            book.on_placed(copy, player, chip)
    return player.doubled


def _after_brewing(phase: Moment) -> Moment:
    """The moment of a phase that comes when all have stopped."""

    def begin(table: Table) -> None:
        for player in table.players:
            player.stopped = True
        table.phase = PHASES.index(phase) + 1
        phase(table)

    return begin


def _droplet_step(table: Table) -> None:
    """A step from the bonus die, or from the card if the pots are still empty."""
    if _has_brewed(table):
        _after_brewing(scoring.roll_bonus_die)(table)
        table.steps.clear()  # The die has been rolled.
    else:
        table.phase = PHASES.index(opening.turn_card) + 1
    source = "die" if _has_brewed(table) or not table.cards_seen else table.card.id
    table.push(rewards.step_droplet, table.players[0], source)


_BREWING_ENDED = _after_brewing(brewing.finish)
_STEP_B = _after_brewing(scoring.act_with_chips)

_MOMENTS: dict[str, tuple[Moment, ...]] = {
    "use_flask": (_chip_acts,),
    "after_explosion": (_after_brewing(scoring.take_points),),
    "spend_rubies": (_after_brewing(scoring.empty_pots_and_spend_rubies),),
    "place_extra": (_chip_acts, _BREWING_ENDED),
    "return_white": (_chip_acts,),
    "move_further": (_chip_placed, _STEP_B),
    "move_droplet": (_droplet_step,),
    "book_action": (_BREWING_ENDED, _STEP_B),
    "fortune": (_card_turned, _rats_placed, _draw_ended, _BREWING_ENDED),
}
"""When each kind of decision can come, in the order of the round."""


class _Look(Chance):
    """A `Chance` that draws the chips of `seen`, or if that is None, the bag's first chips."""

    __slots__ = ("_seen", "count")

    def __init__(self, seen: Chips | None) -> None:
        super().__init__(0, 0)
        self._seen, self.count = seen, 0

    def draw(self, seat: int, bag: Chips) -> int:
        self.count += 1
        if self._seen is None or self.count > len(self._seen):
            return 0
        chip = self._seen[self.count - 1]
        if chip not in bag:
            raise ValueError(f"seen has more {chip.code} than the bag holds")
        return bag.index(chip)


def table_that_asks(
    described: Table, kind: str, is_wanted: Callable[[Decision], bool], seen: Chips | None
) -> Table | None:
    """A copy of the table at the first such decision of seat 0, or None if there is none.

    The steps before the one that asks count as done, since the description has their effects.
    """
    for moment in _MOMENTS[kind]:
        table = Table(described.snapshot(), _Look(None))
        moment(table)
        while table.steps:
            if table.steps[-1][1] == 0:
                trial = Table(table.snapshot(), look := _Look(seen))
                if _step_asks(trial, is_wanted):
                    if seen is not None and len(seen) != look.count:
                        raise ValueError(
                            f"the player looks at {look.count} here, and seen has {len(seen)}"
                        )
                    return trial
            table.steps.pop()
    return None


def _step_asks(table: Table, is_wanted: Callable[[Decision], bool]) -> bool:
    """Run the next step and those that it pushes. Any other decision gets the passive answer."""
    later = len(table.steps) - 1
    while table.decision or len(table.steps) > later:
        if table.decision is None:
            action, seat, arguments = table.steps.pop()
            action(table, table.players[seat], *arguments)
        elif is_wanted(table.decision):
            return True
        else:
            table.resolve(table.decision, table.decision.choices[0])
    return False
