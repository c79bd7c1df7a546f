"""A command imports only what it uses, since people wait for every import."""

import pytest

SCRIPT = """
import sys
from arena.cli import main
main(sys.argv[1:], standalone_mode=False)
print(*sys.modules)
"""
FOR_STORED_RUNS = {"arena.report", "arena.story", "disarm"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "used", "unused"),
    [
        ("--help", "click", {"engine", "arena.commands", "tabulate"}),
        ("check mine.py --games 1", "engine", {"loky", "tqdm", "trueskill", *FOR_STORED_RUNS}),
        ("compare mine.py house --games 12 -j 1", "engine", {"loky", "tqdm", *FOR_STORED_RUNS}),
    ],
)
def test_a_command_does_not_import_what_it_has_no_use_for(desk, command, used, unused):
    desk.write("mine.py", "def should_draw(view): return view.me.white_total < 5")
    said = desk.arena(*command.split(), python=[desk.write("script.py", SCRIPT)])
    imported = set(said.stdout.splitlines()[-1].split())
    assert used in imported
    assert imported & unused == set()
