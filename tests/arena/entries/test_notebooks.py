import json

import pytest

from arena.commands.check.job import check
from tests.arena.entries.samples import bot, contents, gathered, write


def notebook(*cells):
    """A notebook that opens with a text cell, so that the first of these is cell 2."""
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "My bot!"}, *code]})


def run(entry):
    names = {}
    exec(entry.files[entry.main], names)
    return names


def test_cells_run_in_order_without_commands(hand_in):
    cells = [
        "!pip install \\\n  numpy\n%matplotlib inline\nA = (7\n%int(4))",
        "%%bash\necho it's",
        '%%time\nB = """\n!kept"""\nif A:\n    !echo it\'s\nfiles = !ls\nlen?\n%time A += 1',
        "display(A)\n" + bot(),
    ]
    entries, _ = hand_in({"ann_1_5_My bot.ipynb": notebook(*cells), "bo_2_6_bot.py": bot()})
    names = run(entries["ann"])
    assert (names["A"], names["B"]) == (7 % 4 + 1, "\n!kept")
    assert entries["ann"].notes == (
        "took the code cells of the notebook My bot.ipynb",
        "skipped the notebook commands in My bot.ipynb",
    )


def test_what_ran_in_the_notebook_runs_here(hand_in):
    cells = [
        "cd /content/drive",
        "ls -l",
        "cat = 3",
        "files = !ls\nA = %time len(files) + cat",
        "from __future__ import annotations\ndef f(x: Unknown): display(x)\n" + bot(),
    ]
    export = "files = get_ipython().getoutput('ls')\nA = len(files) + 3\n" + bot()
    entries, _ = hand_in({"ann.ipynb": notebook(*cells), "bo.py": export})
    assert [run(entries[name])["A"] for name in ("ann", "bo")] == [3, 3]


def test_a_notebook_that_was_renamed_to_py_plays(hand_in):
    entries, _ = hand_in(
        {"ann.py": notebook("A = 2", bot(1)), "bo/bot.py": notebook("A = 3", bot())}
    )
    assert [run(entries[name])["A"] for name in ("ann", "bo")] == [2, 3]
    assert entries["ann"].notes == ("read ann.py as the notebook that it is",)


def test_a_second_download_of_a_notebook_does_not_take_its_name(hand_in):
    tree = {"ann/bot (1).ipynb": notebook(bot("copy")), "ann/bot.ipynb": notebook(bot("first"))}
    entries, _ = hand_in(tree | {"bo/bot.py": bot()})
    assert b"first" in entries["ann"].files[entries["ann"].main]
    assert "took bot (1).py as bot_1.py" in entries["ann"].notes


def test_written_files_are_the_bot(hand_in):
    cells = [
        "%%writefile bot.py\nold",
        "%%writefile /content/bot.py\n" + bot("new", "odds"),
        "%%writefile odds.py\nA = 1",
        "%%writefile -a odds.py\nB = 2",
        "from bot import should_draw\n1 / 0",
    ]
    entries, _ = hand_in({"ann.ipynb": notebook(*cells), "bo/x.ipynb": notebook(*cells)})
    assert contents(entries) == {"ann": ["bot.py", "odds.py"], "bo": ["bot.py", "odds.py"]}
    files = entries["ann"].files
    assert b"old" not in files["bot.py"]
    assert all(line in files["odds.py"] for line in (b"A = 1\n", b"B = 2\n"))


@pytest.mark.parametrize(
    "source",
    [
        '!pip install x\nget_ipython().run_line_magic("load_ext",\n  "autoreload")\n' + bot(),
        "%%writefile bot.py\n" + bot(),
        f"get_ipython().run_cell_magic('writefile', 'bot.py', {bot()!r})\n1 / 0",
        "# %%writefile bot.py\n# def should_draw(view):\n#\n#     return False\n\n1 / 0",
    ],
)
@pytest.mark.slow
def test_exports(source):
    write({"class/ann.py": source, "class/bo.py": bot(2)})
    entry = gathered("class")[0]["ann"]
    assert run(entry)["should_draw"](None) is False
    assert "ann.py" in entry.notes[0]


def test_python_that_only_looks_like_an_export_is_kept():
    source = 'A = """\n!ls"""\ntry:\n    get_ipython().system("ls")\nexcept NameError:\n    pass\n'
    write({"a.py": source + bot()})
    assert gathered("a.py")[0]["a"].files == {"a.py": (source + bot()).encode()}


def test_in_a_class_an_export_plays_once_and_copies_are_seen(hand_in):
    same = notebook(bot())
    entries, _ = hand_in({"ann.ipynb": same, "bo.ipynb": same, "cy.ipynb": same, "cy.py": bot(1)})
    assert entries["ann"].notes[-1] == "has the same code as bo"
    assert entries["cy"].files == {"cy.py": bot(1).encode()}


def test_a_python_file_goes_before_a_draft(hand_in):
    entries, _ = hand_in({"bot.py": bot("final"), "draft.ipynb": notebook(bot("draft"))})
    assert entries["work"].files[entries["work"].main] == bot("final").encode()
    assert entries["work"].notes == ("did not use the notebook draft.ipynb",)


@pytest.mark.parametrize("trusted", [False, True])
@pytest.mark.slow
def test_faults_and_lint_name_the_cell(trusted):
    cell = "\ndef should_draw(view):\n    if 'red' in view.me.pot: pass\n    return 1 / 0"
    write({"nb.ipynb": notebook("!ls\nA = 1", cell)})
    problems = check("nb.ipynb", against=["house"], games=1, trusted=trusted).problems
    assert {(problem.file, problem.line) for problem in problems} >= {
        ("nb.ipynb, cell 3", n) for n in (3, 4)
    }
    assert any('"nb.ipynb, cell 3", line 4' in problem.traceback for problem in problems)
