from pathlib import Path

import pytest

import arena
from tests.arena.commands.pages import STUDENTS, all_text, class_run, command, data_of, ladder
from tests.conftest import UNASKED

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return class_run(tmp_path_factory.mktemp("class"), ladder())


def final(folder, *flags, out="tables", games=4, guards=("--trusted",)):
    flags = ("--games", games, "-j", 1, "--out", out, *guards, *flags)
    said = command("final", folder, "-o", "final.html", *flags)
    return said, Path("final.html").read_text(encoding="utf-8")


def test_each_table_is_a_run_whose_winners_go_on(desk, run):
    said, page = final(run.folder, games=12)
    data = data_of(page)
    assert data["finalists"] == [row.bot for row in run.standings]
    orders = []
    for table, name in zip(data["tables"], ["semi-final-1", "final"], strict=True):
        assert "Verified" in command("verify", f"tables/{name}", "-j", 1)
        # Without ties, the stars follow from the mean place.
        places = {row.bot: row.mean_place for row in arena.standings(f"tables/{name}").standings}
        orders.append([data["finalists"][seed] for seed in table["order"]])
        assert [places[bot] for bot in orders[-1]] == sorted(places.values())
    assert set(orders[1]) == {*data["finalists"][:2], *orders[0][:2]}
    assert [data["finalists"][seed] for seed in data["podium"]] == orders[1][:3]
    assert not any(name in said for name in STUDENTS)


def test_the_seed_is_fresh_and_repeats_the_final(desk, run):
    said, page = final(run.folder, "--top", 2)
    seed = said.split("The seed was ")[1].split(".")[0]
    assert seed != str(run.seed)
    assert final(run.folder, "--top", 2, "--seed", seed, out="again")[1] == page


def test_aliases_leave_no_name_or_id(desk, run):
    text = all_text(final(run.folder, "--anonymous", "--top", 4)[1])
    assert {path.name for path in Path().iterdir()} == {"final.html", "tables"}
    key = (run.folder / "report-key.csv").read_text(encoding="utf-8-sig")
    for name, id in STUDENTS.items():
        assert name in key
        assert name not in text
        assert str(id) not in text


def test_an_anonymous_report_gives_its_aliases_and_opponents_do_not_play(desk):
    class_run(desk.folder, dict(list(ladder().items())[:2]), against=["house"])
    command("report", "run", "--anonymous")
    report = data_of(Path("run/report.html").read_text(encoding="utf-8"))
    assert data_of(final("run")[1])["finalists"] == [bot["bot"] for bot in report["bots"]]


def test_a_withdrawal_at_a_table_is_not_told(desk):
    # It plays at the run's tables of three, and dies at a table of two.
    quitter = "import os\ndef should_draw(view): return view.rules.players == 2 and os._exit(1)"
    bots = dict(list(ladder().items())[:2]) | {"Quitter_9_assignsubmission_file/bot.py": quitter}
    class_run(desk.folder, bots, trusted=False, sandbox="available", games=3)
    said, page = final("run", "--without", "김민준", games=30, guards=UNASKED)
    assert arena.standings("tables/final").standings[1].withdrawn
    assert "Quitter" not in said
    data = data_of(page)
    assert [data["finalists"][seed] for seed in data["podium"]] == ["Ada Lovelace", "Quitter"]


def test_mistakes_are_refused_before_any_game(desk, run):
    barred = [word for name in list(STUDENTS)[1:] for word in ("--without", name)]
    assert "needs 2 bots" in command("final", run.folder, "-o", "f.html", *barred, status=1)
    assert "no folder" in command("final", run.folder, "-o", "lost/f.html", status=1)
    assert "Rich Roe?" in command("final", run.folder, "-o", "f", "--without", "Rich Ro", status=2)
    assert not list(desk.folder.iterdir())


def test_the_teacher_is_warned_of_a_built_in_bot_among_the_finalists(desk):
    bots = dict(list(ladder().items())[:2])
    bots["Eve_9_assignsubmission_file/bot.py"] = "from bots.gardener import *"
    class_run(desk.folder, bots, players=2, games=2)
    said, _ = final("run", "--without", "Ada Lovelace", games=2)
    assert "notes on 1 of them" in said
    assert "Eve" not in said
    assert "notes on" not in final("run", "--without", "Eve", games=2, out="again")[0]
