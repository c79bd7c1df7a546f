import pytest

from arena.commands.entry_list import entry_list
from arena.commands.run.dry_run import describe, dry_run
from arena.tournament.field import gather
from arena.tournament.listener import Listener
from tests.arena.entries.samples import bot, contents, write, zipped


def test_canvas(hand_in):
    uuid = "0a1b2c3d-1111-2222-3333-444455556666"
    entries, skipped = hand_in(
        {
            "kimann_11_500_bot.py": bot("old"),
            "kimann_LATE_11_1000_bot-1.py": bot("new", "helpers"),
            f"kimann_11_1001_helpers-{uuid}.py": "X = 1",
            "lee_12_502_project.zip": zipped({"p/bot.py": bot("lee"), "p/w.json": "1"}),
            "anon_x9Y8z_503_my_bot.py": bot("anon"),
            "park_13_text.html": "",
            "cho_14_504_bot.ipynb": "{}",
        }
    )
    assert contents(entries) == {
        "kimann": ["bot.py", "helpers.py"],
        "lee": ["bot.py", "w.json"],
        "anon_x9Y8z": ["my_bot.py"],
    }
    ann = entries["kimann"]
    assert (ann.hand_in.id, ann.files["bot.py"]) == ("11", bot("new", "helpers").encode())
    assert ann.hand_in.late
    assert "took the latest of 2 uploads of bot.py" in ann.notes
    assert skipped == {
        "park": "No file was handed in. Upload the bot's .py file.",
        "cho": "bot.ipynb cannot be read as a notebook. Download it again. "
        "Hand in the bot as a .py file.",
    }


def test_lateness_and_notes_stay_with_whoever_is_left_out():
    tree = {"ann_LATE_1_5_bot.py": bot(1), "bo_2_6_bot.py": bot(2), "cy_LATE_3_7_x-1.py": "X = 1"}
    write(tree, "work")
    entries, [left_out] = gather("work")
    assert [(entry.name, entry.hand_in.late) for entry in entries] == [("ann", True), ("bo", False)]
    assert (left_out.late, left_out.notes) == (True, ("took x-1.py as x.py",))
    said = [line for line in entry_list(entries, [left_out]) if line.endswith("late")]
    assert said == ["  * ann: late", "  * cy: late"]


@pytest.mark.slow
def test_a_dry_run_marks_lateness():
    write({"ann_1_5_bot.py": bot(1), "bo_LATE_2_6_bot.py": bot(2), "cy_LATE_3_text.html": ""}, "w")
    table = describe(dry_run(Listener(), bots=["w"], trusted=True, jobs=1)).splitlines()
    assert [line.split()[0] for line in table if line.endswith(" late")] == ["bo", "cy"]


def test_namesakes_who_are_left_out_are_told_apart(hand_in):
    tree = {f"{who}_bot.pdf": "" for who in ("kim_2_6", "kim_3_7", "lee_4_8")}
    entries, skipped = hand_in(tree | {"kim_1_5_bot.py": bot()})
    assert (entries.keys(), skipped.keys()) == ({"kim"}, {"kim-2", "kim-3", "lee"})


def test_notes_call_namesakes_what_the_tables_do():
    tree = {"kim_1_5_bot.py": bot(), "kim_2_6_bot.py": bot(), "house_3_7_bot.py": bot()}
    write(tree | {"lee_2_8_bot.py": bot("own")}, "work")
    entries, _ = gather("work", opponents=gather("house")[0])
    notes = {(entry.name, entry.hand_in.id): entry.notes for entry in entries}
    assert notes["kim", "1"] == ("has the same code as house-2, kim-2",)
    assert notes["lee", "2"] == ("has the same id as kim-2",)


@pytest.mark.parametrize(
    "layout",
    ["7-9 - ann - Oct {0}, 2026 105 PM/{1}", "HW_ann_attempt_2026-10-0{0}-13-05-00_{1}"],
)
def test_code_that_only_an_earlier_attempt_has_is_named(layout):
    files = [(1, "bot.py"), (1, "odds.py"), (1, "old.pdf"), (2, "odds.py")]
    write({layout.format(*file): "X = 1" for file in files}, "work")
    _, [left_out] = gather("work")
    assert left_out.notes[-1] == "did not use bot.py, which only an earlier attempt has"


def test_dates_and_data_are_not_canvas(hand_in):
    entries, _ = hand_in({"a_2026_11_12_x.py": bot(1), "b.py": bot(2), "w_64_32_last.json": ""})
    assert entries.keys() == {"a_2026_11_12_x", "b"}


def test_moodle(hand_in):
    entries, skipped = hand_in(
        {
            "Ann Kim_1_assignsubmission_file/bot.py": bot(1),
            "Ann Kim_1_assignsubmission_onlinetext/onlinetext.html": "",
            "Bo Lee_2_assignsubmission_file_/bot.py": bot(2),
            "Cy Cho_3_assignsubmission_file_bot.py": bot(3),
            "이서연_4_assignsubmission_file/나의 봇.py": bot(4),
            "Team Blue-Di Oh_5_assignsubmission_file/bot.py": bot(5),
            "Team Blue-Ha-eun Yu_6_assignsubmission_file/bot.py": bot(5),
            "Jean-Luc A_7_assignsubmission_file/bot.py": bot(7),
            "Jean-Paul B_8_assignsubmission_file/bot.py": bot(7),
            "Ed No_9_assignsubmission_onlinetext/onlinetext.html": "",
        }
    )
    assert {name: entry.hand_in.id for name, entry in entries.items()} == {
        "Ann Kim": "1",
        "Bo Lee": "2",
        "Cy Cho": "3",
        "이서연": "4",
        "Team Blue": "5 6",
        "Jean-Luc A": "7",
        "Jean-Paul B": "8",
    }
    assert entries["이서연"].main == "나의 봇.py"
    assert entries["Jean-Luc A"].notes == ("has the same code as Jean-Paul B",)
    assert skipped.keys() == {"Ed No"}


def test_blackboard(hand_in):
    entries, skipped = hand_in(
        {
            "HW_1_a_kim_attempt_2026-03-01-10-00-00_old.py": bot("old"),
            "HW_1_a_kim_attempt_2026-03-02-09-00-00_bot.py": bot("new"),
            "HW_1_a_kim_attempt_2026-03-02-09-00-00.txt": "receipt",
            "HW_1_blee_attempt_2026-03-01-09-00-00.txt": "receipt",
            "HW_1_blee_attempt_2026-03-02-09-00-00.txt": "receipt",
        }
    )
    assert entries["a_kim"].files == {"bot.py": bot("new").encode()}
    assert entries["a_kim"].notes == (
        "took the latest of 2 attempts, 2026-03-02-09-00-00",
        "did not use old.py, which only an earlier attempt has",
    )
    assert skipped.keys() == {"blee"}
    assert skipped["blee"].startswith("No file was handed in (took the latest of 2 attempts")


YAML = """\
submission_1:
  :submitters:
  - :name: 이서연
    :sid: 007
  :created_at: !ruby/object:Time 2026-03-01
submission_2:
  :submitters:
  - {":name": Bo, ":sid": "8"}
  - {":name": Cy, ":sid": , ":email": cy@example.org}
"""
CSV = "\ufeffFirst Name,Last Name,Student ID,Submission ID\nAnn,Kim,007,1\nBo,,8,2\nNo,Show,9,\n"


@pytest.mark.parametrize(
    ("suffix", "text", "ids", "absent"),
    [
        ("yml", YAML, {"이서연": "007", "Bo & Cy": "8 cy@example.org"}, set()),
        ("csv", CSV, {"Ann Kim": "007", "Bo": "8"}, {"No Show"}),
        ("yml", "a: [", {"submission_1": "", "submission_2": ""}, set()),
    ],
)
@pytest.mark.slow
def test_gradescope(hand_in, suffix, text, ids, absent):
    tree = {f"export/submission_{n}/bot.py": bot(n) for n in (1, 2)}
    entries, skipped = hand_in({**tree, f"export/submission_metadata.{suffix}": text})
    assert {name: entry.hand_in.id for name, entry in entries.items()} == ids
    assert skipped.keys() == absent
    assert all(entry.hand_in.id or "cannot be read" in entry.notes[0] for entry in entries.values())


@pytest.mark.parametrize("folder", ["hw-1-submissions", "clones"])
@pytest.mark.slow
def test_github_classroom_and_the_teachers_starter(hand_in, folder):
    tree = {}
    for user in ("ann", "bo-lee", "cy"):
        home = f"{folder}/hw-1-{user}"
        tree |= {f"{home}/bot.py": bot("starter"), f"{home}/.git/HEAD": ""}
        tree[f"{home}/test_bot.py"] = "from bot import should_draw\ndef test_it(): pass"
        if user != "cy":
            tree[f"{home}/mine.py"] = bot(user)
    write({"given.py": bot("starter")})
    entries, skipped = hand_in(tree, starter="given.py")
    mains = {name: entry.main for name, entry in entries.items()}
    assert (mains, skipped) == ({"ann": "mine.py", "bo-lee": "mine.py", "cy": "bot.py"}, {})
    assert entries["ann"].notes == ("took mine.py, not the untouched starter bot.py",)


def test_a_download_beside_other_bots(hand_in):
    download = zipped({"ann_1_2_bot.py": bot(1), "bo_3_4_bot.py": bot(2)})
    entries, _ = hand_in({"submissions.zip": download, "bot.py": bot(3)})
    assert contents(entries) == {name: ["bot.py"] for name in ("ann", "bo", "bot")}


def test_without_a_starter_equal_files_are_copies(hand_in):
    tree = {f"{name}/bot.py": bot() for name in ("ann", "bo", "cy")}
    entries, _ = hand_in(tree | {"ann/scratch.py": bot("scratch")})
    assert entries["ann"].notes == ("took bot.py, not scratch.py", "has the same code as bo, cy")


def test_brightspace(hand_in):
    entries, skipped = hand_in(
        {
            "21-9 - Ann Kim - Sep 30, 2026 1135 PM/bot.py": bot("September"),
            "21-9 - Ann Kim - Oct 1, 2026 1205 AM/bot.py": bot("night"),
            "21-9 - Ann Kim - Oct 1, 2026 105 PM/bot.py": bot("last"),
            "21-9 - Ann Kim - Oct 1, 2026 1100 AM/bot.py": bot("morning"),
            "22-9 - Bo - Lee - Oct 1, 2026 900 AM - my - bot.py": bot(2),
            "23-9 - Cy - 1 août 2026 0900/bot.py": bot(3),
            "23-9 - Cy - 2 juin 2026 0900/bot.py": bot(4),
            "index.html": "",
        }
    )
    ann = entries["Ann Kim"]
    assert (ann.hand_in.id, ann.hand_in.site, ann.hand_in.time) == (
        "21",
        "Brightspace",
        "2026-10-01T13:05:00",
    )
    assert ann.hand_in.download_names == ("21-9 - Ann Kim - Oct 1, 2026 105 PM",)
    assert ann.files == {"bot.py": bot("last").encode()}
    assert entries["Bo - Lee"].main == "my - bot.py"
    assert skipped.keys() == {"Cy"}
    assert "dates cannot be read" in skipped["Cy"]


@pytest.mark.parametrize("word", ["Tentative", "시도"])
@pytest.mark.slow
def test_blackboard_in_other_languages(hand_in, word):
    attempts = [("ann", 1), ("ann", 2), ("bo", 1)]
    tree = {f"HW_{who}_{word}_2026-03-0{n}-10-00-00_bot.py": bot(n) for who, n in attempts}
    entries, _ = hand_in(tree)
    times = {name: entry.hand_in.time for name, entry in entries.items()}
    assert times == {"ann": "2026-03-02T10:00:00", "bo": "2026-03-01T10:00:00"}


@pytest.mark.parametrize(
    ("path", "name", "number", "late"),
    [
        ("LATE_anon_Qr7tU_98767_bot.py", "anon_Qr7tU", "Qr7tU", True),
        ("Default group_assignsubmission_file/bot.py", "Default group", "", False),
    ],
)
@pytest.mark.slow
def test_names_with_no_number(hand_in, path, name, number, late):
    entries, _ = hand_in({path: bot()})
    assert (entries[name].hand_in.id, entries[name].hand_in.late) == (number, late)


@pytest.mark.parametrize(
    "layout",
    [
        "{}@example.edu_501_quacks_1_1_bot.py",
        "{}_501_quacks_1_1_bot.py",
        "{}_hw_3_1_bot.py",
        "{}_kim_final_2026-03-01-10-00-00_bot.py",
    ],
)
@pytest.mark.slow
def test_unknown_layouts_give_no_ids(hand_in, layout):
    entries, _ = hand_in({layout.format(name): bot(name) for name in ("ann", "bo")})
    assert [(entry.hand_in.site, entry.hand_in.id) for entry in entries.values()] == [("", "")] * 2


def test_equal_ids_are_pointed_out():
    write({"ann_1_5_bot.py": bot(1), "bo_1_6_bot.pdf": "", "cy_2_7_bot.py": bot(2)}, "work")
    (ann, cy), (bo,) = gather("work")
    assert (ann.notes, bo.notes) == (("has the same id as bo",), ("has the same id as ann",))
    assert cy.notes == ()


def test_an_async_function_is_still_the_bot(hand_in):
    entries, _ = hand_in({"ann_1234_56789_mine.py": "async " + bot()})
    assert entries["ann"].main == "mine.py"


@pytest.mark.parametrize("top", ["", "sep=;\n", "Homework 1\n\nExported today;;\n"])
@pytest.mark.slow
def test_gradescope_list_from_a_spreadsheet(hand_in, top):
    text = f"{top}Name;Student ID;Submission ID\nAnn\xa0Kim;12.0;1.0\nBo;007;2\nTotal;;\n"
    tree = {f"submission_{n}/bot.py": bot(n) for n in (1, 2)}
    entries, skipped = hand_in(tree | {"submission_metadata.csv": text})
    assert {name: entry.hand_in.id for name, entry in entries.items()} == {
        "Ann Kim": "12",
        "Bo": "007",
    }
    assert not skipped
