from engine import Rules
from engine.chance import Chance
from engine.game_setup import setup_for
from engine.player import FIELDS, Player, as_tuples
from engine.table import Snapshot, Table


def test_a_snapshot_has_each_field_under_its_own_name():
    table = Table.initial(setup_for(Rules()), Chance(1, 4))
    names = [name for name in Snapshot._fields if name != "players"]
    for name in names:
        setattr(table, name, (name,))
    assert [getattr(table.snapshot(), name) for name in names] == [(name,) for name in names]


def test_a_players_tuple_is_in_the_order_of_its_fields():
    assert as_tuples([Player(**{name: name for name in FIELDS})]) == (FIELDS,)
