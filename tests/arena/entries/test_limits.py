import pytest

from arena.errors import ArenaError
from arena.file_tree import limits
from tests.arena.entries.samples import bot, contents, gathered, write, zipped


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth > 1 else {"bot.py": bot()})


def encrypted():
    archive = bytearray(zipped({"bot.py": bot()}))
    archive[archive.index(b"PK\x01\x02") + 8] |= 1
    return bytes(archive)


BAD = {
    "more than 1 MB": zipped({"bot.py": bot(), "zeros": bytes(2 * limits.MB)}),
    "2,000 files": zipped({f"{n}.txt": "" for n in range(2001)}),
    "zips inside each other": nested(6),
    "folders deep": zipped({"a/" * 500 + "bot.py": bot()}),
    "password": encrypted(),
    "damaged": zipped({"bot.py": bot()}).replace(b"PK\x03\x04", b"oops"),
}


@pytest.mark.parametrize("says", BAD)
@pytest.mark.parametrize("name", ["{}", "{0}_{1}_50{1}_bot"])
@pytest.mark.slow
def test_a_bad_zip_stops_only_its_student(hand_in, monkeypatch, says, name):
    monkeypatch.setattr(limits, "ENTRY_BYTES", limits.MB)
    entries, skipped = hand_in(
        {name.format("ann", 1) + ".py": bot(), name.format("bo", 2) + ".zip": BAD[says]}
    )
    assert (list(entries), list(skipped)) == (["ann"], ["bo"])
    assert says in skipped["bo"]


@pytest.mark.parametrize(("limit", "value"), [("DOWNLOAD_FILES", 5), ("DOWNLOAD_BYTES", 100)])
def test_a_download_beyond_the_limits_is_refused(hand_in, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(ArenaError, match=r"work.* holds more than .* split it"):
        hand_in({f"{n}.py": bot(n) for n in range(6)})


def test_a_download_in_too_many_zips_is_refused():
    write({"deep.zip": nested(limits.ZIP_DEPTH + 1), "fine.zip": nested(limits.ZIP_DEPTH)})
    assert gathered("fine.zip")[0].keys() == {"fine"}
    with pytest.raises(ArenaError, match=r"deep\.zip.* zips inside each other"):
        gathered("deep.zip")


def test_ignored_files_do_not_count(hand_in, monkeypatch):
    monkeypatch.setattr(limits, "DOWNLOAD_FILES", 5)
    monkeypatch.setattr(limits, "ENTRY_FILES", 5)
    ignored = {f"{top}/{n}.py": bot(n) for top in (".venv", ".git", "env") for n in range(9)}
    entries, _ = hand_in({"bot.py": bot(), "env/pyvenv.cfg": "", **ignored})
    assert contents(entries) == {"work": ["bot.py"]}
