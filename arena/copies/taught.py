"""The bots that every class is shown, and that so are nobody's own work."""

from pathlib import Path

from arena.entries.entry import Entry
from arena.entries.starters import starter


def taught_bots() -> list[Entry]:
    """What `arena new` writes, and the bot that the tutorial ends with."""
    tutorial = Path(__file__).with_name("tutorial.py.txt").read_bytes()
    return [Entry("starter", "bot.py", {"bot.py": source}) for source in (starter(), tutorial)]
