"""`first_methods.zip` is never made again. It holds a run of the first release, with its expert
and a withdrawn bot, and what that release gave when it extended the run to 12 games."""

import json
import shutil
from pathlib import Path

import pytest

import arena
from arena.store.reader import StoredRun
from engine.reference import RULES_VERSION
from tests.arena.store.editing import change
from tests.conftest import UNASKED


@pytest.mark.skipif(RULES_VERSION != 1, reason="it was played under version 1 of the rules")
@pytest.mark.slow
def test_a_run_of_the_first_release_keeps_its_rules_and_its_expert(desk):
    shutil.unpack_archive(Path(__file__).with_name("first_methods.zip"), desk.folder)
    store = desk.folder / "run" / "run.sqlite"
    before = store.read_bytes()
    desk.arena("verify", "run")
    desk.arena("review", "run", "house", "--games", 1)
    assert "quitter (withdrawn)" in desk.arena("standings", "run").stdout
    assert store.read_bytes() == before

    resumed = desk.arena("resume", "run", "--games", 12, "--format", "json", *UNASKED)
    now = json.loads(resumed.stdout)
    then = json.loads((desk.folder / "resumed.json").read_text(encoding="utf-8"))
    assert desk.export() == (desk.folder / "resumed.jsonl").read_text(encoding="utf-8")
    for row, old in zip(now["standings"], then["standings"], strict=True):
        assert {key: row[key] for key in old} == pytest.approx(old)
    assert {row["bot"] for row in now["standings"] if row["withdrawn"]} == {"quitter", "flaky"}
    desk.arena("verify", "run")
    with StoredRun("run") as run:
        assert run.format == 1


@pytest.mark.slow
@pytest.mark.parametrize("key", ["rating", "seeding"])
def test_a_run_under_unknown_rules_is_refused_but_still_exports(desk, key):
    arena.run(["house", "random"], games=2, out="run", trusted=True, jobs=1)
    change(f"UPDATE meta SET value = json_set(value, '$.{key}', 'new') WHERE key = 'methods'")(
        "run/run.sqlite"
    )
    for command in ("standings", "verify", "resume", "report"):
        assert "does not know" in desk.arena(command, "run", status=1).stderr
    assert len(desk.games()) == 2


@pytest.mark.slow
def test_a_run_that_time_cut_short_verifies_and_goes_on(desk):
    bots = [desk.write(f"bot{n}.py", f"def should_draw(view): return {n} < 0") for n in range(16)]
    rows = desk.run(*bots, "--against", "random", "--trusted", "--minutes", 0.001, games=1000)
    (games,) = {row["games"] for row in rows.values()}
    assert games < 1000
    more = arena.resume("run", games=games + 1, trusted=True, jobs=1)
    assert len({row.games for row in more.standings}) == 1
    desk.arena("verify", "run")
