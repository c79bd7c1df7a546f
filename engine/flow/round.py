"""A round's phases in the rulebook's order, and the loop that runs them."""

from engine.flow import brewing, opening, scoring
from engine.table import Table

PHASES = (
    opening.start_round,
    opening.turn_card,
    opening.place_rats,
    brewing.beat,
    brewing.finish,
    scoring.roll_bonus_die,  # A
    scoring.act_with_chips,  # B
    scoring.take_rubies,  # C
    scoring.take_points,  # D
    scoring.buy_chips,  # E
    scoring.empty_pots_and_spend_rubies,  # F
    scoring.end_round,
)


def advance(table: Table) -> None:
    """Run until somebody must choose or the game is over."""
    steps, players = table.steps, table.players
    while table.decision is None:
        if steps:
            action, seat, arguments = steps.pop()
            if arguments:
                action(table, players[seat], *arguments)
            else:
                action(table, players[seat])  # The common case, and much faster without `*`.
        elif table.asked or table.result:
            return
        else:
            table.phase += 1
            PHASES[table.phase - 1](table)
