"""Who a run says its entries are, in its tables and its report."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest

import arena
from arena.commands.export import export
from arena.commands.report import report
from arena.commands.review.job import review
from arena.commands.review.result import describe
from arena.commands.standings import render
from arena.ratings.standings import first_place
from arena.records.faults import Fault
from arena.records.games import Incident
from arena.report.aliases import Person, aliases_of
from arena.report.audience import Audience
from arena.report.contents import Contents
from arena.store.reader import StoredRun
from arena.tournament.field import gather
from arena.tournament.listener import Listener
from tests.arena.report.test_report import contents
from tests.arena.store.editing import change

CAREFUL = "def should_draw(view):\n    return view.me.white_total < 5\n"
CLUMSY = "def buy(view):\n    return {}['Ada']\n"


def play(bots, out="run", **options):
    return arena.run(bots, **{"games": 2, "seed": 1, "trusted": True, "jobs": 1} | options, out=out)


def page(anonymous=None, reviews=(), private=False):
    path = report(Path("run"), None, anonymous, reviews, None, Listener(), private=private)
    return contents(path.read_text(encoding="utf-8"))


def edit(run, statement):
    change(statement)(Path(run, "run.sqlite"))


def key():
    with Path("run/report-key.csv").open(encoding="utf-8-sig") as file:
        return sorted((row["bot"], row["id"]) for row in csv.DictReader(file))


@pytest.fixture
def canvas(desk):
    """A Canvas download: two of one name with the same code, one of them late, and two others."""
    desk.write("class/kimjo_LATE_70011_501_bot.py", CAREFUL)
    desk.write("class/kimjo_70022_502_bot.py", CAREFUL)
    desk.write("class/ada_70033_503_bot.py", CLUMSY)
    desk.write("class/zed_LATE_70044_504_bot.py", "def buy(view:")
    return play(["class"], against=["house"])


@pytest.mark.slow
def test_notes_and_lateness_are_in_every_format_and_in_the_next_run(canvas):
    rows = {row.id: row for row in arena.standings("run").standings}
    assert {id: row.late for id, row in rows.items()} == {
        "70011": True,
        "70022": False,
        "70033": False,
    }
    assert "has the same code as kimjo-70022" in rows["70011"].notes
    assert "Note on kimjo-70011: has the same code as kimjo-70022" in render(canvas, "table")
    assert "Left out: zed (70044, late). " in render(canvas, "table")
    sheet = {row["id"]: row for row in csv.DictReader(io.StringIO(render(canvas, "csv")))}
    assert sheet["70011"]["late"] == "1"
    assert sheet["70011"]["notes"].split(" | ") == rows["70011"].notes
    told = describe(review(Path("run"), "kimjo-70011", 1, Listener()))
    assert "handed in late" in told
    assert "has the same code as" in told

    again = {entry.hand_in.id: entry for entry in gather(["run/entries"])[0]}
    for id, row in rows.items():
        assert (again[id].name, again[id].hand_in.late) == (row.bot, row.late)
        assert set(row.notes) <= set(again[id].notes)
        assert list(again[id].files) == ["bot.py"]
        assert again[id].hand_in.site == "Canvas"
    assert arena.standings("run").skipped[0].hand_in.download_names == (
        "zed_LATE_70044_504_bot.py",
    )
    (alone,), _ = gather(["run/entries/kimjo-70011"])
    assert (alone.hand_in.id, alone.hand_in.late, list(alone.notes)) == (
        "70011",
        True,
        rows["70011"].notes,
    )


@pytest.mark.slow
def test_asking_for_one_who_was_left_out_gives_the_reason(canvas):
    for ask in (
        lambda: review(Path("run"), "zed", None, Listener()),
        lambda: list(export(Path("run"), "csv", "zed")),
        lambda: page(reviews=["zed"]),
        lambda: gather(["run/entries/zed"]),
    ):
        with pytest.raises(arena.UsageError, match=r"zed was left out .*line 1"):
            ask()


@pytest.mark.slow
def test_equal_bots_share_a_rank_and_are_measured_by_the_opponents(canvas, desk):
    ranks = {row.id: row.rank for row in canvas.standings}
    assert ranks == {"70011": 1, "70022": 1, "70033": 3}
    assert "shared" in first_place(canvas)[0]
    data, games = page(), [json.loads(line) for line in export(Path("run"), "jsonl", "ada")]
    scores = [seat["score"] for game in games for seat in game["seats"] if seat["bot"] == "house"]
    opposition = data["bots"][-1]["opposition"]
    assert sum(opposition["points"]) == pytest.approx(sum(scores) / len(scores), abs=0.01)

    def gap(seats):
        best = max(seat["score"] for seat in seats if seat["bot"] == "house")
        return abs(best - next(seat["score"] for seat in seats if seat["bot"] != "house"))

    played = [json.loads(line) for line in export(Path("run"), "jsonl")]
    gaps = {json.dumps(game["events"]): gap(game["seats"]) for game in played}
    assert len(gaps) < len(played)  # The two equal bots play the same games.
    shown = [json.dumps(played[number - 1]["events"]) for number in data["close_games"]]
    assert len(set(shown)) == 3
    assert [gaps[events] for events in shown] == sorted(gaps.values())[:3]


@pytest.mark.slow
def test_a_page_has_no_id_and_an_anonymous_one_nothing_personal(canvas):
    data = page(private=True)
    assert [(bot["bot"], bot["late"]) for bot in data["bots"][:2]] == [
        ("kimjo (1)", True),
        ("kimjo (2)", False),
    ]
    assert "has the same code as kimjo (2)" in data["bots"][0]["notes"]
    assert not any(f"700{n}{n}" in json.dumps({**data, "games": 0}) for n in range(1, 5))

    data = page(anonymous=True)
    text = json.dumps({**data, "games": 0, "reference": 0})
    assert not any(word in text for word in ("kimjo", "Ada", "zed", "bot.py", '"late": true'))
    assert data["bots"][-1]["mistakes"][0]["says"] == "It raised an exception (KeyError) in buy()."


@pytest.mark.slow
def test_a_page_for_one_reader_hides_only_the_others(canvas):
    with StoredRun("run") as run:
        audience = Audience.student(run, Person("ada", "70033"), aliases_of(run), verbatim=False)
        *others, own = Contents(run).report(audience, {})["bots"]
    assert own["bot"] == "ada"
    assert "KeyError: 'Ada'" in own["mistakes"][0]["says"]
    assert "kimjo" not in json.dumps(others)


def test_an_anonymous_report_stays_so_and_knows_who_is_built_in(desk):
    desk.write("class/cautious.py", CAREFUL)
    desk.write("class/house.py", "x = 1")
    play(["class", "house"])
    page(anonymous=True)
    assert key() == [("cautious", ""), ("house", "")]
    Path("run/report-key.csv").unlink()
    data = page(reviews=["cautious"])
    assert {bot["bot"] for bot in data["bots"]} & {"cautious", "house"} == {"house"}
    page(anonymous=False)
    assert {bot["bot"] for bot in page()["bots"]} == {"cautious", "house"}


def test_format_1_has_no_notes_and_its_older_built_in_bots_keep_their_names(desk):
    shutil.unpack_archive(Path(__file__).parents[1] / "store/format_1.zip", desk.folder)
    rows = arena.standings("run").standings
    assert all(row.late is None and row.notes == [] for row in rows)
    assert "gambler" in {bot["bot"] for bot in page(anonymous=True)["bots"]}
    assert dict(key()).keys() == {"broken", "quitter", "봇"}


def test_forfeits_come_first_and_the_rest_are_counted(desk):
    play(["house", "random"])
    faults = [Incident(Fault("error", "oops", "bot.py", n), "buy", 1, 9, 3) for n in range(1, 8)]
    faults += [Incident(Fault("time", "slow", "bot.py", n), "buy", 1, 9) for n in (20, 21)]
    for number, one in enumerate(faults):
        game = 2 if one.fault.line == 21 else 1
        values = repr((number, *one.fault[:5], one.kind, one.round, one.event, one.count, ""))
        edit(
            "run",
            f"INSERT INTO faults SELECT game, seat, {values[1:-1]} FROM seats "
            f"WHERE game = {game} AND bot = 0",
        )
    (house,) = (bot for bot in page()["bots"] if bot["bot"] == "house")
    assert house["mistakes"][0]["how_often"] == "Forfeited 2 games"
    assert house["more_mistakes"] == "And 9 more faults of 3 other kinds."


def test_a_partial_run_names_no_winner_and_puts_those_with_no_game_last(desk):
    play(["house", "random", "gambler", "cautious"], players=2)
    edit("run", "DELETE FROM games WHERE game > 1")
    results = arena.standings("run")
    assert [(row.rank, row.games) for row in results.standings] == [(1, 1), (2, 1), (3, 0), (3, 0)]
    assert first_place(results) == ["It is too early to name a winner: no game yet for 2 bots."]


@pytest.mark.slow
def test_the_games_that_a_withdrawn_bot_missed_are_no_forfeits_in_its_review(desk):
    desk.write("quitter.py", "import os\ndef should_draw(view):\n    os._exit(1)\n")
    results = play(["quitter.py", "house"], games=10, trusted=False)
    assert results.total_games == 10
    assert review(Path("run"), "quitter", None, Listener()).forfeits == 6
