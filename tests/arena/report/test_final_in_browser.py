import json
import re
from pathlib import Path

import pytest

from tests.arena.commands.pages import class_run, command, data_of, ladder

pytestmark = pytest.mark.slow

# Presses a key until the step changes: the first press may only end an animation.
MOVE = """async (key) => {
    const step = () => document.querySelector("[data-step]").dataset.step;
    const before = location.hash;
    const was = step();
    for (let n = 0; n < 2 && location.hash === before; n++)
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    while (location.hash !== before && step() === was) await new Promise((r) => setTimeout(r, 5));
    return step() !== was;
}"""
# A step is scaled to the screen in its first frame, which is over when the second begins.
DRAWN = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return class_run(tmp_path_factory.mktemp("class"), ladder())


def write_final(run, top):
    flags = ("--games", 12, "--top", top, "--trusted", "-j", 1)
    command("final", run.folder, "-o", "final.html", *flags)
    return Path("final.html").read_text(encoding="utf-8")


def walk(page):
    """Each step's kind, and all that it shows once its animation has ended."""
    page.set_viewport_size({"width": 1280, "height": 720})
    page.emulate_media(reduced_motion="reduce")  # Confetti is slow to draw without a GPU.
    while True:
        kind = page.get_attribute("[data-step]", "data-kind")
        is_race = kind.endswith("half") or (kind == "result" and not page.query_selector(".on"))
        if is_race:
            page.keyboard.press("Enter")
        page.evaluate(DRAWN)
        if kind != "game":
            assert page.evaluate("document.scrollingElement.scrollHeight") <= 720
        yield (
            kind,
            (
                page.title(),
                page.url.partition("#")[2],
                "" if kind == "game" else page.inner_html("body > main"),
            ),
        )
        if not page.evaluate(MOVE, "Enter"):
            return


@pytest.mark.parametrize(("top", "tables", "reveals"), [(2, 1, 2), (5, 2, 4)])
def test_the_keys_lead_from_the_bracket_to_the_champion(desk, visit, run, top, tables, reveals):
    data = data_of(write_final(run, top))
    page = visit("final.html")
    kinds, named = [], []
    for kind, _ in walk(page):
        kinds.append(kind)
        if kind == "podium":
            named.append(page.locator(".rostrum .who").all_text_contents())
    series = ["bracket", "line-up", "first-half", "game"]
    earlier = [*series, "result"] * (tables - 1)
    ending = ["second-half", *["podium"] * reveals, "result", "bracket"]
    assert kinds == ["opening", *earlier, *series, *ending]
    podium = [data["finalists"][seed] for seed in data["podium"]]
    assert (named[0], named[-1]) == ([], podium)
    assert podium[0] not in named[-2]
    assert page.evaluate(MOVE, "Backspace")
    assert page.locator(".race .on .who").all_text_contents() == podium[:1]


def test_other_results_change_nothing_until_they_are_revealed(desk, visit, run):
    text = write_final(run, 5)
    packed = re.search(r'type="application/json">(.*?)</script>', text)[1]

    def first_difference(table, game):
        """Turn all results round from this game on, and name the first step that shows it."""
        data = json.loads(packed)
        data["podium"].reverse()
        for number, one in enumerate(data["tables"][table:]):
            one["order"].reverse()
            one["close"] = [not close for close in one["close"]]
            for won in one["stars"][0 if number else game :]:
                won.reverse()
        for slot in data["tables"][1]["slots"] if table == 0 else ():
            if slot["table"] == 0:
                slot["seed"] = data["tables"][0]["order"][slot["place"]]
        desk.write("other.html", text.replace(packed, json.dumps(data)).encode())
        others = enumerate(zip(seen, walk(visit("other.html")), strict=True))
        return next((step, ours[0]) for step, (ours, theirs) in others if ours != theirs)

    seen = list(walk(visit("final.html")))
    assert first_difference(0, 6) == (5, "result")
    assert first_difference(1, 9) == (12, "podium")  # The first podium, step 11, is empty.


def test_space_pauses_the_game_and_moves_on_once_it_is_over(desk, visit, run):
    write_final(run, 2)
    page = visit("final.html", "#/game/1")
    page.keyboard.press("Space")
    assert page.get_attribute(".controls .play", "title") == "Play"
    page.keyboard.press("End")
    page.keyboard.press("Space")
    page.wait_for_selector("[data-kind=second-half]")
