"""A student's way from a link to a saved bot, and that the browser agrees with the commands."""

import base64
import json
import re
import zlib

import pytest

import arena
from arena.lessons.course import BOSS_SEED, lessons

pytestmark = pytest.mark.slow

TIMID = "def should_draw(view):\n    print('whites', view.me.white_total)\n    return False\n"
BOLD = "def should_draw(view):\n    return view.me.explosion_chance <= 0.25\n"
DICE = """import random
def should_draw(view):
    print('hello <b>')
    return view.me.explosion_chance <= random.random() * view.rng.random()
"""


def play_by_keyboard(page):
    """Draw up to a risk of 30%, and else take the last choice. Returns the risks shown."""
    risks = []
    while True:
        page.wait_for_selector(".question:not([inert]) h2")
        if page.locator(".question .headline").count():
            return risks
        if page.locator(".shelf").count():
            page.locator(".shelf button").first.press("Enter")
            page.keyboard.press("b")
        elif page.locator(".choices.two").count():
            risks.append(int(page.inner_text(".risk b").rstrip("%")))
            assert f"{risks[-1]}% risk" in page.inner_text(".side.seat-0 .gauge")
            page.keyboard.press("a" if risks[-1] == 0 else "d" if risks[-1] <= 30 else "s")
        else:
            page.locator(".choices button").last.press("Enter")


def test_from_a_link_to_a_saved_bot(new_student, address, desk):
    student = new_student(reduced_motion="reduce").visit(address)
    page = student.page
    page.click("text=Play a game")
    student.press("Start the game")
    assert max(play_by_keyboard(page)) > 30
    scores = page.locator(".side .score").all_inner_texts()
    game = json.loads(
        page.evaluate("Object.entries(localStorage).find(([key]) => key.endsWith(':game'))[1]")
    )
    typed = "".join(f"{index + 1}\n" for index in game["answers"])
    told = desk.arena("play", "human", "house", "--seed", game["seed"], input=typed).stdout
    assert scores == [
        re.search(rf"{name} +place \d with (\d+)", told)[1] for name in ("human", "house")
    ]

    page.click("text=Write a bot →")
    assert lessons()[0].title in page.inner_text("#pane-lesson h1")
    student.press("Compare")
    assert "You beat random!" in student.result()
    page.click("text=Next lesson")
    page.wait_for_selector(f"#pane-lesson h1:has-text('{lessons()[1].title}')")
    assert page.input_value("#tools select") == lessons()[1].boss

    student.write(TIMID)
    student.press("Compare")
    assert "gambler is better" in student.result()
    student.press("costliest decisions")
    assert "It stops too early" in page.inner_text(".advice")
    page.locator(".decision summary").first.click()
    page.wait_for_selector(".answer :text('as in the game. That loses about')")
    assert page.inner_text(".answer pre").startswith("whites ")
    assert "Your bot is ready: no fault in 60 games" in student.check(BOLD)
    page.get_by_role("tab", name="Advice").click()
    page.get_by_role("button", name="Ask again").first.click()
    page.wait_for_selector(".answer :text('unlike in the game. That is good.')")
    page.locator("text=See it in the game").first.click()
    assert "drawing was worth about" in page.inner_text(".costly.linked")

    page.click("text=← Your code")
    page.select_option("#tools select", "version_2")
    student.press("Compare")
    assert "You beat version_2!" in student.result()
    assert (student.saved(), student.saved_as) == (BOLD, "bot.py")

    page.reload()
    assert page.locator(".code-page .ladder .beaten").all_inner_texts() == ["random"]


def events_in(page):
    games = page.evaluate("import('./report/scripts/data.js').then(({data}) => data.games)")
    return json.loads(zlib.decompress(base64.b64decode([*games.values()][-1]["events"])))


def test_a_seed_gives_the_command_lines_game(student, desk):
    page = student.page
    student.write(DICE)
    page.select_option("#tools select", "expert")
    student.press("Watch")
    page.get_by_label("Seed").fill("")
    page.get_by_label("Seed").press_sequentially("7 up")
    student.press("Play this seed")
    page.wait_for_selector(".seed code:has-text('7 up')")
    assert page.inner_text(".seed code") == "arena play bot.py expert --seed '7 up'"
    assert page.inner_text(".printed pre") == "hello <b>"
    page.keyboard.press("End")
    assert "--- round 9\nhello <b>" in page.inner_text(".print-log")

    played = arena.play([desk.write("bot.py", student.saved()), "expert"], seed="7 up")
    told = ("says", "prints")
    shown = [{key: it for key, it in event.items() if key not in told} for event in events_in(page)]
    assert shown == json.loads(json.dumps(played.events))


def test_check_and_compare_have_the_commands_figures(student, desk):
    bot = desk.write("bot.py", BOLD)
    checked = arena.check(bot, trusted=True)
    said = student.check(BOLD)
    assert f"{checked.win_rate:.0%} of 60 games, with {checked.adjusted_score:.1f} points" in said
    assert "says nothing about the time limit" in said

    compared = arena.compare(bot, "house", seed=BOSS_SEED, trusted=True, jobs=1)
    student.page.select_option("#tools select", "house")
    student.press("Compare")
    lead = compared.points_difference
    figures = f"{lead.value:+.2f} points a game (from {lead.low:+.2f} to {lead.high:+.2f})"
    assert f"{figures}. Both bots played the same {compared.games} games" in student.result()


def test_an_equal_bot_does_not_beat_its_boss(student):
    student.write("def should_draw(view):\n    return view.me.explosion_chance <= 0.15\n")
    student.page.select_option("#tools select", "cautious")
    student.press("Compare")
    assert "No difference" in student.result()
    assert student.page.locator(".beaten:has-text('cautious')").count() == 0


@pytest.mark.parametrize(
    ("typed", "offered", "not_offered"),
    [
        ("view.", "opponents", "explosion_chance"),
        ("view.me.expl", "explosion_chance", "round"),
        ("view.me.pot[-1].", "color", "coins"),
        ("view.opponents[0].space.", "ruby", "rubies"),
        ("def s", "spend_rubies", "round"),
    ],
)
def test_completion(student, typed, offered, not_offered):
    student.write("\n")
    student.page.keyboard.type(typed)
    student.page.wait_for_selector(f".cm-completionLabel:has-text('{offered}')")
    assert not_offered not in student.page.locator(".cm-completionLabel").all_inner_texts()


def test_the_keyboard_reaches_check_and_leaves_the_editor(student):
    page = student.page
    student.write("def should_draw(view):\n")
    page.keyboard.press("Tab")
    page.keyboard.type("return true ")
    page.keyboard.press("ControlOrMeta+Enter")
    assert "In Python it is written True" in student.result()
    page.keyboard.press("Escape")
    page.keyboard.press("Shift+Tab")
    assert page.evaluate("document.activeElement.closest('[role=tabpanel]').id") == "pane-result"
    page.get_by_role("tab", name="Advice").press("ArrowRight")
    assert "The exact chance" in page.inner_text("#pane-reference")
    assert (
        page.locator("main :is(code, pre, .editor):not([translate=no], pre:has(code))").count() == 0
    )


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (1024, 700), (768, 950), (360, 640)])
def test_every_page_fits_the_screen(student, width, height):
    page = student.page
    page.set_viewport_size({"width": width, "height": height})
    student.write(BOLD)
    student.press("Watch")
    for link, drawn in (
        (None, ".sides"),
        ("Play", ".question"),
        ("Quacks Arena", ".hero"),
        ("Code", ".cm-content"),
    ):
        if link:
            page.get_by_role("link", name=link, exact=True).click()
        page.wait_for_selector(drawn)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    if width >= 768:
        assert page.evaluate("document.documentElement.scrollHeight") <= height
    page.set_viewport_size({"width": 1366, "height": 650})
