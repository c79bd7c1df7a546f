from pathlib import Path

import pytest

from arena.classroom.runs import drop_old_games, league_runs
from arena.commands.run.job import resume
from arena.errors import ArenaError, UsageError
from arena.league.add import add
from arena.league.show import overview
from arena.league.text import how_to_settle
from arena.report.aliases import aliases_of, names_without_ids
from arena.store.reader import StoredRun
from arena.tournament.listener import Listener
from tests.arena.commands.pages import command, data_of
from tests.arena.league.conftest import bot, moodle, write_zip


class CutOff(Listener):
    def started(self, done, total):
        raise KeyboardInterrupt


@pytest.fixture
def term(term):
    term.add(moodle({"Ada Ames_1": bot(0), "Bo Berg_2": bot(4)}))
    return term


@pytest.mark.slow
def test_ranks_move_and_aliases_last(term):
    first = term.run("one", games=12)
    term.add(moodle({"Ada Ames_5": bot(4), "Bo Berg_6": bot(0)}))
    second = term.run("two", games=12)
    before, after = (
        next(row.rank for row in run.standings if row.bot == "Ada Ames") for run in (first, second)
    )
    ada = term.members["Ada Ames"].placings
    assert before == 3 > after
    assert (ada.ranks, ada.movement) == ({"one": before, "two": after}, before - after)
    for results in (first, second):
        with StoredRun(results.folder) as run:
            aliases = {who.name: alias for who, alias in aliases_of(run).items()}
        assert aliases == {name: one.placings.alias for name, one in term.members.items()}


@pytest.mark.slow
def test_only_the_servers_old_runs_lose_their_games_and_they_keep_their_standings(term):
    for name, by_server in (("one", False), (None, False), (None, True), (None, True)):
        term.run(name, by_server=by_server)
    before = term.members
    drop_old_games(term.league, keep=1)
    assert sorted(path.name for path in Path("L/runs").iterdir()) == ["one", "run-2", "run-4"]
    assert term.members == before
    with pytest.raises(ArenaError, match="already"):
        term.run("ONE")
    with pytest.raises(UsageError):
        term.run("../one")


@pytest.mark.slow
@pytest.mark.parametrize("first_by_server", [False, True])
def test_a_teachers_run_is_kept_and_never_shares_its_games_with_the_servers(term, first_by_server):
    with pytest.raises(KeyboardInterrupt):
        term.run(by_server=first_by_server, listener=CutOff())
    term.run(by_server=not first_by_server)
    teachers = "run-2" if first_by_server else "run-1"
    for _ in range(2):
        newest = term.run(by_server=True).folder
    drop_old_games(term.league, keep=1)
    assert {path.name for path in Path("L/runs").iterdir()} == {teachers, newest.name}


@pytest.mark.parametrize(
    ("go_on", "folders"),
    [
        (lambda term: term.run("one"), ["one"]),
        (lambda term: resume("L/runs/one", trusted=True, jobs=1), ["one"]),
        (lambda term: term.run("one", games=4), ["one", "one-cut-off-1"]),
    ],
)
@pytest.mark.slow
def test_a_run_that_was_cut_off_counts_once_it_is_finished(term, go_on, folders):
    with pytest.raises(KeyboardInterrupt):
        term.run("one", listener=CutOff())
    assert (overview(term.league).runs, overview(term.league).unfinished) == ([], ["one"])
    go_on(term)
    assert (overview(term.league).runs, overview(term.league).unfinished) == (["one"], [])
    assert sorted(path.name for path in Path("L/runs").iterdir()) == folders


@pytest.mark.slow
def test_a_run_records_what_played_whatever_becomes_ready_meanwhile(term):
    term.read("Name\nAda Ames\nBo Berg\nCy Cole\n")

    class Meanwhile(Listener):
        def field(self, entries, skipped):
            term.upload("Cy Cole", bot(3))
            term.upload("Bo Berg", bot(5))

    term.run(listener=Meanwhile())
    [run] = league_runs(term.league)
    assert {name: bot.version for name, bot in run.field.items()} == {
        "Ada Ames": 1,
        "Bo Berg": 1,
        "Cy Cole": 0,
    }


@pytest.mark.slow
def test_a_resumed_run_reaches_the_standings_at_once(term):
    term.run("one")
    games = resume("L/runs/one", games=8, trusted=True, jobs=1).total_games
    assert [run.games for run in league_runs(term.league)] == [games]


@pytest.mark.slow
def test_a_change_of_rules_or_reference_bots_is_noted(term):
    term.run("one")
    term.run("two")
    term.league.contest_file.write_text('games = 2\nplayers = 2\ncards = false\nbots = ["random"]')
    term.run("three")
    changes = ["cards changed from true to false", "reference bots changed from house to random"]
    assert overview(term.league).changes == {"three": changes}
    assert changes[1] in command("league", "show", "L")
    assert f"three: {changes[0]}" in command("league", "show", "L", "Ada Ames")


@pytest.mark.slow
def test_a_final_is_among_the_members_who_are_in(term):
    term.add(moodle({"Cy Cole_3": bot(3), "Di Dorn_4": bot(2)}))
    term.run("one")
    command("league", "remove", "L", "Bo Berg", "--why", "copied")
    flags = ("--games", 2, "--trusted", "-j", 1, "--real-names")
    command("final", "L/runs/one", "-o", "final.html", *flags)
    finalists = data_of(Path("final.html").read_text(encoding="utf-8"))["finalists"]
    assert sorted(finalists) == ["Ada Ames", "Cy Cole", "Di Dorn"]


@pytest.mark.slow
def test_namesakes_are_settled_one_by_one_and_no_page_has_their_old_id(term):
    term.add(moodle({"Al Lee_71": bot(1), "Al Lee_72": bot(2)}))
    week_2 = write_zip("week2.zip", moodle({"Al Lee_92": bot(3), "Al Lee_91": bot(5)}))
    refused = [one for one in add(term.league, [week_2], trusted=True) if one.result == "refused"]
    advice = how_to_settle(term.league, [week_2], refused)
    for number, member in (("92", "71"), ("91", "72")):
        assert f"--only {number} --as WHO" in advice
        term.add(week_2, only=number, who=member)
    with StoredRun(term.run().folder) as run:
        shown = {who.id: name for who, name in names_without_ids(run).items()}
    assert shown == {"92": "Al Lee (1)", "91": "Al Lee (2)"}
