"""Finds the libraries that a bot may import in the middle of a game.

They are imported as it loads. In a game every moment counts, because the referee cannot tell an
import from thinking that calls itself one.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from arena.host.answerers import ANSWERING_NAMES

_LARGEST_FILE = 500_000
"""A larger file is not parsed, since its syntax tree could take all of the bot's memory."""
_MAY_IMPORT_LATE = re.compile(
    rb"(?m)(?:^[ \t]|[:;])[ \t]*(?:import|from) |__import__|import_module"
)


def late_imports(
    sources: Mapping[str, str], executed: Collection[str]
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Yield a module and the names taken from it, for each import that may be yet to run.

    `sources` maps the bot's own modules to their paths, of which some have been `executed`. A
    function counts only if something that counts names it, so a `train()` that is called under
    `if __name__ == "__main__"` brings no library in.
    """
    with suppress(OSError):
        if not any(_MAY_IMPORT_LATE.search(Path(path).read_bytes()) for path in executed):
            return
    import ast

    named, read = set(ANSWERING_NAMES), set()
    unnamed: dict[str, list[tuple[ast.AST, bool]]] = defaultdict(list)
    waiting: list[tuple[ast.AST, bool]] = []  # Each node, and whether it may be yet to run.

    def read_file(path: str) -> None:
        if path not in read:
            read.add(path)
            # If it is broken, importing it will say so.
            with suppress(SyntaxError, ValueError, OSError, RecursionError):
                if len(source := Path(path).read_bytes()) <= _LARGEST_FILE:
                    waiting.append((ast.parse(source), path not in executed))

    for path in sorted(executed):
        read_file(path)
    while waiting:
        node, is_late = waiting.pop()
        imports: list[tuple[str, tuple[str, ...]]] = []
        match node:
            case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()]), _, otherwise):
                waiting += ((statement, is_late) for statement in otherwise)
                continue
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                if not (name in named or name.startswith("__") or node.decorator_list):
                    unnamed[name].append((node, True))
                    continue
                is_late = True
            case (
                ast.Name(name)
                | ast.Attribute(attr=name)
                | ast.alias(name)
                | ast.Constant(str(name))
            ):
                named.add(name)
                waiting += unnamed.pop(name, ())
            case ast.Import(aliases):
                imports = [(alias.name, ()) for alias in aliases]
            case ast.ImportFrom(module, aliases):
                imports = [(module or "", tuple(alias.name for alias in aliases))]
            case ast.Call(
                ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
                [ast.Constant(str(module)), *_],
            ):
                imports = [(module, ())]
        for module, parts in imports:
            wanted = {module, *(f"{module}.{part}".lstrip(".") for part in parts)}
            # The ending is enough, for relative imports and for a bot that adds to `sys.path`.
            own = [path for name, path in sources.items() if _ends_with_any(name, wanted)]
            for path in own:
                read_file(path)
            if is_late and module and not own:
                yield module, parts
        waiting += ((child, is_late) for child in ast.iter_child_nodes(node))


def _ends_with_any(name: str, endings: Collection[str]) -> bool:
    return any(f".{name}".endswith(f".{ending}") for ending in endings)
