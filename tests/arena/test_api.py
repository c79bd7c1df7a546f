import multiprocessing
import random
import re
from functools import partial

import pytest

import arena
from arena.system import LINUX


class Risky:
    def __init__(self, risk=0.2):
        self.risk = risk

    def should_draw(self, view):
        return view.me.explosion_chance <= self.risk


@pytest.mark.slow
def test_factories_are_tuned_without_writing_anything(desk):
    bots = {"sound": Risky, "reckless": partial(Risky, risk=1), "random": "random"}
    options = {"games": 30, "seed": 1, "trusted": True, "store": False}
    random.seed(5)
    first, second = arena.run(bots, jobs=1, **options), arena.run(bots, jobs=2, **options)
    assert random.random() == random.Random(5).random()
    assert first == second
    assert first.standings[0].bot == "sound"
    assert list(desk.folder.iterdir()) == []


@pytest.mark.slow
def test_two_runs_in_one_process_keep_their_own_folders_and_logs(desk):
    runs = [arena.run(["house", "random"], games=4, jobs=2, no_cards=True) for _ in range(2)]
    assert runs[0].seed != runs[1].seed
    for results in runs:
        assert results.folder.parent.name == "results"
        assert arena.standings(results.folder) == results
        assert (results.folder / "run.log").read_text().count("MainProcess playing") == 1


@pytest.mark.slow
def test_a_bot_that_cannot_be_pickled_still_plays_under_spawn(desk):
    desk.write(
        "tune.py",
        """
        import multiprocessing, types, arena
        if __name__ == "__main__":
            multiprocessing.set_start_method("spawn")
            bots = {"mine": lambda: types.SimpleNamespace(buy=lambda view: ()), "house": "house"}
            print(arena.run(bots, games=4, jobs=2, trusted=True, store=False).total_games)
        """,
    )
    assert desk.arena(python=["tune.py"]).stdout == "4\n"


@pytest.mark.slow
@pytest.mark.skipif(not LINUX, reason="only there are workers forked")
def test_on_linux_a_script_needs_no_main_guard_and_a_lambda_reaches_the_workers(desk):
    script = """
        import arena
        bots = {"mine": lambda view: False, "house": "house"}
        for out in ("first", "second"):
            print(arena.run(bots, games=4, jobs=2, trusted=True, out=out).total_games)
    """
    assert desk.arena(python=[desk.write("tune.py", script)]).stdout == "4\n4\n"
    assert "worker-1" in (desk.folder / "second/run.log").read_text()


# On Linux, the first is Python's default, in place of which workers are forked.
NOT_FORKED = [way for way in multiprocessing.get_all_start_methods()[int(LINUX) :] if way != "fork"]


@pytest.mark.slow
@pytest.mark.parametrize("method", NOT_FORKED)
def test_a_script_without_a_main_guard_is_told_to_add_one(desk, method):
    desk.write(
        "tune.py",
        f"""
        import multiprocessing, arena
        multiprocessing.set_start_method("{method}", force=True)
        try:
            arena.run(["house", "random"], games=2, jobs=2, trusted=True, store=False)
        except arena.ArenaError as error:
            print(error)
        """,
    )
    with desk.start(python=["tune.py"]) as script:
        said, _ = script.communicate(timeout=180)
    assert 'if __name__ == "__main__":' in said
    assert "--jobs" not in said


@pytest.mark.parametrize(
    ("bots", "options", "says"),
    [
        ([Risky, "house"], {}, "trusted=True"),
        (["house"], {"gmaes": 4}, "Did you mean games?"),
        (["house"], {"games": 2.5}, "whole number"),
        ([Risky()], {}, "is not a bot.*a function that makes it"),
        ([partial(lambda risk, view: True, risk=0.3)], {"trusted": True}, "view its first"),
    ],
)
def test_wrong_arguments_are_named(desk, bots, options, says):
    with pytest.raises(arena.UsageError, match=says):
        arena.run(bots, **options)


def test_results_in_place_of_a_folder_are_named(desk):
    results = arena.run(["house", "random"], games=2, jobs=1, trusted=True, store=False)
    for wrong in (results, results.folder):
        with pytest.raises(arena.UsageError, match="named by its folder"):
            next(arena.games(wrong))


def test_play_check_and_review_give_typed_results_and_print_nothing(desk, capsys):
    game = arena.play([Risky, "house"], seed=1, trusted=True)
    assert isinstance(game, arena.Played)
    assert (game.bots, game.scores) == (["Risky", "house"], game.events[-1]["scores"])
    checked = arena.check(Risky, against="house", games=2, trusted=True)
    assert isinstance(checked, arena.CheckResult)
    assert (checked.ok, checked.answers) == (True, ["should_draw"])
    arena.run([Risky, "house"], games=2, trusted=True, jobs=1, out="run")
    review = arena.review("run", "Risky", games=1)
    assert isinstance(review, arena.Review)
    assert (review.bot, review.games) == ("Risky", 1)
    assert capsys.readouterr() == ("", "")
    with pytest.raises(arena.UsageError, match="terminal"):
        arena.play(["human"])


def test_a_bots_words_stay_text_in_a_notebook():
    def should_draw(view):
        raise ValueError('"><img src=x>')

    options = {"seed": 1, "trusted": True, "on_fault": "ignore"}
    results = arena.run([should_draw, "house"], games=2, jobs=1, store=False, **options)
    comparison = arena.compare(should_draw, "house", games=4, jobs=1, **options)
    for shown in (results._repr_html_(), comparison._repr_html_()):
        assert "<table>" in shown
        assert "&lt;img src=x&gt;" in shown
    frame = arena.play([should_draw], **options)._repr_html_()
    assert re.findall(r"<(\w+)", frame) == ["div", "iframe"]
