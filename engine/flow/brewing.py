"""Brewing in beats: all decide in secret, then all draw."""

from engine.flow import pot
from engine.rules import MAX_PLAYERS
from engine.table import Step, Table

_DRAW: tuple[Step, ...] = tuple((pot.draw, seat, ()) for seat in range(MAX_PLAYERS))


def beat(table: Table) -> None:
    """Ask those who have a choice. The phase repeats until everyone has stopped."""
    asked = []
    brewing = False
    for player in table.order:
        if player.stopped:
            continue
        if not player.bag:
            pot.stop(table, player, "empty bag")
            continue
        brewing = True
        if player.pot:
            asked.append(player.seat)
    if brewing:
        table.phase -= 1
        if asked:
            table.asked = tuple(asked)
        else:
            _push_draws(table)


def reveal(table: Table, stopping: tuple[int, ...]) -> None:
    """Log everyone's answers to the beat, stop those in `stopping`, and let the rest draw."""
    asked, table.asked = table.asked, ()
    if stopping:
        drawing = tuple([seat for seat in asked if seat not in stopping])
        stopping = tuple([seat for seat in asked if seat in stopping])
        table.log.append(("beat", drawing, stopping))
        for seat in stopping:
            pot.stop(table, table.players[seat], "chosen")
    else:
        table.log.append(("beat", asked, ()))
    _push_draws(table)


def _push_draws(table: Table) -> None:
    card_acts = "after_draw" in table.card.hooks
    for player in reversed(table.order):
        if not player.stopped:
            if card_acts:
                table.push(table.card.after_draw, player)
            table.steps.append(_DRAW[player.seat])


def finish(table: Table) -> None:
    """Let the books, and then the card, act after brewing."""
    table.push_card_hook("after_brewing")
    for book in reversed(table.setup.finishing):
        table.push_for_all(book.after_brewing)
