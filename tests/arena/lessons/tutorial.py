"""Makes docs/tutorial.md: the lessons, with what only a reader at a terminal needs."""

from pathlib import Path

from arena.lessons.course import BOSS_SEED, Lesson, introduction, lessons
from arena.text.toml_reading import toml_table

PARTS = toml_table(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def tutorial() -> str:
    sections = [section(number, lesson) for number, lesson in enumerate(lessons(), 1)]
    opening = PARTS["opening"].format(introduction=introduction())
    return paragraphs(opening, *sections, PARTS["closing"]) + "\n"


def section(number: int, lesson: Lesson) -> str:
    hints = [folded(f"Hint {place}", hint) for place, hint in enumerate(lesson.hints, 1)]
    commands = PARTS["commands"].get(lesson.boss, "")
    # The comment makes the docs' test save the block under that name.
    backup = ", after old_bot.py" if "old_bot.py" in commands else ""
    solution = f"<!-- my_bot.py{backup} -->\n```python\n{lesson.solution}```"
    return paragraphs(
        f"## {number}. {lesson.title}",
        lesson.text,
        f"**Your task.** {lesson.task}",
        *hints,
        folded("A solution", solution) if lesson.solution else "",
        commands,
        f"The boss is `{lesson.boss}`. {lesson.about_boss}",
        f"```sh\narena compare my_bot.py {lesson.boss} --seed {BOSS_SEED}\n```",
    )


def folded(summary: str, markdown: str) -> str:
    return paragraphs(f"<details><summary>{summary}</summary>", markdown, "</details>")


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part.strip() for part in parts if part)
