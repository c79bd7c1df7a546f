"""Builds what people hand in. A tree is a dict from paths to text or bytes."""

import io
import zipfile
from pathlib import Path

from arena.tournament.field import gather


def bot(mark="", imports=""):
    head = f"import {imports}\n" if imports else ""
    return f"{head}def should_draw(view):\n    return False  # {mark}\n"


def zipped(tree):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in tree.items():
            archive.writestr(path, content)
    return buffer.getvalue()


def write(tree, home="."):
    for name, content in tree.items():
        path = Path(home, name)
        (path if name.endswith("/") else path.parent).mkdir(parents=True, exist_ok=True)
        if not name.endswith("/"):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())


def gathered(*specs, starter=""):
    """The entries, and the reasons of those left out, by name."""
    entries, skipped = gather(specs, [starter] if starter else [])
    by_name = {entry.name: entry for entry in entries}
    assert len(by_name) == len(entries)
    return by_name, {left_out.name: left_out.reason for left_out in skipped}


def contents(entries):
    return {name: sorted(entry.files) for name, entry in entries.items()}
