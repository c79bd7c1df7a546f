import ast
import re
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

import arena
from arena.copies.built_in_code import BuiltIns
from arena.entries.entry import Entry
from arena.entries.starters import starter
from arena.lessons.course import BOSS_SEED, introduction, lessons
from tests.arena.lessons.tutorial import tutorial
from tests.conftest import ROOT

LESSONS = {lesson.boss: lesson for lesson in lessons()}
SOLVED = [boss for boss, lesson in LESSONS.items() if lesson.solution]
BOSS_BEFORE = {later: earlier for earlier, later in pairwise(LESSONS)}
MOST_GAMES = 300
"""A student waits for these in a browser."""
MARKDOWN = MarkdownIt("commonmark").enable("table")


def verdict(desk, source, boss):
    bot = desk.write("my_bot.py", source)
    return arena.compare(bot, boss, seed=BOSS_SEED, games=MOST_GAMES, trusted=True, jobs=1).verdict


def test_the_bosses_go_up_the_ladder():
    ladder = (ROOT / "docs" / "ladder.md").read_text(encoding="utf-8")
    from_the_top = re.findall(r"^\| \[`(\w+)`\]", ladder, re.MULTILINE)
    assert [lesson.boss for lesson in lessons()] == from_the_top[::-1]
    assert LESSONS.keys() - SOLVED == {"expert"}


@pytest.mark.slow
@pytest.mark.parametrize("boss", SOLVED)
def test_a_solution_beats_its_boss(desk, boss):
    assert verdict(desk, LESSONS[boss].solution, boss) == "better"


@pytest.mark.slow
@pytest.mark.parametrize("boss", ["house", "cautious", "gardener", "planner"])
def test_the_solution_before_does_not_beat_the_boss(desk, boss):
    assert verdict(desk, LESSONS[BOSS_BEFORE[boss]].solution, boss) != "better"


@pytest.mark.slow
def test_the_starter_wins_the_first_lesson(desk):
    assert verdict(desk, starter(), "random") == "better"


@pytest.mark.slow
def test_the_second_lessons_example_takes_too_much_risk(desk):
    (example,) = re.findall(r"```python\n(.*?)```", LESSONS["gambler"].text, re.DOTALL)
    assert verdict(desk, f"{starter().decode()}\n{example}", "gambler") != "better"


@pytest.mark.slow
@pytest.mark.parametrize("boss", SOLVED)
def test_a_solution_passes_the_check(desk, boss):
    result = arena.check(desk.write("my_bot.py", LESSONS[boss].solution), trusted=True)
    assert (result.ok, result.warnings) == (True, [])


@pytest.mark.parametrize("boss", SOLVED)
def test_a_solution_takes_nothing_from_a_built_in_bot(boss):
    entry = Entry("my_bot", "bot.py", {"bot.py": LESSONS[boss].solution.encode()})
    assert BuiltIns().imported_by(entry) == []
    assert list(BuiltIns().copied_in(entry)) == []


@pytest.mark.parametrize("boss", LESSONS)
def test_a_lesson_fits_its_pane(boss):
    lesson = LESSONS[boss]
    prose = re.sub(r"```.*?```", "", f"{lesson.text} {lesson.task}", flags=re.DOTALL)
    assert len(prose.split()) <= 135
    assert lesson.text.count("```python") <= 1
    assert 2 <= len(lesson.title.split()) <= 4
    assert 1 <= len(lesson.hints) <= 3


def test_the_texts_are_plain_markdown_whose_code_parses():
    texts = [introduction()]
    for lesson in lessons():
        texts += [lesson.text, lesson.task, *lesson.hints]
    blocks = [token for text in texts for token in MARKDOWN.parse(text)]
    tokens = blocks + [child for block in blocks for child in block.children or ()]
    unwanted = {"heading_open", "link_open", "image", "table_open", "html_block", "html_inline"}
    assert not unwanted & {token.type for token in tokens}
    for fence in (token for token in blocks if token.type == "fence"):
        assert fence.info == "python"
        ast.parse(fence.content)


def test_the_tutorial_is_made_from_the_lessons(checked_in):
    checked_in(ROOT / "docs" / "tutorial.md", tutorial())
