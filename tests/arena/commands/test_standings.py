import csv
import io

from wcwidth import wcswidth

import arena
from arena.commands.standings import render


def test_names_stay_text_and_line_up():
    names = ["김민준", "=1+1", "007", "[a](b)", "x\x1b[31m"]
    results = arena.run(dict.fromkeys(names, "random"), games=4, trusted=True, store=False, jobs=1)
    table = render(results, "table")
    assert len({wcswidth(line) for line in table.splitlines()[:7]}) == 1
    assert "\x1b" not in table
    assert " 007 " in table
    assert r"\[a\](b)" in render(results, "markdown")
    sheet = render(results, "csv").encode().decode("utf-8-sig")
    assert {"김민준", "'=1+1"} < {row["bot"] for row in csv.DictReader(io.StringIO(sheet))}
