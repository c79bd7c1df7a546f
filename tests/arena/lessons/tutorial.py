"""Makes docs/tutorial.md: the lessons, with what only a reader at a terminal needs."""

from arena.lessons.course import BOSS_SEED, Lesson, introduction, lessons

OPENING = """\
<!-- Generated from arena/lessons/texts and tests/arena/lessons/tutorial.py by `pytest --rewrite`. -->

# Your first bot

Each of these short lessons ends with a boss to beat, from `random` up [the ladder](ladder.md). The same lessons run in a
browser, with [`arena workshop`](workshop.md).

For this page you need the arena [installed](../README.md), a terminal in which `arena --help` works, and an empty
folder. You do not need to know the game.

## The game in a minute

{introduction}

To learn the game, play a few rounds yourself with `arena play human house`. `?` explains a question,
`a` draws until there is a risk, and `q` quits. `arena rules` lists the powers of the colored chips.

## Make a bot

```sh
arena new my_bot
```

This writes `my_bot.py`. Open it in your editor. The lessons name the workshop's buttons, and each has a command:

| button | in a terminal | |
|---|---|---|
| **Check** | `arena check my_bot.py` | Tells you of any mistake, with the line, and warns of code that runs but looks wrong. |
| **Watch** | `arena play my_bot.py house` | Tells you every move of one game. |
| **Compare** | `arena compare my_bot.py BOSS` | Plays until the answer is clear. You have beaten the boss if your bot "is better". |
| **Save** | Copy `my_bot.py` to `old_bot.py`. | Keeps a version to compare with. |
"""

AT_A_TERMINAL = {
    "random": """\
```sh
arena check my_bot.py
```
""",
    "gambler": """\
```sh
arena play my_bot.py gambler
```
""",
    "cautious": """\
With your old version saved as `old_bot.py`:

```sh
arena compare my_bot.py old_bot.py
```
""",
    "investor": """\
In a terminal, the costliest decisions come from the games of a tournament:

```sh
arena run my_bot.py house --games 100 --out results/first
arena review results/first my_bot
```

The line under the standings says whether first place is settled. Open the `report.html` that `run` names, to watch your bot
play and see where its points come from.

In the review, each decision has a command after `See it:`. Copy one. It looks like the first of these, with other numbers for
the game and the decision. The second asks `my_bot.py` the same question after you have changed it:

```sh
arena why results/first my_bot 37 41
arena why results/first my_bot 37 41 --with my_bot.py
```

- You do not see why it answers so? Put a `print` in the function and ask again. Or add `--debug`, and go through it line by line.
- Add `--test test_moment.py` to keep the moment as [a test](why.md#as-a-test), which fails if the mistake comes back.
- When your bot has an error, `check`, `play` and `run` give such a command too.
""",
}
"""What a lesson's task takes in a terminal, by its boss."""

CLOSING = """\
`arena run my_bot.py` shows where you stand among all the built-in bots. [Writing a bot](bots.md) lists all that you can see
and decide, and [Search](search.md) shows how a bot looks ahead.
"""


def tutorial() -> str:
    sections = [section(number, lesson) for number, lesson in enumerate(lessons(), 1)]
    return paragraphs(OPENING.format(introduction=introduction()), *sections, CLOSING) + "\n"


def section(number: int, lesson: Lesson) -> str:
    hints = [folded(f"Hint {place}", hint) for place, hint in enumerate(lesson.hints, 1)]
    # The comment makes the docs' test save the block under that name.
    backup = ", after old_bot.py" if "old_bot.py" in AT_A_TERMINAL.get(lesson.boss, "") else ""
    solution = f"<!-- my_bot.py{backup} -->\n```python\n{lesson.solution}```"
    return paragraphs(
        f"## {number}. {lesson.title}",
        lesson.text,
        f"**Your task.** {lesson.task}",
        *hints,
        folded("A solution", solution) if lesson.solution else "",
        AT_A_TERMINAL.get(lesson.boss, ""),
        f"The boss is `{lesson.boss}`. {lesson.about_boss}",
        f"```sh\narena compare my_bot.py {lesson.boss} --seed {BOSS_SEED}\n```",
    )


def folded(summary: str, markdown: str) -> str:
    return paragraphs(f"<details><summary>{summary}</summary>", markdown, "</details>")


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part.strip() for part in parts if part)
