"""The bots that come with the arena: whatever lies in the `bots` package."""

from functools import lru_cache
from pathlib import Path

from arena.entries.entry import BUILT_IN, Entry
from arena.file_tree.names import BOT_FILE
from arena.host.our_packages import BUILT_IN_FOLDER, own_files
from arena.source.outline import Outline, outline
from arena.source.parsing import one_parser


@one_parser()
def built_in_paths() -> dict[str, Path]:
    """Return each built-in bot's file or folder, by name."""
    paths = {}
    for path in sorted(BUILT_IN_FOLDER.iterdir()):
        main = _main_file(path)
        if not path.name.startswith(("_", ".")) and main and _outline(main.read_bytes()).answers:
            paths[path.stem] = path
    return paths


def own_bot(name: str) -> Entry:
    """Read one of `OWN_BOTS`. They need none of a submission's repairs, which take long."""
    files = {relative: path.read_bytes() for relative, path in own_files(name).items()}
    return Entry(name, BOT_FILE if BOT_FILE in files else f"{name}.py", files, BUILT_IN)


def built_in_summaries() -> dict[str, str]:
    """Return the first line of each built-in bot's docstring, by name."""
    mains = {name: _main_file(path) for name, path in built_in_paths().items()}
    return {name: _outline(main.read_bytes()).summary for name, main in mains.items() if main}


@lru_cache(maxsize=256)
def _outline(source: bytes) -> Outline:
    """Outline a file once, since the list of bots is asked for often."""
    return outline(source)


def _main_file(path: Path) -> Path | None:
    main = path / BOT_FILE if path.is_dir() else path
    return main if main.suffix == ".py" and main.is_file() else None
