from contextlib import closing

from arena.host.bot import BotSource
from arena.records.load_time import LoadTime
from arena.seats.loaded_bots import LoadedBots
from arena.seats.seat import Limits


def test_a_large_field_is_not_kept_loaded_but_a_slow_importer_is():
    sources = [BotSource("unused", "bot.py", LoadTime(is_slow=bot == 0)) for bot in range(300)]
    with closing(LoadedBots(sources, Limits())) as bench:
        seats = [bench.seats_for([bot])[0] for bot in range(300)]
        kept = [bot for bot in (0, 299, 260, 250, 1) if bench.seats_for([bot])[0] is seats[bot]]
    assert kept == [0, 299, 260]


def test_a_bot_in_three_seats_is_three_bots():
    with closing(LoadedBots([BotSource("unused", "bot.py")] * 2, Limits())) as bench:
        assert len(set(bench.seats_for([1, 0, 1, 1]))) == 4


def test_a_bot_that_holds_no_process_takes_no_room(tmp_path):
    (tmp_path / "bot.py").touch()
    built_in = BotSource(str(tmp_path), "bot.py", is_ours=True)
    sources = [BotSource("unused", "bot.py"), *[built_in] * 99]
    with closing(LoadedBots(sources, Limits())) as bench:
        seats = [bench.seats_for([bot])[0] for bot in range(100)]
        assert bench.seats_for([0, 1]) == seats[:2]
