import pytest


@pytest.mark.parametrize("file", ["engine.py", "bots/__init__.py"])
def test_beside_a_students_own_module(desk, file):
    desk.write(file, "MINE = 1")
    assert "house" in desk.arena("bots").stdout
    script = desk.write("tune.py", "import arena\narena.run(games=2)")
    (said,) = desk.arena(python=[script], status=1).stderr.splitlines()
    assert said.startswith(f"Rename {desk.folder.resolve() / file.partition('/')[0]}:")
