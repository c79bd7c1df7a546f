import shutil
from itertools import pairwise

import pytest

import arena
from arena.commands.play.job import play
from engine.options import _TEXTS
from tests.conftest import ROOT

pytestmark = pytest.mark.slow

MARKUP = '</script><img src=x onerror="document.title=1">'

ON_SCREEN = """() => ({
    ...document.querySelector(".replay").dataset,
    sides: [...document.querySelectorAll(".side")].map((side) => ({
        score: Number(side.querySelector(".score").textContent),
        pot: [...side.querySelectorAll("[data-chip]")].map((chip) => chip.textContent),
        spaces: [...side.querySelectorAll("[data-chip]")].map((chip) => Number(chip.dataset.space)),
        space: Number(side.querySelector(".pot").getAttribute("aria-label").split(" ").at(-1)),
        exploded: side.dataset.state === "exploded",
        rubies: Number.parseInt(side.querySelector(".rubies").textContent),
        tube: side.querySelectorAll(".tubes .full").length,
        bag: [...side.querySelectorAll(".bag [data-code]")].flatMap(
            (chips) => Array(Number(chips.dataset.count)).fill(chips.dataset.code)),
    })),
})"""

WALK = f"""([key, steps]) => Array.from({{length: steps}}, () => {{
    const seen = ({ON_SCREEN})();
    document.body.dispatchEvent(new KeyboardEvent("keydown", {{key, bubbles: true}}));
    return seen;
}})"""


@pytest.mark.parametrize("books", ["1", "2", "3", "4", "random"])
def test_a_whole_game_forward_and_back_is_the_engines(desk, visit, books):
    desk.write(
        "bold.py",
        "def should_draw(view): return view.me.explosion_chance < 0.3\n"
        "def choose(view, decision): return view.rng.choice(decision.choices[1:])",
    )
    options = {"books": books, "test_tubes": True, "seed": books, "trusted": True}
    played = play(["bold.py"] * 3 + ["investor"], on_fault="ignore", **options)
    game = played._game
    desk.write("game.html", played.page().encode())
    page = visit("game.html")
    steps = int(page.get_attribute(".replay", "data-moments"))
    forward = page.evaluate(WALK, ["ArrowRight", steps])
    assert page.evaluate(WALK, ["ArrowLeft", steps]) == forward[::-1]

    ends = [moment for moment in forward if moment["phase"] == "rubies"]
    assert [moment["round"] for moment in ends] == list("123456789")
    for seat, player in enumerate(game.view(0).players):
        for past, moment in zip(player.history, ends, strict=True):
            side = moment["sides"][seat]
            assert (tuple(side["pot"]), side["score"]) == (past.pot, past.score)
            assert (side["space"], side["exploded"]) == (past.space.index, past.exploded)
            assert side["spaces"] == sorted(set(side["spaces"]))
        last = forward[-1]["sides"][seat]
        assert (last["rubies"], last["tube"]) == (player.rubies, player.tube)
        assert tuple(sorted(last["bag"] + last["pot"])) == player.bag


def test_the_controls_and_a_link_to_a_moment(desk, visit):
    desk.arena("play", "house", "gambler", "--seed", 1, "--html", "game.html")
    page = visit("game.html", "#/game/1/7")
    page.wait_for_selector('[data-moment="7"]')
    page.get_by_label("Step forward").click()
    page.wait_for_url("**/game/1/8")
    page.keyboard.press("ArrowLeft")
    page.wait_for_selector('[data-moment="7"]')
    page.keyboard.press("5")
    page.wait_for_selector('[data-round="5"]')
    page.get_by_label("Round 9").click()
    page.get_by_label("Speed").select_option("8")
    page.get_by_label("Play", exact=True).click()
    page.get_by_text("Winner").wait_for()


def test_sorting_a_bots_page_and_text_that_stays_text(desk, visit):
    rude = f"def buy(view):\n    print({MARKUP!r})\n    raise ValueError({MARKUP!r})"
    bots = {"a&amp;b $x": desk.write("rude.py", rude), "house": "house", "zed": "investor"}
    arena.run(bots, games=20, seed=1, out="run", trusted=True, jobs=1)
    page = visit("run/report.html")
    names = page.locator(".standings td.name")
    assert names.all_inner_texts() == ["zed", "house", "a&amp;b $x"]
    page.get_by_role("button", name="Bot").click()
    assert names.all_inner_texts() == ["a&amp;b $x", "house", "zed"]
    page.keyboard.press("Enter")
    assert names.all_inner_texts() == ["zed", "house", "a&amp;b $x"]

    page.set_viewport_size({"width": 360, "height": 700})
    for link, shows in (("a&amp;b $x", ".mistakes"), ("Its first fault", ".replay")):
        assert page.evaluate("document.documentElement.scrollWidth - innerWidth") <= 0
        page.get_by_role("link", name=link).first.click()
        page.wait_for_selector(shows)
        if shows == ".mistakes":
            assert page.get_by_text(MARKUP).count() == 2
    page.evaluate(
        """() => { while (!document.querySelector(".fault, [data-state=winner]"))
            document.querySelector(".forward").click(); }"""
    )
    assert MARKUP in page.inner_text(".fault")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("against", [[], ["house"]])
def test_a_large_field_is_shown_in_windows(desk, visit, against):
    bots = {f"bot {number}": "random" for number in range(50)}
    arena.run(bots, against=against, games=2, players=2, out="run", trusted=True, jobs=1)
    page = visit("run/report.html")
    assert page.locator(".grid tbody tr").count() == 40
    page.get_by_label("Rows").select_option("40")
    assert page.locator(".grid tbody tr").count() == 10
    assert page.locator(".grid thead th").count() == (1 if against else 40)


@pytest.mark.slow
def test_a_restart_gets_its_own_moment_whatever_its_option_is_called(desk, visit, monkeypatch):
    monkeypatch.setitem(_TEXTS, "restart", "start over")
    desk.write("again.py", "def fortune(view, choices): return choices[-1]")
    games = (
        play(["again.py"] * 2, on_fault="ignore", seed=seed, trusted=True) for seed in range(30)
    )
    played = next(one for one in games if "second-chance" in one._game.view(0).cards_seen)
    restart = next(event for event in played.events if event["type"] == "restart")
    desk.write("game.html", played.page().encode())
    page = visit("game.html")
    steps = int(page.get_attribute(".replay", "data-moments"))
    sizes = [
        len(moment["sides"][restart["seat"]]["pot"])
        for moment in page.evaluate(WALK, ["ArrowRight", steps])
        if int(moment["round"]) == restart["round"]
    ]
    assert (5, 0) in pairwise(sizes)  # The fifth chip is seen before the pot is emptied.


@pytest.mark.slow
def test_a_game_of_a_format_1_run_plays_to_its_end(desk, visit):
    shutil.unpack_archive(ROOT / "tests/arena/store/format_1.zip", desk.folder)
    desk.arena("report", "run")
    page = visit("run/report.html", "#/game/1")
    steps = int(page.get_attribute(".replay", "data-moments"))
    last = page.evaluate(WALK, ["ArrowRight", steps])[-1]
    scores = [seat["score"] for seat in desk.games()[0]["seats"]]
    assert [side["score"] for side in last["sides"]] == scores
    assert page.get_by_text("The end").is_visible()
