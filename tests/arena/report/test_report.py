import csv
import json
import re

import pytest

import arena
from arena.report.redaction import without_paths
from tests.conftest import UNASKED

NOSY = """
SECRET_PLAN = "my source"
print(__file__)
def buy(view):
    open(__file__ + ".missing", SECRET_PLAN[3:3] + "r")
"""


def contents(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


@pytest.mark.slow
def test_the_figures_follow_from_the_export(desk):
    rows = desk.run("house", "gambler", "random", "--trusted", games=30)
    report = contents((desk.folder / "run/report.html").read_text(encoding="utf-8"))
    assert [bot["bot"] for bot in report["bots"]] == list(rows)
    games = [
        ({seat["bot"]: {**seat, "seat": n} for n, seat in enumerate(game["seats"])}, game)
        for game in desk.games()
    ]
    for bot in report["bots"]:
        name, profile = bot["bot"], bot["profile"]
        own = [
            e
            for seats, game in games
            for e in game["events"]
            if e.get("seat") == seats[name]["seat"]
        ]
        explosions = [
            sum(e["type"] == "explode" and e["round"] == n for e in own) / 30 for n in range(1, 10)
        ]
        assert profile["explosions"] == pytest.approx(explosions, abs=1e-3)
        assert sum(profile["points"]) == pytest.approx(rows[name]["mean_score"], abs=1e-2)
        oranges = sum("O1" in e["chips"] for e in own if e["type"] == "buy") / 30
        assert sum(profile["bought"].get("O1", [])) == pytest.approx(oranges, abs=1e-2)
        for other, ahead, tied in zip(rows, bot["ahead"], bot["tied"], strict=True):
            gaps = [seats[other]["place"] - seats[name]["place"] for seats, _ in games]
            assert other == name or (ahead, tied) == (sum(gap > 0 for gap in gaps), gaps.count(0))
        best = games[bot["replays"]["Its best game"] - 1][0][name]["score"]
        assert best == max(seats[name]["score"] for seats, _ in games)
    assert len(report["games"]) <= 3 + 2 * 3


@pytest.mark.slow
def test_it_holds_no_source_no_path_and_if_anonymous_no_name(desk):
    desk.write("class/zelda_quist.py", NOSY)
    desk.write("class/yorick_vance.py", "def buy(view:")
    desk.run(desk.folder / "class", "house", "random", *UNASKED)
    desk.arena("report", "run", "--private")
    page = (desk.folder / "run/report-private.html").read_text(encoding="utf-8")
    assert "zelda_quist.py, line 5: FileNotFoundError" in page
    for text in (page, (desk.folder / "run/report.html").read_text(encoding="utf-8")):
        assert "SECRET_PLAN" not in text
        assert desk.folder.name not in text

    pages = []
    for _ in range(2):
        desk.arena("report", "run", "--anonymous")
        pages.append((desk.folder / "run/report.html").read_text(encoding="utf-8"))
    desk.arena("resume", "run")
    assert pages[0] == pages[1] == (desk.folder / "run/report.html").read_text(encoding="utf-8")
    assert not re.search("zelda|yorick", pages[0])
    with (desk.folder / "run/report-key.csv").open() as file:
        key = {row["bot"]: row["alias"] for row in csv.DictReader(file)}
    assert key.keys() == {"zelda_quist", "yorick_vance"}
    assert {bot["bot"] for bot in contents(pages[0])["bots"]} == {
        key["zelda_quist"],
        "house",
        "random",
    }


def test_an_unstored_run_writes_no_report(desk):
    arena.run(["house", "random"], games=2, store=False)
    assert not list(desk.folder.iterdir())


def test_paths_are_cut_for_a_user_without_a_home(monkeypatch):
    """A container may run as a user id that has no account."""
    monkeypatch.delenv("HOME", raising=False)
    monkeypatch.setattr(pytest.importorskip("pwd"), "getpwuid", {}.__getitem__)
    assert without_paths("no file /srv/class/x.txt") == "no file …/x.txt"
