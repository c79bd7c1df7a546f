"""Names for an entry's files that Python can import and every system can store."""

import re
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256
from pathlib import PurePosixPath

from arena.entries.naming import safe_file_name
from arena.file_tree.names import original_name, python_stem
from arena.host.our_packages import TAKEN_NAMES
from arena.source.imports import Files
from arena.source.outline import outline

LONGEST_PART = 100
LONGEST_PATH = 160
"""Both limits are in bytes. Windows allows 260 characters, with the run's own folder."""


def original_paths(files: Files) -> dict[str, str]:
    """Map each path to one with its original name. If two want a name, neither gets it."""
    sources = [content for path, content in files.items() if _is_python(path)]
    imports = {name for source in sources for name in outline(source).imports}
    imported = {part for name in imports for part in name.split(".")}
    wanted = {}
    for path in files:
        old = PurePosixPath(path)
        name = original_name(old.name)
        if _is_python(path):
            stem = name.removesuffix(".py")
            if stem not in imported and stem.lower() in imported - TAKEN_NAMES:
                name = name.lower()
        elif name != old.name and not any(name.encode() in source for source in sources):
            name = old.name
        wanted[path] = str(old.with_name(name))
    claims = Counter(wanted.values())
    for path, new in wanted.items():
        if claims[new] > 1 and new != path:
            old = PurePosixPath(path)
            stem = re.sub(r"\W+", "_", python_stem(old.name)).strip("_")
            plain = str(old.with_name(f"{stem}.py")) if stem else path
            while plain != path and (plain in files or plain in wanted.values()):
                plain = plain.removesuffix(".py") + "_.py"
            wanted[path] = plain
    return wanted


def portable_paths(paths: Iterable[str]) -> dict[str, str]:
    """Map each path to one that every system can store. In a clash, the first keeps its name."""
    chosen: dict[tuple[str, str, bool], str] = {}
    taken: set[str] = set()
    renamed = {}
    for path in paths:
        parts = [_portable(part) for part in path.split("/")]
        old_parts = path.split("/")
        if len("/".join(parts).encode()) > LONGEST_PATH:
            old_parts, parts = [path], [f"{_digest(path)}_{parts[-1]}"]
        parent = ""
        for depth, (old, part) in enumerate(zip(old_parts, parts, strict=True), start=1):
            key = (parent, old, depth == len(parts))
            if key not in chosen:
                name, number = PurePosixPath(part), 1
                while (parent + part).casefold() in taken:
                    number += 1
                    part = f"{name.stem}_{number}{name.suffix}"
                taken.add((parent + part).casefold())
                chosen[key] = parent + part
            parent = chosen[key] + "/"
        renamed[path] = parent.removesuffix("/")
    return renamed


def _portable(part: str) -> str:
    part = safe_file_name(part) or "_"
    if len(part.encode()) <= LONGEST_PART:
        return part
    start = part.encode()[: LONGEST_PART // 2].decode(errors="ignore")
    return f"{start}_{_digest(part)}{PurePosixPath(part).suffix[:8].rstrip()}"


def _digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:8]


def _is_python(path: str) -> bool:
    return bool(python_stem(PurePosixPath(path).name))
