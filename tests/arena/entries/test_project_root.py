import pytest

from arena.tournament.listener import Listener
from arena.tournament.loading import all_loaded
from arena.tournament.settings import Settings
from tests.arena.entries.samples import bot, contents, gathered, write

BY_FILE = "from pathlib import Path\n(Path(__file__).parents[1] / 'data' / 'r.json').read_text()\n"


@pytest.mark.parametrize(
    "sources",
    [
        {"bot.py": BY_FILE + bot()},
        {"bot.py": "open('data/r.json').close()\nopen('w.txt').close()\n" + bot(), "w.txt": ""},
        {"bot.py": bot(imports="odds, lib.more"), "odds.py": BY_FILE, "lib/more.py": ""},
    ],
)
def test_src_beside_data_loads(sources):
    tree = {f"src/{path}": text for path, text in sources.items()}
    write(tree | {"data/r.json": "1", "README.md": ""}, "project")
    entries, skipped = gathered("project")
    assert (entries["project"].main, skipped) == ("src/bot.py", {})
    assert len(all_loaded([entries["project"]], Settings.of(trusted=True), 1, Listener())) == 1


def test_a_word_in_the_code_is_no_path(hand_in):
    tree = {"ann/src/bot.py": "A = {'data': 1}\n" + bot(), "ann/data/r.json": "1"}
    entries, _ = hand_in(tree | {"bo/src/bot.py": BY_FILE + bot(), "bo/data/r.json": "1"})
    assert contents(entries) == {"ann": ["bot.py"], "bo": ["data/r.json", "src/bot.py"]}


def test_a_classmate_is_no_data(hand_in):
    entries, skipped = hand_in({"ann/bot.py": bot(), "bo/results.csv": ""})
    assert (entries.keys(), skipped.keys()) == ({"ann"}, {"bo"})
