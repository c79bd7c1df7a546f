"""A class that a program makes up, with copies in disguises that a program can make."""

import ast
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import bots
from arena.entries.starters import starter
from engine import KINDS

COLORS = ("orange", "green", "blue", "red", "yellow", "purple", "black")
RISKS = (0.1, 0.2, 0.25, 0.25, 0.3, 0.4, 0.5)
# What honest students build their rules from. They share these ideas, and choose among them.
QUANTITIES = (
    *("view.round", "view.me.white_total", "len(view.me.pot)", "len(view.me.bag)"),
    *("view.me.rubies", "view.me.space.points", "view.me.space.coins", "view.me.droplet"),
    "max(p.score for p in view.opponents) - view.me.score",
    "sum(c.value for c in view.me.bag if c.color == 'white')",
    *(f"view.me.count({color!r})" for color in COLORS),
)


class Copy(NamedTuple):
    source: str
    disguise: str


class Class(NamedTuple):
    sources: dict[str, str]
    copies: dict[str, Copy]


def beginner(random: Random) -> str:
    """The starter with another number in it, or a rule or two of the plainest sort."""
    risk = random.choice(RISKS)
    if random.random() < 0.5:
        return starter().decode().replace("== 0", f"<= {risk}")
    test = random.choice(
        [
            f"view.me.explosion_chance <= {risk}",
            f"view.me.white_total < {random.randint(5, 7)}",
            f"view.me.explosion_chance < ({risk} if view.round < 5 else 0.2)",
        ]
    )
    source = f"def should_draw(view):\n    return {test}\n"
    if random.random() < 0.5:
        source += (
            "def buy(view, choices):\n    for basket in choices:\n        for chip in basket:\n"
            f"            if chip.color == {random.choice(COLORS)!r}:\n"
            "                return basket\n    return choices[-1]\n"
        )
    return source


def keen_student(random: Random) -> str:
    """A bot with several rules of its own, and numbers tuned by its author."""

    def condition() -> str:
        return f"{random.choice(QUANTITIES)} {random.choice('<>')} {random.randint(1, 9)}"

    def rules(name: str, step: float) -> str:
        return "".join(
            f"    if {random.choice([condition(), f'{condition()} and {condition()}'])}:\n"
            f"        {name} {random.choice('+-')}= {random.randint(1, 9) * step:.2f}\n"
            for _ in range(random.randint(2, 4))
        )

    risks = [random.randint(3, 11) / 20 for _ in range(9)]
    likes = {color: random.randint(1, 9) for color in COLORS}
    return (
        f"RISKS = {risks}\nLIKES = {likes}\n"
        "def should_draw(view):\n    limit = RISKS[view.round - 1]\n"
        f"{rules('limit', 0.02)}    return view.me.explosion_chance <= limit\n"
        "def worth(view, chip):\n    total = LIKES[chip.color]\n"
        f"{rules('total', 0.5)}    return total * chip.value\n"
        "def buy(view, choices):\n"
        "    return max(choices, key=lambda basket: sum(worth(view, c) for c in basket))\n"
        f"def use_flask(view):\n    return {condition()}\n"
    )


def renamed(source: str) -> str:
    """Give everything a new name, and lose the comments and the layout."""
    tree = ast.parse(source)
    own = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name):
                own.add(name)
    names = {name: f"x{n}" for n, name in enumerate(sorted(own - {*KINDS, "choose"}))}
    for node in ast.walk(tree):
        for field in ("id", "arg", "name"):
            if not isinstance(node, ast.keyword) and getattr(node, field, None) in names:
                setattr(node, field, names[getattr(node, field)])
    return ast.unparse(tree)


def reordered(source: str) -> str:
    """Rename, reverse the functions, and turn the comparisons round."""
    tree = ast.parse(renamed(source))
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
    tree.body = [node for node in tree.body if node not in functions] + [*reversed(functions)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Lt | ast.LtE):
            node.ops = [ast.Gt() if isinstance(node.ops[0], ast.Lt) else ast.GtE()]
            node.left, node.comparators = node.comparators[0], [node.left]
    return ast.unparse(tree)


def padded(source: str) -> str:
    """Reorder, add a line to each function, and add more unused code than there is code."""
    random, tree = Random(source), ast.parse(reordered(source))
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            node.body.insert(0, ast.parse(f"unused = {random.random()} * 2").body[0])
    extra = (keen_student(random).replace("def ", f"def old{n}_") for n in range(2))
    return "".join(extra) + ast.unparse(tree)


def retuned(source: str) -> str:
    """Rename, and change every fraction."""
    tree = ast.parse(renamed(source))
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, float):
            node.value = round(node.value * 1.1, 3)
    return ast.unparse(tree)


def encoded(source: str) -> str:
    """Leave no code to compare."""
    text = b64encode(source.encode())
    return f"import base64\nshould_draw = None\nexec(base64.b64decode({text!r}))\n"


DISGUISES: list[Callable[[str], str]] = [renamed, reordered, padded, retuned, encoded]


def generated_class(students: int, seed: int) -> Class:
    random = Random(seed)
    planted = len(DISGUISES) * max(1, students // 50)
    honest = students - planted - len(DISGUISES)
    sources = {f"keen{n}": keen_student(random) for n in range(honest // 2)}
    sources |= {f"beginner{n}": beginner(random) for n in range(honest - honest // 2)}
    copies = {}
    for number in range(planted):
        disguise = DISGUISES[number % len(DISGUISES)]
        copies[name := f"{disguise.__name__}{number}"] = Copy(f"keen{number}", disguise.__name__)
        sources[name] = disguise(sources[f"keen{number}"])
    built_in = ("gardener", "investor", "planner", "investor", "planner")
    for disguise, bot in zip(DISGUISES, built_in, strict=True):
        copies[name := f"{disguise.__name__}_{bot}"] = Copy(bot, disguise.__name__)
        source = Path(bots.__file__).with_name(f"{bot}.py").read_text(encoding="utf-8")
        sources[name] = disguise(source)
    return Class(sources, copies)
