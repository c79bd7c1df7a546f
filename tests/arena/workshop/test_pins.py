"""The pinned files: their hashes, and the copy that `--offline` gets and keeps."""

import json
import os
import sys

import pytest

from arena.errors import ArenaError
from arena.workshop import pinned_files
from arena.workshop.pinned_files import PINS, hashes, installed_by_npm, integrity, offline_copy
from tests.conftest import POSIX

PYODIDE = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
ONLY_FOR_NODE = ("ws", "@types/emscripten")


def locked_versions():
    packages = json.loads((PINS / "package-lock.json").read_text())["packages"]
    versions = {
        path.removeprefix("node_modules/"): it.get("version") for path, it in packages.items()
    }
    return {name: it for name, it in versions.items() if name not in ("", *ONLY_FOR_NODE)}


def test_the_hashes_are_those_of_the_lock_files_packages(npm, checked_in):
    found = {}
    with installed_by_npm() as modules:
        for name, version in locked_versions().items():
            about = json.loads((modules / name / "package.json").read_text(encoding="utf-8"))
            script = (about.get("module") or about["main"]).removeprefix("./")
            for path in PYODIDE if name == "pyodide" else (script, "LICENSE"):
                found[f"{name}@{version}/{path}"] = integrity((modules / name / path).read_bytes())
    checked_in(PINS / "hashes.json", json.dumps(found, indent=2) + "\n")


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (PINS / "package-lock.json").read_text()


@pytest.fixture
def npm_that(desk, monkeypatch):
    """Pin one file, with an empty cache. Returns a function that installs an npm of this code."""
    monkeypatch.setattr(pinned_files, "hashes", lambda: {"tool@1.0/a.js": integrity(b"right")})
    monkeypatch.setattr(pinned_files, "user_cache_path", lambda *_, **__: desk.folder / "cache")
    monkeypatch.setenv("PATH", str(desk.folder / "bin"))

    def install(code):
        desk.write("bin/npm", f"#!{sys.executable}\nimport os, sys\n{code}")
        os.chmod("bin/npm", 0o755)  # noqa: PTH101

    return install


def gives(content):
    return (
        f"os.makedirs('node_modules/tool'); open('node_modules/tool/a.js', 'w').write({content!r})"
    )


@POSIX
def test_the_files_are_fetched_once_and_again_if_the_copy_is_damaged(desk, npm_that):
    fetch = offline_copy.__wrapped__
    npm_that(gives("right"))
    assert fetch() == {"tool@1.0/a.js": b"right"}
    npm_that("sys.exit('no network')")
    assert fetch() == {"tool@1.0/a.js": b"right"}
    desk.write("cache/pinned/tool@1.0/a.js", "rig")
    with pytest.raises(ArenaError, match=r"no network\n.*needs the internet once"):
        fetch()


@POSIX
def test_a_file_that_is_not_the_pinned_one_is_refused_and_not_kept(desk, npm_that):
    npm_that(gives("wrong"))
    with pytest.raises(ArenaError, match=r"a\.js that is not the pinned one"):
        offline_copy.__wrapped__()
    assert not (desk.folder / "cache").exists()


def test_without_npm_the_way_out_that_is_named_works(desk, npm_that):
    with pytest.raises(ArenaError, match="npm, which is not installed") as refusal:
        offline_copy.__wrapped__()
    assert str(desk.folder / "cache" / "pinned") in str(refusal.value)
    desk.write("cache/pinned/tool@1.0/a.js", "right")
    assert offline_copy.__wrapped__() == {"tool@1.0/a.js": b"right"}


def test_each_pinned_file_has_the_locked_version():
    pinned = {
        place.rpartition("@")[0]: place.rpartition("@")[2].split("/")[0] for place in hashes()
    }
    assert pinned == locked_versions()
