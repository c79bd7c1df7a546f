import json

import pytest

import arena
from arena.commands.export import export
from arena.report.audience import Audience
from arena.report.contents import Contents
from arena.store.reader import StoredRun
from tests.arena.store.editing import change


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda store: store.write_bytes(store.read_bytes()[:-5000]), "cut short"),
        (lambda store: store.write_bytes(store.read_bytes()[:-32768]), "damaged"),
        (lambda store: store.write_bytes(b""), "cut short"),
        (lambda store: store.write_text("a shopping list"), "not a database"),
        (change("PRAGMA application_id = 7"), "not written by the arena"),
        (change("PRAGMA user_version = 4"), "Install a newer"),
        (change("DELETE FROM meta"), "damaged"),
        (change("UPDATE entries SET name = '../../x' WHERE bot = 0"), "leads out"),
    ],
)
@pytest.mark.slow
def test_a_bad_store_is_named_and_left_alone(desk, spoil, says):
    arena.run(["house", "random"], games=2, out="run", trusted=True, jobs=1)
    store = desk.folder / "run" / "run.sqlite"
    spoil(store)
    before = store.read_bytes(), sorted(store.parent.iterdir())
    for command in (arena.standings, arena.resume):
        with pytest.raises(arena.ArenaError, match=says):
            command("run")
    assert before == (store.read_bytes(), sorted(store.parent.iterdir()))


@pytest.mark.slow
def test_a_run_of_other_rules_still_shows_but_is_not_resumed(desk):
    desk.run("house", "random")
    export = desk.export()
    with StoredRun("run") as run:
        reference = {**run.reference, "rules_version": 0}
    for card in reference["cards"].values():
        card["text"] = "As it was then."
    change("UPDATE meta SET value = ? WHERE key = 'reference'", json.dumps(reference))(
        "run/run.sqlite"
    )
    assert desk.export() == export
    assert "As it was then." in desk.arena("replay", "run", 1).stdout
    assert "version 0 of the rules" in desk.arena("resume", "run", "--games", 8, status=1).stderr


@pytest.mark.slow
def test_a_zeroed_block_anywhere_is_named_or_does_no_harm(desk):
    bot = desk.write("bot.py", "def buy(view):\n    print('hm')\n    return 1 / 0")
    arena.run([bot, "random"], games=8, seed=1, out="run", trusted=True, jobs=1)
    store = desk.folder / "run" / "run.sqlite"
    whole = store.read_bytes()

    def read():
        with StoredRun("run") as run:
            return Contents(run).report(Audience.teacher(run), {}), list(export("run", "jsonl"))

    right, refusals = read(), []
    for start in range(0, len(whole), 512):
        if any(whole[start : start + 512]):
            store.write_bytes(whole[:start] + bytes(512) + whole[start + 512 :])
            try:
                assert read() == right, start
            except arena.ArenaError as error:
                refusals.append(str(error))
    assert len(refusals) > 20
    assert all("run.sqlite is damaged" in refusal for refusal in refusals)
