import pytest

import arena
from tests.arena.store.editing import change


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (
            change("UPDATE seats SET score = score + 1 WHERE game = 2 AND seat = 0"),
            "Game 2: the score of seat 0",
        ),
        (change("UPDATE seats SET place = 3 - place WHERE game = 2"), "Game 2: the place"),
        (
            change("UPDATE seats SET bot = 1 - bot WHERE game = 2"),
            "Game 2: its deal or its seating",
        ),
        (change("UPDATE seats SET luck = '[9]' WHERE game = 2"), "Game 2: its luck"),
        (change("UPDATE seats SET faults = 3 WHERE game = 2"), "its row of the standings"),
        (
            change(
                "UPDATE meta SET value = json_set(value, '$.digests[0]', '') "
                "WHERE key = 'scoreboard'"
            ),
            "Who shares a rank",
        ),
        (change("DELETE FROM games WHERE game = 2"), "Game 2 is missing"),
        (change("DELETE FROM games WHERE game = 4"), "Game 4 is missing"),
        (
            change("UPDATE games SET events = x'00' WHERE game = 3"),
            "Game 3: its log cannot be read",
        ),
        (change("UPDATE games SET events = (SELECT events FROM games WHERE game = 1)"), "Game 2: "),
        (
            change("UPDATE games SET tallies = (SELECT tallies FROM games WHERE game = 1)"),
            "its tallies",
        ),
        (change("UPDATE files SET content = x'00' WHERE bot = 0"), "house: its source"),
        (
            lambda store: (store.parent / "entries/house/house.py").write_text(""),
            "house.py was changed",
        ),
        (
            lambda store: (store.parent / "entries/house/more.py").write_text(""),
            "more.py was added",
        ),
    ],
)
@pytest.mark.slow
def test_verify_names_what_was_changed(desk, spoil, says):
    arena.run(
        ["house", "random"],
        games=4,
        out="run",
        trusted=True,
        jobs=1,
        books="random",
        test_tubes=True,
    )
    spoil(desk.folder / "run" / "run.sqlite")
    assert says in desk.arena("verify", "run", status=1).stdout
