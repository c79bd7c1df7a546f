import json
import re
import zipfile
from random import Random

import pytest

import arena
from arena.commands.similar.job import find_pairs, similar
from arena.commands.similar.result import describe
from arena.entries.starters import starter
from arena.lessons.course import lessons
from arena.tournament.field import gather
from arena.tournament.listener import Listener
from benchmarks import generated_class as copies
from benchmarks.copies import as_authors, listed_by_us, read_class
from tests.arena.commands.pages import command, json_from
from tests.conftest import ROOT, UNASKED

KEEN = copies.keen_student(Random(5))
INVESTOR = (ROOT / "bots" / "investor.py").read_text(encoding="utf-8")
FIRST_TUTORIAL = (ROOT / "arena" / "copies" / "tutorial.py.txt").read_text(encoding="utf-8")
PLANNER = (ROOT / "bots" / "planner.py").read_text(encoding="utf-8")


def by_code(sources):
    return find_pairs(as_authors(sources), [], None, 1, Listener())


def test_code_is_the_same_whatever_was_renamed_reordered_or_padded():
    sources = {one.__name__: one(KEEN) for one in (copies.renamed, copies.reordered, copies.padded)}
    result = by_code({"ada": KEEN, "other": copies.keen_student(Random(6)), **sources})
    shares = {pair.bots[1]: pair.code for pair in result.pairs if pair.bots[0] == "ada"}
    assert shares == dict.fromkeys(sources, 1)
    assert not any("other" in pair.bots for pair in result.pairs)
    for line in result.pairs[0].lines[0]:
        assert (sources | {"ada": KEEN})[line.bot].splitlines()[line.line - 1].strip() == line.text


@pytest.mark.slow
def test_beginners_and_broken_files_are_no_pairs():
    random = Random(1)
    sources = {f"s{n}": copies.beginner(random) for n in range(20)}
    assert not by_code(sources | {"broken": "def (", "deep": "x = " + "-" * 3000 + "1"}).pairs


def test_a_quoted_line_cannot_steer_the_terminal():
    source = KEEN.replace("\n", "  # \x1b[2J\n")
    text = describe(by_code({"ada": source, "bob": source}))
    assert "ada and bob: code 100%" in text
    assert "no verdict" in text
    assert "\x1b" not in text


def test_a_built_in_bot_in_disguise_is_noted_unless_it_is_the_starter(desk):
    desk.write("ada.py", copies.padded(INVESTOR))
    desk.write("bob.py", "def should_draw(view): return view.me.explosion_chance <= 0.15")
    desk.write("cy.py", "import arena\nchoose = arena.load('expert')")
    entries, _ = gather(["ada.py", "bob.py", "cy.py"])
    assert [entry.notes for entry in entries] == [
        ("has 100% of the code of the built-in bot investor",),
        (),
        ("imports the built-in bot expert",),
    ]
    assert not gather(["ada.py"], [desk.write("given.py", INVESTOR)])[0][0].notes


@pytest.mark.slow
def test_a_run_remembers_its_starter(desk):
    desk.write("contest.toml", f"starter = '{desk.write('given.py', KEEN)}'")
    bots = [desk.write(f"s{n}.py", f"{KEEN}\nMINE = {n}") for n in range(2)]
    arena.run(bots, games=1, trusted=True, jobs=1, out="without")
    arena.run(bots, games=1, trusted=True, jobs=1, out="with", contest="contest.toml")
    assert similar(desk.folder / "without", by_play=False).pairs
    assert not similar(desk.folder / "without", by_play=False, starters=["given.py"]).pairs
    (desk.folder / "given.py").unlink()
    assert not similar(desk.folder / "with", by_play=False).pairs


@pytest.mark.slow
def test_play_finds_hidden_code_but_not_plain_rules_or_coins(desk):
    plain = "def should_draw(view): return view.me.explosion_chance <= 0.25"
    coin = "def choose(view, decision): return view.rng.choice(decision.choices)"
    sources = {"hidden": copies.encoded(PLANNER), "a": plain, "b": plain, "c": coin, "d": coin}
    sources["quits"] = "import os\ndef should_draw(view): os._exit(1)"
    bots = [desk.write(f"{name}.py", source) for name, source in sources.items()]
    arena.run(bots, against=["house"], games=1, jobs=1, out="run")
    result = json.loads(desk.arena("similar", "run", "--format", "json", *UNASKED).stdout)
    (pair,) = result["pairs"]
    assert (pair["bots"], pair["code"], pair["play"]) == (["hidden", "planner"], 0, 1)
    assert pair["answers"]
    assert "quits" in result["notes"][0]


@pytest.mark.slow
def test_two_who_hit_on_one_small_rule_are_no_pair_by_play():
    sources = read_class("tuning_2").sources
    assert not listed_by_us({name: sources[name] for name in ("s015", "s085")}, by_play=True)


@pytest.mark.slow
def test_a_run_in_format_1_is_compared(desk):
    with zipfile.ZipFile(ROOT / "tests/arena/store/format_1.zip") as archive:
        archive.extractall("old")
    result = similar(next(desk.folder.rglob("run.sqlite")).parent, by_play=False)
    assert result.entries
    assert "--starter" in result.notes[-1]


@pytest.mark.slow
def test_many_copies_do_not_hide_each_other_and_are_told_as_one_group():
    names = [f"s{n:02}" for n in range(60)]
    result = by_code({**dict.fromkeys(names, KEEN), "ada": PERSONAL, "bob": PERSONAL})
    assert len(result.pairs) == 60 * 59 // 2 + 1
    assert sorted(result.groups) == [["ada", "bob"], names]
    assert len(describe(result).splitlines()) < 70


def test_a_group_is_joined_through_a_bot_that_is_like_two_others():
    other = copies.keen_student(Random(6))
    both = KEEN + other.replace("def ", "def old_")
    result = by_code({"ada": KEEN, "both": both, "cy": other})
    assert (len(result.pairs), result.groups) == (2, [["ada", "both", "cy"]])


PLAIN = "def should_draw(view):\n    return view.me.explosion_chance <= 0.25\n"
PERSONAL = "# my grandma says never push your luck\n" + PLAIN
KEEPS_SOMETHING_PERSONAL = {
    "a comment": PERSONAL,
    "a comment in the starter": starter().decode() + "# tried pumpkins, they were rubbish",
    "names": "def should_draw(view):\n    kaboom, treshhold = view.me.explosion_chance, 0.25\n"
    "    return kaboom <= treshhold",
    "numbers": "def should_draw(view): return view.me.explosion_chance < 0.43 - view.round * 0.031",
    "a print": PLAIN.replace("    return", "    print('i keep stiring the cauldren')\n    return"),
    "a comment with a power": "# sigma²\n" + PERSONAL,
    "only unusual words": "# Pumpkins forever, wizards unite!\n" + PLAIN,
    "Korean": "# 할머니께서 욕심을 부리면 솥이 터진다고 하셨으니 나는 일찍 멈추겠다\n" + PLAIN,
    "Chinese": "# 奶奶说做人不要太贪心见好就收才是长久之道\n" + PLAIN,
}
ANYONE_MIGHT_WRITE = {
    "the rule": PLAIN,
    "an obvious comment": "# Draw another chip if the chance of exploding is low\n" + PLAIN,
    "obvious names": "MAX_RISK = 0.3\ndef should_draw(view):\n    risk = view.me.explosion_chance\n"
    "    # stop if too risky\n    return risk < MAX_RISK",
    "an obvious comment in French": "# on pioche si le risque est faible\n" + PLAIN,
    "an obvious comment in Korean": "# 터질 확률이 낮으면 계속 뽑는다\n" + PLAIN,
    "a heading": "# CS 142, homework 27, due Monday 2026-10-27 (27.10.26, 23:59)\n" + PLAIN,
    "one odd number": PLAIN.replace("0.25", "0.27"),
    "the starter": starter().decode().replace("== 0", "<= 0.25"),
    "the first release's tutorial": FIRST_TUTORIAL,
    **{f"the solution for {each.boss}": each.solution for each in lessons() if each.solution},
}


@pytest.mark.parametrize("name", [*KEEPS_SOMETHING_PERSONAL, *ANYONE_MIGHT_WRITE])
def test_equal_short_bots_are_a_pair_only_if_they_have_something_personal(name):
    source = (KEEPS_SOMETHING_PERSONAL | ANYONE_MIGHT_WRITE)[name]
    result = by_code({"ada": source, "bob": source, "cy": PLAIN})
    assert result.groups == ([["ada", "bob"]] if name in KEEPS_SOMETHING_PERSONAL else [])


def test_student_numbers_that_differ_in_their_last_digits_are_not_one_mark():
    sources = {f"s{n}": f"# 2023145{n} 555123456{n} 999111222{n}\n{PLAIN}" for n in (1, 2)}
    assert not by_code(sources).pairs
    (pair,) = by_code({"ada": sources["s1"], "bob": sources["s1"]}).pairs
    assert "20231451" in pair.marks


def test_a_heading_that_the_whole_class_has_is_nobodys():
    pledge = "# Pledge: upon mine honour, I neither gave nor received unauthorized aid.\n"
    assert not by_code({f"s{n}": f"{pledge}# {'xyz' * n}\n{PLAIN}" for n in range(1, 9)}).pairs


def test_a_heading_that_two_have_above_other_code_is_no_pair():
    pledge = "# Pledge: upon mine honour, I neither gave nor received unauthorized aid.\n"
    other = "def buy(view, choices):\n    return choices[len(choices) // 2]\n"
    assert not by_code({"ada": pledge + PERSONAL, "bob": pledge + other}).pairs
    assert by_code({"ada": PERSONAL + pledge, "bob": other + pledge}).pairs


@pytest.mark.slow
def test_students_who_followed_the_lessons_are_no_pair_by_code_or_by_play():
    taught = [FIRST_TUTORIAL, *(lesson.solution for lesson in lessons()[-4:-1])]
    sources = {f"{name}{n}": source for n, source in enumerate(taught) for name in ("ada", "bob")}
    assert not listed_by_us(sources, by_play=True)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["tuning_1", "tuning_2"])
def test_the_classes_that_the_thresholds_were_chosen_on(name):
    sources, planted = read_class(name)
    expected = {frozenset((copier, copy.source)) for copier, copy in planted.items()}
    # Some of what these two share is in the lessons, and the rest is just too little.
    missed = {frozenset(("s100", "s130"))} if name == "tuning_1" else set()
    assert listed_by_us(sources, by_play=False) == expected - missed


@pytest.mark.parametrize(
    "breaks",
    [
        lambda code: "\n".join(line.strip() for line in code.splitlines()),
        lambda code: re.sub("'(.*?)'", "\u2018\\1\u2019", code),
        lambda code: code.replace("):", ":", 1),
    ],
    ids=["indentation", "quotes", "a bracket"],
)
def test_a_copy_with_a_syntax_error_is_still_a_copy(breaks):
    broken = breaks(copies.renamed(KEEN))
    with pytest.raises(SyntaxError):
        compile(broken, "bot.py", "exec")
    (pair,) = by_code({"ada": KEEN, "bob": broken}).pairs
    assert pair.code > 0.9


def found(*words):
    return json_from("similar", *words, "--code-only")


@pytest.fixture
def week(desk):
    """A stored run of a Blackboard download, in which bob's copy of ada's bot does not load."""
    for who, day, source in (("ada", 2, KEEN), ("bob", 1, f"{KEEN}\n("), ("cy", 3, PERSONAL)):
        desk.write(f"class/Quacks_{who}_attempt_2026-03-0{day}-14-05-09_bot.py", source)
    arena.run(["class"], games=1, trusted=True, jobs=1, out="run")


def test_a_run_keeps_the_code_that_did_not_load_and_who_came_first(week):
    (pair,) = found("run")["pairs"]
    assert (pair["bots"], pair["first"]) == (["ada", "bob"], "bob")
    assert "Verified" in command("verify", "run", "-j", 1)


def test_an_archive_is_compared_with_the_class_and_not_with_itself(desk, week):
    other = copies.keen_student(Random(6))
    for name, source in {"cy": PERSONAL, "old1": other, "old2": other}.items():
        desk.write(f"last_year/{name}.py", source)
    arena.run(["last_year"], games=1, trusted=True, jobs=1, out="old_run")
    for archive in ("last_year", "old_run", "last_year/cy.py"):
        result = found("run", "--archive", archive)
        assert sorted(result["groups"]) == [["ada", "bob"], ["cy", "cy (archive)"]]
        assert result["entries"] == 3
    twice = found("run", "--archive", "last_year", "--archive", "old_run")
    assert ["cy", "cy (archive 2)", "cy (archive)"] in twice["groups"]


def test_an_archive_with_no_bot_and_a_folder_of_bots_are_refused(desk, week):
    desk.write("notes.docx", "")
    assert "holds no bot" in command("similar", "run", "--archive", "notes.docx", status=2)
    assert "holds no bot" in command(
        "similar", "run", "--archive", desk.write("a.csv", "x"), status=2
    )
    assert "out.html" in command("similar", "run", "-o", "out.txt", status=2)
    assert "neither a run nor a league" in command("similar", "class", status=2)


def test_a_contest_may_have_several_starters(desk):
    other = copies.keen_student(Random(6))
    desk.write("contest.toml", f"starter = {[desk.write('a.py', KEEN), desk.write('b.py', other)]}")
    sources = [KEEN, KEEN, other, other]
    bots = [desk.write(f"s{n}.py", source) for n, source in enumerate(sources)]
    results = arena.run(bots, games=1, trusted=True, jobs=1, out="with", contest="contest.toml")
    assert all("is the untouched starter" in row.notes for row in results.standings)
    assert not found("with")["pairs"]
    arena.run(bots, games=1, trusted=True, jobs=1, out="without")
    assert found("without", "--starter", "a.py")["groups"] == [["s2", "s3"]]
    assert not found("without", "--starter", "a.py", "--starter", "b.py")["pairs"]
