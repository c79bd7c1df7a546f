from pathlib import Path

import pytest

from arena.entries.naming import LONGEST_NAME
from tests.arena.commands.pages import STUDENTS, class_run, command, data_of, ladder
from tests.arena.report.final_show import (
    GAMES,
    PHONE,
    PROJECTOR,
    games_by_seats,
    kind_of,
    made_up_final,
    step_of,
    wait_for_step,
    walk,
)

pytestmark = pytest.mark.slow

# On a picture 2 m wide, a capital of 24px is 26 mm high. By the sign writer's rule of an inch
# for ten feet that is easy at 3 m, and normal eyes make it out at 18 m.
SMALLEST = [(PROJECTOR, 24), (PHONE, 15)]

LONG_NAMES = [
    "Maria del Carmen Fernández de la Torre y Gutiérrez-Villanueva",
    "김민준, 남궁민수, 황보라온, 제갈공명, 선우은숙",
    "my_very_best_bot_final_version_2_really_final_do_not_change_it",
    "Hubert Wolfeschlegelsteinhausenbergerdorff",
    "<b>Zoe</b> O'Quinn",
    "김민준",
    "unbroken" * 8,
    "Al",
]

WIDEST_NAMES = [f"{n}{'황보라온 제갈공명선우' * 6}" for n in range(8)]

# Says which visible text is too small, cut off, or on top of other text.
HARD_TO_READ = """(smallest) => {
    const faults = [];
    const lines = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode.data.trim();
        const element = texts.currentNode.parentElement;
        if (!text || !element.checkVisibility({opacityProperty: true})) continue;
        const size = parseFloat(getComputedStyle(element).fontSize) * (element.getCTM?.().a ?? 1);
        if (size < smallest - 0.01) faults.push(`${size}px: ${text}`);
        const range = document.createRange();
        range.selectNode(texts.currentNode);
        for (const {left, right, top, bottom} of range.getClientRects()) {
            // A line's box is higher than its letters.
            const middle = (top + bottom) / 2;
            const line = {text, left, right, top: middle - size / 3, bottom: middle + size / 3};
            for (let box = element; box; box = box.parentElement) {
                const isFrame = box.matches("body, .side, .card, .fitted");
                if (!isFrame && getComputedStyle(box).overflow === "visible") continue;
                const edge = box.getBoundingClientRect();
                if (left < edge.left - 1 || right > edge.right + 1 || line.top < edge.top
                    || line.bottom > edge.bottom) faults.push(`cut: ${text}`);
            }
            for (const other of lines) {
                if (left < other.right - 1 && other.left < right - 1 && line.top < other.bottom
                    && other.top < line.bottom) faults.push(`${text} covers ${other.text}`);
            }
            lines.push(line);
        }
    }
    const {scrollWidth, scrollHeight} = document.scrollingElement;
    const mayScroll = innerWidth < innerHeight && document.querySelector(".replay");
    if (scrollWidth > innerWidth || (scrollHeight > innerHeight && !mayScroll))
        faults.push("the page scrolls");
    return faults;
}"""

# Each name on the screen, with the color and the shape of the marker beside it.
LOOKS = """() => [...document.querySelectorAll(".who")].map((name) => {
    const style = getComputedStyle(name.closest("li, p, header").querySelector(".marker"));
    return [name.textContent, `${style.backgroundColor} ${style.clipPath}`];
})"""


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    return games_by_seats(tmp_path_factory.mktemp("games"))


@pytest.fixture
def show(desk, visit, games):
    """Open a made-up final of this many bots."""

    def open_show(bots, seats=4, address="", upsets_from=None, names=LONG_NAMES):
        numbered = [f"{n // 8 or ''}{names[n % 8]}"[:LONGEST_NAME] for n in range(bots)]
        file = f"final-{upsets_from}.html"
        desk.write(file, made_up_final(numbered, seats, games, upsets_from))
        return visit(file, address)

    return open_show


def moment_of(page):
    return int(page.get_attribute(".replay", "data-moment"))


def games_on_show(page):
    return int(page.inner_text(".counter b"))


@pytest.mark.parametrize(
    ("flags", "tables", "reveals"), [(("--top", 2), 1, 2), (("--anonymous",), 2, 4)]
)
def test_enter_leads_from_the_finalists_to_the_champion(desk, visit, flags, tables, reveals):
    run = class_run(desk.folder, ladder())
    command("final", run.folder, "-o", "final.html", "--games", 12, "--trusted", "-j", 1, *flags)
    data = data_of(Path("final.html").read_text(encoding="utf-8"))
    page = visit("final.html")
    kinds, named, looks = [], {"podium": [], "race": []}, set()
    for kind in walk(page):
        kinds.append(kind)
        looks |= set(map(tuple, page.evaluate(LOOKS)))
        if kind in named:
            named[kind].append(page.locator(".rostrum .who, .race .on .who").all_text_contents())
    table = ["bracket", "line-up", "game-start", "game"]
    earlier = [*table, "race"] * (tables - 1)
    assert kinds == ["opening", *earlier, *table, *["podium"] * reveals, "race", "bracket"]
    podium = [data["finalists"][seed] for seed in data["podium"]]
    assert (named["podium"][0], named["podium"][-1]) == ([], podium)
    assert podium[0] not in named["podium"][-2]
    assert named["race"][-1] == podium[:1]
    assert sorted(name for name, _ in looks) == sorted(data["finalists"])
    assert set(STUDENTS).isdisjoint(data["finalists"]) == ("--anonymous" in flags)


@pytest.mark.parametrize(("screen", "smallest"), SMALLEST, ids=["projector", "phone"])
@pytest.mark.parametrize(
    ("bots", "seats", "names"),
    [(2, 4, LONG_NAMES), (4, 2, LONG_NAMES), (16, 4, LONG_NAMES), (8, 4, WIDEST_NAMES)],
)
def test_every_screen_can_be_read(show, bots, seats, names, screen, smallest):
    page = show(bots, seats, names=names)
    for kind in walk(page, screen):
        assert page.evaluate(HARD_TO_READ, smallest) == [], (step_of(page), kind)


@pytest.mark.parametrize(("screen", "smallest"), SMALLEST, ids=["projector", "phone"])
@pytest.mark.parametrize(("seats", "tables"), [(4, 255), (2, 500)])
def test_the_largest_bracket_can_be_read(show, seats, tables, screen, smallest):
    # Tables for four: 128 + 64 + ... + 1. For two: one for each of 499 losers, and third place.
    page = show(500, seats)
    page.set_viewport_size(screen)
    page.emulate_media(reduced_motion="reduce")
    openings = -(-500 // 8)
    for played in (0, tables // 2, tables - 1):
        page.evaluate(f"location.hash = '#/step/{openings + 4 * played}'")
        wait_for_step(page, openings + 4 * played)
        assert page.evaluate(HARD_TO_READ, smallest) == []
        assert page.inner_text(".counter").endswith(f" of {tables}")
        assert page.locator(".table.next").count() == 1


def test_every_moment_of_a_game_can_be_read(show):
    page = show(4, address="#/game/1", names=WIDEST_NAMES)
    page.set_viewport_size(PROJECTOR)
    page.emulate_media(reduced_motion="reduce")
    page.keyboard.press("Home")
    at_every_moment = f"""(moments) => Array.from({{length: moments}}, () => {{
        const faults = ({HARD_TO_READ})(24);
        document.querySelector(".controls .forward").click();
        return faults;
    }}).flat()"""
    moments = int(page.get_attribute(".replay", "data-moments"))
    assert page.evaluate(at_every_moment, moments) == []
    assert moment_of(page) == moments - 1


def test_names_that_pop_in_fit_once_they_are_there(show):
    page = show(8)
    page.set_viewport_size(PHONE)
    page.reload()
    wait_for_step(page, 0)
    page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    assert page.evaluate(HARD_TO_READ, 15) == []


def test_a_light_theme_changes_nothing(show):
    page = show(4, address="#/game/1/30")
    pictures = set()
    for theme in ("light", "dark"):
        page.evaluate("(theme) => { document.documentElement.style.colorScheme = theme; }", theme)
        pictures.add(page.screenshot(animations="disabled"))
    assert len(pictures) == 1


def test_each_bot_keeps_a_look_of_its_own(show):
    page = show(9)
    looks = {tuple(look) for _ in walk(page) for look in page.evaluate(LOOKS)}
    assert len(looks) == len(dict(looks)) == len(set(dict(looks).values())) == 9


def test_a_first_table_and_a_table_of_favorites_have_four_colors(show):
    page = show(16)
    for table in range(7):
        line_up = 2 + 4 * table + 1  # The finalists fill two screens.
        page.evaluate(f"location.hash = '#/step/{line_up}'")
        wait_for_step(page, line_up)
        assert len({look.partition(")")[0] for _, look in page.evaluate(LOOKS)}) == 4, table


@pytest.mark.parametrize(("table", "screen"), [(0, (4, "race")), (1, (9, "podium"))])
def test_a_result_changes_nothing_before_it_is_revealed(show, table, screen):
    # After the opening, the semi-final has steps 1 to 4. The podium of step 8 is still empty.
    def screens(page):
        for kind in walk(page):
            address = page.evaluate("location.hash").split("/")[:3]  # Without a game's moment.
            yield (step_of(page), kind), page.title(), address, page.inner_html("body > main")

    usual = list(screens(show(5)))
    pairs = zip(usual, screens(show(5, upsets_from=table)), strict=True)
    assert next(ours[0] for ours, theirs in pairs if ours != theirs) == screen


def test_a_game_shows_nothing_that_is_drawn_from_its_end(show):
    page = show(4, address="#/game/1")
    page.keyboard.press("Home")
    ending = page.locator(".track, .marks, .tie, .luck, .stamp:not(:empty)")
    assert ending.count() >= 2
    assert ending.filter(visible=True).count() == 0


def test_space_pauses_the_game_and_moves_on_once_it_is_over(show):
    page = show(2, address="#/game/1")
    page.keyboard.press("Space")
    assert page.get_attribute(".controls .play", "title") == "Play"
    page.keyboard.press("End")
    page.keyboard.press("Space")
    wait_for_step(page, 4)
    assert kind_of(page) == "podium"


def go_on_to(page, number):
    for _ in walk(page):
        if step_of(page) == number:
            return


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_the_back_button_goes_back_when_a_key_presses_it(show, key):
    page = show(5, address="#/step/2")
    page.get_by_role("button", name="Back").press(key)
    page.wait_for_selector('[data-step]:not([data-step="2"])')
    assert step_of(page) == 1


def test_the_browser_goes_back_from_where_the_show_went_back_to(show):
    page = show(5)
    go_on_to(page, 6)
    page.keyboard.press("Backspace")
    wait_for_step(page, 5)
    page.go_back()
    page.wait_for_selector('[data-step]:not([data-step="5"])')
    assert (step_of(page), games_on_show(page)) == (4, GAMES)


def test_the_show_goes_back_past_the_step_that_it_was_opened_at(show):
    page = show(5, address="#/step/5")
    page.keyboard.press("Backspace")
    wait_for_step(page, 4)
    assert games_on_show(page) == GAMES
    page.keyboard.press("Backspace")
    wait_for_step(page, 3)
    assert page.get_attribute(".replay", "data-phase") == "end"


def test_a_reload_keeps_the_place_in_a_game(show):
    page = show(5, address="#/game/1")
    page.keyboard.press("5")
    page.reload()
    wait_for_step(page, 3)
    assert int(page.get_attribute(".replay", "data-round")) >= 5
    assert page.get_attribute(".controls .play", "title") == "Play"


def test_a_reload_keeps_the_place_in_a_race(show):
    page = show(5, address="#/step/4")
    page.wait_for_selector(r".counter b:text-matches('^\\d{3}$')")
    page.reload()
    wait_for_step(page, 4)
    assert 100 <= games_on_show(page) < GAMES
    page.keyboard.press("Enter")
    page.reload()
    wait_for_step(page, 4)
    assert games_on_show(page) == GAMES
