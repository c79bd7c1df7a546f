"""The page of `arena similar -o`, in a browser."""

import os

import pytest

import arena
from tests.arena.commands.pages import command

pytestmark = pytest.mark.slow

ORIGINAL = """
# my grandma says <script>alert(1)</script> never push your luck
def should_draw(view):
    if view.me.space.ruby and view.me.explosion_chance > 0.1:
        return False
    return view.me.explosion_chance < 0.25
"""


def test_the_page_shows_both_bots_with_what_they_share_and_who_came_first(desk, visit):
    copy = ORIGINAL + "def after_explosion(view):\n    return 'buy'\n"
    for who, day, source in (("ada", 2, ORIGINAL), ("bob", 1, copy)):
        desk.write(f"class/Quacks_{who}_attempt_2026-03-0{day}-14-05-09_bot.py", source)
    arena.run(["class"], games=1, trusted=True, jobs=1, out="run")
    for _ in range(2):  # It may replace itself.
        command("similar", "run", "--code-only", "-o", "copies.html")
    assert os.name == "nt" or (desk.folder / "copies.html").stat().st_mode & 0o077 == 0

    page = visit("copies.html")
    assert "Do not post it" in page.inner_text(".private")
    ada, bob = page.locator(".author").all()
    assert "handed in first" not in ada.inner_text()
    assert "handed in first" in bob.inner_text()
    assert "2026-03-01 14:05" in bob.inner_text()
    lines = copy.splitlines()
    assert bob.locator("li.personal").all_text_contents() == [lines[1]]
    assert bob.locator("li.same").all_text_contents() == [lines[3], lines[5]]


def test_the_page_does_not_replace_the_report_or_another_file(desk):
    arena.run(["house", "cautious"], games=1, trusted=True, jobs=1, out="run")
    for name in ("run/report.html", desk.write("mine.html", b"\0")):
        before = desk.files()
        command("similar", "run", "--code-only", "-o", name, status=1)
        assert desk.files() == before
