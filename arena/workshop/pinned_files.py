"""Pyodide and the editor, at pinned versions: where they are, and a checked copy for offline use.

`pinned/hashes.json` lists each file as `package@version/path`, which is its place both on the CDN
and in an offline site. It is made from the lock file beside it, by `pytest --rewrite`.
"""

import json
import shutil
import subprocess
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from hashlib import sha384
from pathlib import Path

from platformdirs import user_cache_path

from arena.errors import ArenaError
from arena.system.programs import find_program
from arena.system.scratch import scratch_folder
from arena.text.printable import one_line

CDN = "https://cdn.jsdelivr.net/npm/"
OFFLINE_FOLDER = "pinned"
PINS = Path(__file__).with_name("pinned")


@cache
def hashes() -> dict[str, str]:
    """Each file's integrity hash, by its place."""
    return dict(json.loads((PINS / "hashes.json").read_text(encoding="utf-8")))


def integrity(content: bytes) -> str:
    return f"sha384-{b64encode(sha384(content).digest()).decode()}"


def package_and_path(place: str) -> tuple[str, str]:
    """
    >>> package_and_path("@lezer/lr@1.4.2/dist/index.js")
    ('@lezer/lr', 'dist/index.js')
    """
    package, _, rest = place.rpartition("@")
    return package, rest.partition("/")[2]


@cache
def offline_copy() -> dict[str, bytes]:
    """Each file's content, by its place. They are fetched only if no sound copy is kept."""
    kept = user_cache_path("quacks-arena", appauthor=False) / OFFLINE_FOLDER
    with suppress(OSError):
        files = {place: (kept / place).read_bytes() for place in hashes()}
        if not _wrong_among(files):
            return files
    way_out = f"Or unzip the offline workshop, and copy its folder `{OFFLINE_FOLDER}` to {kept}."
    with installed_by_npm(way_out) as modules:
        files = {
            place: modules.joinpath(*package_and_path(place)).read_bytes() for place in hashes()
        }
    if wrong := _wrong_among(files):
        raise ArenaError(f"npm gave a {wrong[0]} that is not the pinned one. {way_out}")
    with suppress(OSError):  # If they cannot be kept, they are fetched again next time.
        for place, content in files.items():
            (kept / place).parent.mkdir(parents=True, exist_ok=True)
            (kept / place).write_bytes(content)
    return files


def _wrong_among(files: dict[str, bytes]) -> list[str]:
    return [place for place, content in files.items() if integrity(content) != hashes()[place]]


@contextmanager
def installed_by_npm(way_out: str = "") -> Iterator[Path]:
    """Install the lock file's packages for a while, and run none of their scripts."""
    npm = find_program("npm", windows_ending=".cmd")
    if npm is None:
        raise ArenaError(
            "--offline gets Python and the editor with npm, which is not installed. "
            f"Install Node.js, which brings it. {way_out}"
        )
    with scratch_folder() as folder:
        for name in ("package.json", "package-lock.json"):
            shutil.copyfile(PINS / name, folder / name)
        command = [str(npm), "ci", "--ignore-scripts", "--no-audit", "--no-fund"]
        done = subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
        )
        if done.returncode:
            said = one_line(" ".join(done.stderr.splitlines()[:4]))
            raise ArenaError(
                f"npm could not get Python and the editor: {said}\n"
                f"--offline needs the internet once, so try again with a connection. {way_out}"
            )
        yield folder / "node_modules"
