"""The workshop's index.html: its data, what it loads, and what it is allowed to reach."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from markdown_it import MarkdownIt

from arena.commands.rules import rule_sheet
from arena.lessons.course import Lesson, introduction, lessons
from arena.report.pages import WayBack, allowing, embedded
from arena.source.imports import Files
from arena.story.luck import WHAT_LUCK_IS
from arena.workshop.bot_reference import FUNCTIONS, members_by_class
from arena.workshop.handout import Handout
from arena.workshop.in_browser.watchdog import seconds_for_an_answer
from arena.workshop.pinned_files import CDN, OFFLINE_FOLDER, hashes, package_and_path
from engine.reference import reference

PACKAGES, HANDOUT, STARTER = "packages.zip", "contest.zip", "starter.zip"
MAIN_SCRIPT, WORKER = "workshop/scripts/main.js", "workshop/scripts/worker.js"

_FRAME_SCRIPT = (
    "onmessage = ({data, ports}) => new Worker(data, {type: 'module'}).postMessage('', ports);"
)
_FOR_PYTHON = "blob: 'wasm-unsafe-eval'; worker-src data:"
"""The end of a `script-src` that lets a worker run the Pyodide that it was handed."""
_MARKDOWN = MarkdownIt("commonmark", {"html": False})


class Place(NamedTuple):
    """Where a workshop is, and what surrounds it."""

    root: str
    """The address of its files, as the page writes it."""
    way_back: WayBack | None = None
    hand_in: str | None = None
    """The address at which a league takes a bot."""


ON_ITS_OWN = Place("./")


class Page(NamedTuple):
    text: str
    policy: str
    """Its Content-Security-Policy, which the text has too, since a host may send no header."""


class _Load(NamedTuple):
    """A file that the page loads."""

    address: str
    integrity: str = ""


def page_of(handout: Handout, files: Files, offline: bool, place: Place) -> Page:
    """`files` are the site's other files."""
    root, back = place.root, place.way_back
    editor, python = _pinned(f"{root}{OFFLINE_FOLDER}/" if offline else CDN)
    for name in (PACKAGES, HANDOUT, WORKER):
        # The query keeps a browser from taking its copy of an earlier site's file.
        version = sha256(files[name]).hexdigest()[:16]
        python[Path(name).name] = _Load(f"{root}{name}?{version}")
    imports = {package: file.address for package, file in editor.items()}
    import_map = json.dumps({"imports": imports, "integrity": dict(editor.values())})
    policy = (
        "default-src 'none'; img-src data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
        f"form-action 'none'; connect-src {_sources(python)}; script-src {_sources(editor)} "
        f"{allowing(import_map)} {allowing(_FRAME_SCRIPT)} {_FOR_PYTHON}"
    )
    data = _data(handout) | {
        "python": python,
        "frame": _frame(),
        "cdn": None if offline else CDN,
        "hand_in": place.hand_in,
    }
    text = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8")).substitute(
        policy=escape(policy),
        import_map=import_map,
        links="\n    ".join(_links(root, files, editor.values())),
        script=root + MAIN_SCRIPT,
        way_back=f'<a href="{back.address}">{back.label}</a>' if back else "",
        data=embedded(data),
    )
    return Page(text, policy)


def _pinned(source: str) -> tuple[dict[str, _Load], dict[str, _Load]]:
    """The editor's modules by package, and Pyodide's files by name."""
    editor, python = {}, {}
    for pin, integrity in hashes().items():
        package, path = package_and_path(pin)
        if package == "pyodide":
            python[path] = _Load(source + pin, integrity)
        elif path.endswith(".js"):
            editor[package] = _Load(source + pin, integrity)
    return editor, python


def _sources(files: dict[str, _Load]) -> str:
    """A policy's sources. Anybody can publish on the CDN, so each file there is named."""
    return " ".join(
        ["'self'", *(address for address, _ in files.values() if address.startswith(CDN))]
    )


def _links(root: str, files: Files, editor: Iterable[_Load]) -> Iterator[str]:
    """Ask for all modules at once, or the browser would find them one import after another."""
    for name in files:
        if name.endswith(".css"):
            yield f'<link rel="stylesheet" href="{root}{name}">'
        elif name.endswith(".js") and name != WORKER and not name.startswith(OFFLINE_FOLDER):
            yield f'<link rel="modulepreload" href="{root}{name}">'
    for address, integrity in editor:
        yield f'<link rel="modulepreload" href="{address}" integrity="{integrity}">'


def _frame() -> str:
    """The frame that starts Python's worker. The worker inherits its policy: no network at all."""
    policy = f"default-src 'none'; script-src {allowing(_FRAME_SCRIPT)} {_FOR_PYTHON}"
    meta = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    return f"<!doctype html>{meta}<script>{_FRAME_SCRIPT}</script>"


def _data(handout: Handout) -> dict[str, Any]:
    settings = handout.settings
    return {
        "introduction": _as_html(introduction()),
        "lessons": [_lesson_data(lesson, not handout.is_graded) for lesson in lessons()],
        "fits_the_lessons": handout.fits_the_lessons,
        "starter": {
            "code": handout.code,
            "main": handout.main,
            "helpers": sorted(handout.helpers),
            "zip": STARTER,
        },
        "options": replace(settings, players=settings.rules.players).labels(with_seed=False),
        "seconds_for_an_answer": seconds_for_an_answer(settings.time_limit),
        "functions": FUNCTIONS,
        "classes": {
            name: [member._asdict() for member in members]
            for name, members in members_by_class().items()
        },
        "rules_in_play": [rule.id for topic in rule_sheet(settings.rules) for rule in topic.rules],
        "reference": reference(),
        "what_luck_is": WHAT_LUCK_IS,
        "games": {},
    }


def _lesson_data(lesson: Lesson, with_solution: bool) -> dict[str, Any]:
    return lesson._asdict() | {
        "text": _as_html(lesson.text),
        "task": _as_html(lesson.task),
        "hints": list(map(_as_html, lesson.hints)),
        "solution": lesson.solution if with_solution else "",
    }


def _as_html(markdown: str) -> str:
    return str(_MARKDOWN.render(markdown)).replace("<code", '<code translate="no"')
