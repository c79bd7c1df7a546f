"""Data that a bot reads through its packages, and not by a path."""

import sys

import pytest

import arena

pytestmark = pytest.mark.filterwarnings("ignore:.*Use files:DeprecationWarning")

IMPORTS = "import pkgutil\nfrom importlib import resources\nfrom importlib.resources import files\n"
PACKAGE = {"tables/__init__.py": "", "tables/r.txt": "7"}
NAMESPACE = {"tables/r.txt": "7"}
BESIDE = {"r.txt": "7"}
BY_NAME = "(files('tables') / 'r.txt').read_text()"
ANY_MODULE = pytest.mark.skipif(sys.version_info < (3, 12), reason="`files` needs a package")


def reading(how):
    return f"{IMPORTS}def read(): return {how}"


WAYS = {
    "files": (BY_NAME, PACKAGE),
    "as_file": ("resources.as_file(files('tables') / 'r.txt').__enter__().read_text()", PACKAGE),
    "read_text": ("resources.read_text('tables', 'r.txt')", PACKAGE),
    "get_data": ("pkgutil.get_data('tables', 'r.txt')", PACKAGE),
    "get_data of the main file": ("pkgutil.get_data(__name__, 'r.txt')", BESIDE),
    "get_data of its package": ("pkgutil.get_data(__package__, 'r.txt')", BESIDE),
    "the main file's package": ("(files(__package__) / 'r.txt').read_text()", BESIDE),
    "a folder in that": ("(files(f'{__package__}.tables') / 'r.txt').read_text()", NAMESPACE),
    "a folder of data": (BY_NAME, NAMESPACE),
    "a folder with a module": (BY_NAME, NAMESPACE | {"tables/odds.py": ""}),
    "a folder in a package": (
        "(files('tables.new') / 'r.txt').read_text()",
        {"tables/__init__.py": "", "tables/new/r.txt": "7"},
    ),
    "a package that imports": (
        BY_NAME,
        PACKAGE | {"tables/__init__.py": "import odds", "odds.py": ""},
    ),
}
MODULES = {
    "__name__": ("tables", "(files(__name__) / 'r.txt').read_text()", "__init__.py", PACKAGE),
    "__package__": (
        "tables.odds",
        "(files(__package__) / 'r.txt').read_text()",
        "odds.py",
        PACKAGE,
    ),
    "namespace": (
        "tables.odds",
        "(files(__package__) / 'r.txt').read_text()",
        "odds.py",
        NAMESPACE,
    ),
}
BOTS = [
    *(pytest.param(reading(how), tree, id=name) for name, (how, tree) in WAYS.items()),
    *(
        pytest.param(f"from {module} import read", tree | {f"tables/{file}": reading(how)}, id=name)
        for name, (module, how, file, tree) in MODULES.items()
    ),
    pytest.param(reading("(files(__name__) / 'r.txt').read_text()"), BESIDE, marks=ANY_MODULE),
    pytest.param(reading("(files() / 'r.txt').read_text()"), BESIDE, marks=ANY_MODULE),
]
EARLY = "\nassert int(read()) == 7"
LATE = "\ndef use_flask(view): return int(read()) != 7 and 'wrong'\n"


def problems(bot, trusted):
    result = arena.check(bot, games=2, against="house", trusted=trusted)
    return [problem.message for problem in result.problems]


@pytest.mark.slow
@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.parametrize("place", ["", "src/"])
@pytest.mark.parametrize(("source", "tree"), BOTS)
def test_a_bot_reads_its_packages_data(desk, source, tree, place, trusted):
    # A file outside `src` makes the whole project the bot's folder.
    source += "\nopen('data/more.txt').close()" + (EARLY if trusted == bool(place) else "") + LATE
    desk.write("project/data/more.txt", "")
    for path, text in (tree | {"bot.py": source}).items():
        desk.write(f"project/{place}{path}", text)
    assert problems("project", trusted) == []


@pytest.mark.slow
@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.parametrize("more", ["", "\nopen('data/more.txt').close()"])
@pytest.mark.parametrize("package", ["brewer", "brewer.tables", "tables"])
def test_a_bot_inside_a_package_reads_data_by_the_packages_name(desk, package, more, trusted):
    source = reading(f"(files({package!r}) / 'r.txt').read_text()") + more + EARLY + LATE
    desk.write("project/data/more.txt", "")
    desk.write("project/src/brewer/bot.py", source)
    desk.write("project/src/brewer/__init__.py", "")
    desk.write(f"project/src/{package.replace('.', '/')}/r.txt", "7")
    assert problems("project", trusted) == []


@pytest.mark.slow
@pytest.mark.parametrize("tree", [PACKAGE, NAMESPACE])
def test_two_trusted_bots_each_read_their_own(desk, tree):
    for name in ("ann", "bo"):
        for path, text in (tree | {"tables/r.txt": name}).items():
            desk.write(f"{name}/{path}", text)
        answer = f"\ndef use_flask(view): return read() != {name!r} and 'wrong'"
        desk.write(f"{name}/bot.py", reading(BY_NAME) + answer)
    results = arena.run(["ann", "bo"], games=2, jobs=1, store=False, trusted=True)
    assert [row.faults for row in results.standings] == [0, 0]
