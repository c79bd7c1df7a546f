"""The profile's text. Whether it holds is for `test_probe.py`, on a Mac."""

import os
import re

from arena.system.seatbelt import profile


def test_only_the_bots_own_folders_are_writable_and_no_path_is_in_the_text(tmp_path):
    own = [tmp_path.resolve() / name for name in ('b") (allow default) ("', "home", "tmp")]
    library = tmp_path.resolve() / "library"
    text, *flat = map(os.fsdecode, profile([library], own))
    parameters = dict(zip(flat[::2], flat[1::2], strict=True))

    def allowed(operation):
        names = re.findall(rf'\(allow {operation}.*\(param "(\w+)"\)', text)
        return {parameters[name] for name in names}

    assert text.startswith("(version 1)\n(deny default)\n")
    assert text.count("(") == text.count(")")
    assert not re.search(r"allow (default|network|process-(fork|exec)|mach)", text)
    assert allowed("file-write") == set(map(str, own))
    assert allowed("file-read") > {*map(str, own), str(library)}
