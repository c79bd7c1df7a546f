import pytest

from tests.arena.entries.samples import gathered, write, zipped


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["folder", "zip", "wrapped"])
def hand_in(request):
    """Gathers a tree called `work`, which must come out alike however it is packed."""

    def gather_tree(tree, starter=""):
        if request.param == "folder":
            write(tree, "work")
            return gathered("work", starter=starter)
        if request.param == "wrapped":
            inner = zipped({f"a/b/{path}": content for path, content in tree.items()})
            tree = {"outer/inner.zip": inner, "__MACOSX/outer/._inner.zip": "x"}
        write({"work.zip": zipped(tree)})
        return gathered("work.zip", starter=starter)

    return gather_tree
