"""The bots that every class is shown, and that are therefore nobody's own work."""

from pathlib import Path

from arena.entries.entry import Entry
from arena.entries.starters import starter
from arena.lessons.course import lessons


def taught_bots() -> list[Entry]:
    """What `arena new` writes, the lessons' solutions, and the bot of the first release's tutorial.

    Classes still have that last one, and it buys differently from every solution.
    """
    solutions = [lesson.solution.encode() for lesson in lessons() if lesson.solution]
    tutorial = Path(__file__).with_name("tutorial.py.txt").read_bytes()
    sources = [starter(), *solutions, tutorial]
    return [Entry("starter", "bot.py", {"bot.py": source}) for source in sources]
