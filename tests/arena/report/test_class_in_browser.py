"""The report of a class of 39, as its readers meet it on a projector and on a phone."""

import re
import shutil
from functools import cache

import pytest

import arena
from arena.commands.report import report
from arena.commands.standings import render
from arena.store.reader import StoredRun
from arena.tournament.listener import Listener
from tests.arena.report.test_viewer_in_browser import DAMAGED_TEXT, IS_ON_TOP
from tests.arena.store.editing import change

pytestmark = pytest.mark.slow

PROJECTOR, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 740}
KOREAN = "김민준"
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
CUT_TABLES = """[...document.querySelectorAll(".scrolls:not(:has(.duels))")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.firstChild.className)"""
BACKGROUND = "getComputedStyle(document.body).backgroundColor"


def play_class(folder, **options):
    (folder / "quitter.py").write_text("import os\ndef should_draw(view): os._exit(1)")
    (folder / "still.py").write_text("def should_draw(view): return False")
    bots = {f"student_{a}{b}": "cautious" for a in "abcde" for b in "abcdefg"}
    bots |= {KOREAN: "investor", "Zoë Müller": "gardener"}
    bots |= {name: folder / f"{name}.py" for name in ("quitter", "still")}
    arena.run(bots, seed=1, out=folder / "run", jobs=1, on_fault="ignore", **options)
    return folder / "run"


@pytest.fixture(scope="module")
def round_robin(tmp_path_factory):
    return play_class(tmp_path_factory.mktemp("round_robin"), games=24)


@pytest.fixture(scope="module")
def against(tmp_path_factory):
    return play_class(tmp_path_factory.mktemp("against"), games=4, against=["house"])


@cache
def page_of(run, audience="everyone"):
    anonymous, private = audience == "anonymous", audience == "private"
    return report(run, run / f"{audience}.html", anonymous, [], None, Listener(), private=private)


def test_a_bots_page_shows_the_figures_of_its_sentences(round_robin, visit):
    rows = arena.standings(round_robin).standings
    still = next(row for row in rows if row.bot == "still")
    page = visit(page_of(round_robin), "#/bot/still")
    says = page.locator(".stands-out li").all_inner_texts()
    assert says[0] == (
        f"It scores fewer adjusted points than the winner: {still.adjusted_score:.1f} a game, "
        f"against {rows[0].adjusted_score:.1f}."
    )
    assert page.locator(".evidence thead th").all_inner_texts() == ["It", "Winner"]
    assert page.locator(".evidence tbody tr").count() == len(says)
    assert page.locator(".evidence tbody td").all_inner_texts()[:2] == [
        f"{row.adjusted_score:.1f} ±\xa0{row.adjusted_score_high - row.adjusted_score:.1f}"
        for row in (still, rows[0])
    ]


def test_the_grid_shows_its_games_and_a_tap_tells_the_seats(against, visit):
    with StoredRun(against) as run:
        bot = run.names.index(KOREAN)
        gaps = [
            other.place - seat.place
            for game in run.results()
            for seat in game.seats
            for other in game.seats
            if seat.bot == bot != other.bot
        ]
    above, tied = sum(gap > 0 for gap in gaps), gaps.count(0)
    page = visit(page_of(against))
    page.set_viewport_size(PHONE)
    cell = page.locator(".duels tr", has_text=KOREAN).locator("td")
    assert cell.inner_text().split("\n") == [f"{(above + tied / 2) / 12:.0%}", "4 games"]
    cell.click()
    assert page.evaluate(IS_ON_TOP, ".picked-duel")
    assert page.inner_text(".picked-duel") == (
        f"{KOREAN} against house, in 4 games: "
        f"above {above} of its 12 seats, tied with {tied}, below {12 - above - tied}"
    )


def test_a_wide_grid_shows_its_counts(round_robin, visit):
    page = visit(page_of(round_robin))
    counts = page.locator(".duels tbody tr", has_text=KOREAN).locator("small").all_inner_texts()
    with StoredRun(round_robin) as run:
        tables = [{run.names[seat.bot] for seat in game.seats} for game in run.results()]
    shared = sum(len(table - {KOREAN, "quitter"}) for table in tables if KOREAN in table)
    assert shared <= sum(map(int, counts)) <= 24 * 3  # The quitter missed some of its games.


def test_a_korean_heading_of_the_grid_reads_from_the_top_down(round_robin, visit):
    page = visit(page_of(round_robin))
    tops = page.locator(".duels thead div", has_text=KOREAN).evaluate(
        """(heading) => [0, 1, 2].map((letter) => {
            const range = new Range();
            range.setStart(heading.firstChild, letter);
            range.setEnd(heading.firstChild, letter + 1);
            return range.getBoundingClientRect().top;
        })"""
    )
    assert tops[0] < tops[1] < tops[2]


def test_a_range_is_explained_in_words_and_forfeits_alone_have_none(round_robin, visit):
    page = visit(page_of(round_robin))
    page.set_viewport_size(PHONE)
    example = r"([\d.]+) ± ([\d.]+) means: very likely from ([\d.]+) to ([\d.]+)\."
    mean, margin, low, high = map(float, re.search(example, page.inner_text("main")).groups())
    assert (low, high) == pytest.approx((mean - margin, mean + margin))
    page.get_by_text("What the columns mean").click()
    explained = page.locator(".meanings dt:visible").all_inner_texts()
    assert {"Bot", *explained} == {*page.locator(".standings th:visible").all_inner_texts()}

    quitter = page.locator(".standings tr", has_text="quitter")
    assert quitter.locator("[data-label=Adjusted]").inner_text() == "all forfeits"
    assert re.search("quitter.* all forfeits ", render(arena.standings(round_robin), "table"))
    quitter.locator("a").click()
    page.get_by_text("it forfeited every game").wait_for()
    assert "±" not in page.inner_text("main")


@pytest.mark.parametrize("audience", ["everyone", "private"])
def test_the_standings_headings_stay_in_view(round_robin, visit, audience):
    page = visit(page_of(round_robin, audience))
    page.set_viewport_size(PROJECTOR)
    page.evaluate("document.querySelector('.standings tbody tr:last-child').scrollIntoView(false)")
    assert not page.evaluate(IS_ON_TOP, ".standings tbody td")
    assert page.evaluate(IS_ON_TOP, ".standings th.name button")


def test_a_phone_finds_a_bot_and_keeps_the_search_for_the_way_back(round_robin, visit):
    page = visit(page_of(round_robin))
    page.set_viewport_size(PHONE)
    names = page.locator(".standings td.name:visible")
    for typed, found in (("<b>.*", []), ("민", [KOREAN]), ("zoe mu", ["Zoë Müller"])):
        page.get_by_label("Find a bot").fill(typed)
        assert names.all_inner_texts() == found
        assert page.get_by_text("No bot in this table").is_visible() == (not found)
    names.locator("a").click()
    page.wait_for_selector(".key-figures")
    page.go_back()
    page.get_by_role("button", name="Wins").click()
    assert names.all_inner_texts() == ["Zoë Müller"]
    page.get_by_label("Find a bot").fill("")
    assert names.count() == 39


def test_the_theme_is_kept_on_reload_and_on_another_page(against, visit):
    page = visit(page_of(against))
    light = page.evaluate(BACKGROUND)
    page.click("#theme")
    dark = page.evaluate(BACKGROUND)
    assert dark != light
    page.reload()
    assert page.evaluate(BACKGROUND) == dark
    assert visit(page_of(against, "private")).evaluate(BACKGROUND) == dark
    page.click("#theme")
    page.go_back()
    assert page.evaluate(BACKGROUND) == light


def test_the_theme_switches_where_storage_is_denied(against, visit):
    page = visit(page_of(against))
    page.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied'); }})"
    )
    page.reload()
    light = page.evaluate(BACKGROUND)
    page.click("#theme")
    assert page.evaluate(BACKGROUND) != light
    assert page.locator(".standings tbody tr").count() == 39


def test_hopeless_bots_do_not_squeeze_the_scale_of_skill(round_robin, visit):
    page = visit(page_of(round_robin))
    off_scale = page.locator(".standings tr:has(.off-scale) a").all_inner_texts()
    assert sorted(off_scale) == ["quitter (withdrawn)", "still"]


def test_a_run_that_has_just_begun_gives_no_medals_and_shows_the_games(round_robin, desk, visit):
    run = shutil.copytree(round_robin, desk.folder / "run", ignore=shutil.ignore_patterns("*.html"))
    for table in ("games", "seats", "faults"):
        change(f"DELETE FROM {table} WHERE game > 3")(run / "run.sqlite")
    page = visit(page_of(run))
    games = [int(text) for text in page.locator("[data-label=Games]").all_inner_texts()]
    assert sum(games) == 3 * 4
    assert page.locator(".skill").count() == sum(count > 0 for count in games)
    assert page.locator(".medal").count() == 0
    page.locator(".standings a").first.click()
    assert "of 39 bots so far" in page.inner_text(".key-figures")


@pytest.mark.parametrize("audience", ["everyone", "anonymous", "private"])
def test_every_kind_of_page_fits_its_screen(against, visit, audience):
    file = page_of(against, audience)
    links = visit(file).locator(".standings a").all()
    addresses = ["#/", *(links[row].get_attribute("href") for row in (0, -2, -1))]
    for address in addresses:
        page = visit(file, address)
        page.wait_for_selector(".standings" if address == "#/" else ".key-figures")
        for size in (PROJECTOR, {"width": 900, "height": 700}, PHONE):
            page.set_viewport_size(size)
            assert page.evaluate(OVERFLOW) <= 0
            assert page.evaluate(DAMAGED_TEXT) == []
            assert page.evaluate(CUT_TABLES) == [], size
