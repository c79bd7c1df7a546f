"""Links, history, keys, explanations and layout, as a reader meets them."""

import re
from itertools import permutations
from random import Random

import pytest

import arena
from arena.commands.play.job import play
from arena.commands.report import report
from arena.tournament.listener import Listener
from tests.conftest import ROOT

pytestmark = pytest.mark.slow

ODD_NAME = "zoë 100%#1"

CLUMSY = """
def should_draw(view):
    if view.round == 6 and view.me.white_total >= 3:
        raise ValueError("in the pot")
    return view.me.white_total < 4
def buy(view, choices):
    if view.round == 3:
        raise KeyError("in the shop")
    return choices[-1]
"""

# Words that span two lines, and numbers of which a box or the screen shows only a part.
DAMAGED_TEXT = """() => {
    const found = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest("svg, script, option, details ul")) continue;
        for (const word of text.data.matchAll(/\\d[\\d.,]*\\d|[\\p{L}\\d]+/gu)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const [box, ...more] = [...range.getClientRects()].filter((one) => one.width > 1);
            if (more.some((one) => one.top > box.top + 2)) found.push(`broken: ${word[0]}`);
            if (!box || !/^\\d/.test(word[0])) continue;
            for (let around = text.parentElement; around; around = around.parentElement) {
                if (around.parentElement && getComputedStyle(around).overflowX === "visible")
                    continue;
                const {left, right} = around.getBoundingClientRect();
                const isOutside = box.left > right - 1 || box.right < left + 1;
                if (isOutside && around.matches(".head-to-head .scrolls")) break;
                if (box.left < left - 1 || box.right > right + 1) found.push(`cut: ${word[0]}`);
            }
        }
    }
    return found;
}"""

IS_ON_TOP = """(selector) => {
    const element = document.querySelector(selector);
    const {x, y, width, height} = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""

STEP_UNTIL = """(selector) => {
    while (!document.querySelector(`${selector}, [data-phase=end]`))
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: 1}));
}"""


@pytest.fixture(scope="module")
def field(tmp_path_factory):
    """The report of 40 bots, of which one has faults and a review."""
    folder = tmp_path_factory.mktemp("field")
    (folder / "clumsy.py").write_text(CLUMSY)
    bots = {f"student_{a}{b}": "random" for a in "abc" for b in "abcdefghijklm"}
    bots[ODD_NAME] = folder / "clumsy.py"
    arena.run(bots, games=8, seed=1, out=folder / "run", trusted=True, jobs=1)
    return report(folder / "run", None, False, [ODD_NAME], 3, Listener())


def open_odd_bot(page):
    page.locator(".standings a", has_text=ODD_NAME).click()
    page.wait_for_selector(".mistakes")


def first_game(bots, is_wanted, **options):
    games = (
        play(bots, on_fault="ignore", seed=seed, trusted=True, **options) for seed in range(200)
    )
    return next(played for played in games if is_wanted(played._game))


def test_faults_and_costly_decisions_link_to_their_moments(field, visit):
    page = visit(field)
    open_odd_bot(page)
    expected = [("3", "buying", "in the shop"), ("6", "brewing", "in the pot")]
    for line in page.locator(".moments > li").all_inner_texts():
        says, round = re.search(r"(round (\d).*)\. ", line).groups()
        expected.append((round, "buying" if "bought" in says else None, says))
    assert len(expected) > 4
    for number, (round, phase, says) in enumerate(expected):
        if number < 2:
            page.locator(".mistakes li", has_text=says).locator(".watch").click()
        else:
            page.locator(".moments .watch").nth(number - 2).click()
        page.wait_for_selector(".linked")
        assert page.get_attribute(".replay", "data-round") == round
        assert phase in (None, page.get_attribute(".replay", "data-phase"))
        assert says in " ".join(page.locator(".linked").all_inner_texts())
        assert page.inner_text(".side:has(.linked) h2") == ODD_NAME
        assert page.evaluate(IS_ON_TOP, ".linked")
        if number == 0:
            moment = page.get_attribute(".replay", "data-moment")
            page.keyboard.press("End")
            page.get_by_label(f"Fault of {ODD_NAME} in round 3").click()
            page.wait_for_url(f"**/{moment}")
        page.evaluate("history.back()")
        page.wait_for_selector(".mistakes")


def test_a_link_names_its_bot_and_one_that_leads_nowhere_says_so(field, visit):
    page = visit(field)
    open_odd_bot(page)
    assert page.evaluate("location.hash") == "#/bot/zo%C3%AB%20100%25%231"
    text = field.read_text(encoding="utf-8")
    absent = next(game for game in range(1, 81) if f'"{game}":{{"seats"' not in text)
    for address, says in (
        ("#/bot/1", "No bot named “1”"),
        (f"#/game/{absent}/5", f"arena replay RUN {absent} --html"),
        ("#/bot/5%", "No bot named “5%”"),
        ("#/game/81", "The run has no game of that number"),
    ):
        visit(field, address).get_by_text(says).wait_for()


def test_the_page_of_one_game_does_not_pass_it_off_as_another(desk, visit):
    desk.write("game.html", first_game(["house"] * 2, bool).page().encode())
    page = visit("game.html", "#/game/2")
    assert page.inner_text("h1") == "Game 2 is not in this file"
    page.get_by_text("Watch the game").click()
    page.wait_for_selector(".replay")


def test_back_during_playback_returns_to_the_same_sort_and_scroll(field, visit):
    page = visit(field)
    page.locator(".standings th button", has_text="Points").click()
    order = page.locator(".standings td.name").all_inner_texts()
    page.evaluate("document.querySelector('.game').scrollIntoView({block: 'center'})")
    scrolled = page.evaluate("scrollY")
    assert scrolled > 500
    page.locator(".game").first.click()
    page.wait_for_selector(".replay")
    address = page.evaluate("location.hash")
    for key in "+++ ":
        page.keyboard.press(key)
    page.wait_for_selector('.replay:not([data-moment="0"], [data-moment="1"], [data-moment="2"])')
    assert page.evaluate("location.hash") == address  # A change now could cancel Back.
    page.evaluate("history.back()")
    page.wait_for_selector(".standings")
    assert page.locator(".standings td.name").all_inner_texts() == order
    assert page.evaluate("scrollY") == pytest.approx(scrolled, abs=1)


def test_space_plays_and_pauses_whatever_was_clicked_last(desk, visit):
    desk.write("game.html", first_game(["house"] * 2, bool).page().encode())
    page = visit("game.html")
    state = """() => [document.querySelector(".play").title, document.querySelector(".books").open,
        document.documentElement.style.colorScheme, document.querySelector("select").value]"""
    for control in (".forward", ".rounds button", "#theme", "summary", "input", "select"):
        if control == "select":
            page.evaluate("document.querySelector('select').focus()")
        else:
            page.locator(control).first.click()
        _, *before = page.evaluate(state)
        for title in ("Pause", "Play"):
            page.keyboard.press(" ")
            assert page.evaluate(state) == [title, *before], control
    page.wait_for_url(f"**/game/1/{page.get_attribute('.replay', 'data-moment')}")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (360, 740)])
def test_the_grids_labels_stay_in_view(field, visit, width, height):
    page = visit(field)
    page.set_viewport_size({"width": width, "height": height})
    last_row = ".duels tbody tr:last-child"
    page.evaluate(f"document.querySelector('{last_row} td:last-child').scrollIntoView(false)")
    for part in (f"{last_row} th", ".duels thead th:last-child"):
        assert page.evaluate(IS_ON_TOP, part), part
    names = page.locator(".standings td.name").all_inner_texts()
    assert page.locator(".duels thead th").all_inner_texts() == names


def test_on_a_phone_no_number_is_cut_and_no_word_is_broken(field, visit):
    page = visit(field)
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate(DAMAGED_TEXT) == []
    open_odd_bot(page)
    assert page.evaluate(DAMAGED_TEXT) == []
    page.locator(".watch").first.click()
    page.wait_for_selector(".replay")
    for key in ("7", "End"):
        assert page.evaluate(DAMAGED_TEXT) == []
        page.keyboard.press(key)
    assert page.evaluate(DAMAGED_TEXT) == []


def test_a_shared_place_is_called_a_tie(desk, visit):
    still = desk.write("still.py", "def should_draw(view): return False")
    bots = dict.fromkeys("abcd", still)
    arena.run(bots, games=40, seed=1, cards=False, out="run", trusted=True, jobs=1)
    places = [{seat["bot"]: seat["place"] for seat in game["seats"]} for game in desk.games()]
    assert any(len(set(game.values())) < 4 for game in places)
    titles = visit("run/report.html").evaluate(
        "[...document.querySelectorAll('.duels td')].map((cell) => cell.title)"
    )
    for one, other in permutations(bots, 2):
        above = sum(game[one] < game[other] for game in places)
        tied = sum(game[one] == game[other] for game in places)
        assert (
            f"{one} against {other}, in 40 games: "
            f"above in {above}, tied in {tied}, below in {40 - above - tied}"
        ) in titles


def test_the_page_rounds_as_python_does(field, visit):
    rng = Random(0)
    values = [n / 16 for n in range(-40, 40)] + [rng.randrange(8000) / 200 for _ in range(300)]
    words = (ROOT / "arena/report/scripts/words.js").read_text(encoding="utf-8")
    shown = visit(field).evaluate(
        f"""(values) => {{ {words.replace("export ", "")}
            return values.map((x) => [fixed(x), fixed(x, 1), fixed(x, 2), percent(x, 1)]); }}""",
        values,
    )
    assert shown == [[f"{x:.0f}", f"{x:.1f}", f"{x:.2f}", f"{x:.1%}"] for x in values]


def test_the_replay_marks_the_leader_and_explains_a_tie_break(desk, visit):
    def is_tie_break(game):
        end = game.events[-1]
        return len(set(end["scores"])) == 1 and len(set(end["places"])) == 2

    played = first_game(["house", "house"], is_tie_break)
    desk.write("game.html", played.page().encode())
    page = visit("game.html")
    assert set(page.locator(".marker").all_inner_texts()) == {""}
    players = played._game.view(0).players
    leaders = """() => [...document.querySelectorAll(".leader")].map((tag) => !tag.hidden)"""
    assert page.evaluate(leaders) == [False, False]
    for round in range(9):
        page.evaluate(STEP_UNTIL, f'[data-round="{round + 1}"][data-phase=rubies]')
        one, other = (player.history[round].score for player in players)
        assert page.evaluate(leaders) == [one > other, other > one]
    page.keyboard.press("End")
    behind, ahead = sorted(player.history[-1].space.index for player in players)
    for state, result, spaces in (
        ("winner", "Wins", f" {ahead - behind} spaces? ahead"),
        ("placed", "Loses", f" {ahead - behind} spaces? behind"),
    ):
        assert re.search(
            f"{result} the tie-break.*{spaces}", page.inner_text(f"[data-state={state}] .why")
        )


def test_a_protected_explosion_is_explained(desk, visit):
    def protected(game):
        return next((event for event in game.events if event.get("protected")), None)

    desk.write("bold.py", "def should_draw(view): return True")
    played = first_game(["bold.py", "investor", "random"], protected, books="2")
    event = protected(played._game)
    desk.write("game.html", played.page().encode())
    page = visit("game.html")
    page.evaluate(STEP_UNTIL, ".why")
    assert page.get_attribute(".replay", "data-round") == str(event["round"])
    side = page.inner_text(f".side.seat-{event['seat']}").lower()
    assert "exploded, protected" in side
    assert "both its points and its coins" in side


@pytest.mark.parametrize("size", [(1280, 720), (1366, 650), (390, 800)])
def test_the_controls_stay_still_and_cover_no_line(desk, visit, size):
    desk.write("game.html", play(["house", "cautious", "gambler", "investor"], seed=3).page())
    page = visit("game.html")
    page.set_viewport_size({"width": size[0], "height": size[1]})
    at_the_start = page.locator(".controls").bounding_box()
    page.keyboard.press("End")
    assert page.locator(".controls").bounding_box() == at_the_start
    lines = [line.bounding_box() for line in page.locator(".luck").all()]
    assert len(lines) > 4
    assert min(box["y"] for box in lines) > at_the_start["y"] + at_the_start["height"]
    if size == (1280, 720):
        assert max(box["y"] + box["height"] for box in lines) <= 720


def test_a_played_game_has_each_print_beside_its_decision(desk, visit):
    source = """
    def should_draw(view):
        print("<b>", " ".join(view.me.pot))
        return view.me.white_total < 4
    """
    desk.write("mine.py", source)
    desk.arena("play", "mine.py", "--seed", 1, "--html", "game.html")
    page = visit("game.html")
    page.keyboard.press("5")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    (printed,) = page.locator(".printed").all()
    title, text = printed.inner_text().splitlines()
    pot = page.locator(".side.seat-0 .pot .chip").all_text_contents()
    assert text.split() == ["<b>", *pot]
    why = desk.arena("play", "mine.py", "--seed", 1, "--why", title.split()[-1]).stdout
    assert f"| {text}\n" in why
