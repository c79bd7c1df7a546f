from pathlib import Path

import pytest

from arena.system import files


def lock(monkeypatch, times):
    """Refuse this many renames, as Windows does while a virus scanner reads the folder."""
    refusals, replace = [PermissionError()] * times, Path.replace

    def locked(old, new):
        if refusals:
            raise refusals.pop()
        return replace(old, new)

    monkeypatch.setattr(Path, "replace", locked)
    monkeypatch.setattr(files, "_LOCK_WAITS", (0, 0, 0))


def test_a_rename_outlasts_a_brief_lock(monkeypatch, tmp_path):
    (tmp_path / "old").mkdir()
    lock(monkeypatch, 3)
    files.rename(tmp_path / "old", tmp_path / "new")
    assert [path.name for path in tmp_path.iterdir()] == ["new"]


def test_a_lasting_lock_is_an_error(monkeypatch, tmp_path):
    (tmp_path / "old").mkdir()
    lock(monkeypatch, 4)
    with pytest.raises(PermissionError):
        files.rename(tmp_path / "old", tmp_path / "new")
