"""Reads the lessons from `texts/`, where each is a TOML file and their names give their order."""

from pathlib import Path
from typing import NamedTuple

from arena.text.toml_reading import toml_table

BOSS_SEED = "workshop"
"""Every fight with a boss has this seed, so that trying again brings no new luck."""

_TEXTS = Path(__file__).with_name("texts")


class Lesson(NamedTuple):
    title: str
    boss: str
    """The name of the built-in bot to beat."""
    about_boss: str
    """One sentence of plain text on how the boss plays."""
    text: str
    """Markdown, as are `task` and `hints`."""
    task: str
    hints: tuple[str, ...]
    """Each hint gives more of the solution away than the one before."""
    solution: str
    """The source of a whole bot that beats the boss. Empty for the open challenge at the end."""


def lessons() -> list[Lesson]:
    return [_read_lesson(path) for path in sorted(_TEXTS.glob("*.toml"))]


def introduction() -> str:
    """The game in a minute, as Markdown without a heading."""
    return (_TEXTS / "introduction.md").read_text(encoding="utf-8").strip()


def _read_lesson(path: Path) -> Lesson:
    table = toml_table(path.read_text(encoding="utf-8"))
    return Lesson(
        title=table["title"],
        boss=table["boss"],
        about_boss=table["about_boss"],
        text=table["text"].strip(),
        task=table["task"].strip(),
        hints=tuple(hint.strip() for hint in table["hints"]),
        solution=table.get("solution", ""),
    )
