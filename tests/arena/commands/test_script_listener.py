import csv
import warnings

import pytest

import arena
from arena.commands.report import report
from arena.commands.standings import render
from arena.tournament.listener import Listener

QUICK = {"games": 4, "seed": 1, "trusted": True, "jobs": 1}


class Typo:
    def should_draw(self, view):
        return view.me.explosion_chanse < 0.2


WHERE = f"test_script_listener.py, line {Typo.should_draw.__code__.co_firstlineno + 1}: "


@pytest.mark.parametrize("store", [False, True])
def test_a_fault_is_in_its_row_and_in_one_warning_at_the_callers_line(desk, store):
    with pytest.warns(RuntimeWarning, match="Typo had a fault.*explosion_chanse") as caught:
        results = arena.run([Typo, "house"], store=store, **QUICK)
    assert [one.filename for one in caught] == [__file__]
    faults = {row.bot: row.first_fault for row in results.standings}
    assert faults["house"] is None
    assert faults["Typo"].startswith(WHERE)
    heading, _, typo = csv.reader(render(results, "csv").splitlines())
    assert typo[heading.index("first_fault")] == faults["Typo"]


@pytest.mark.slow
def test_raise_stops_a_run_a_comparison_and_a_game(desk):
    for job in (
        lambda **how: arena.run([Typo, "house"], store=False, **QUICK, **how),
        lambda **how: arena.compare(Typo, "house", **QUICK, **how),
        lambda **how: arena.play([Typo], trusted=True, **how),
    ):
        with pytest.raises(arena.ArenaError, match=WHERE):
            job(on_fault="raise")
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            job(on_fault="ignore")
        with pytest.raises(arena.UsageError, match="on_fault"):
            job(on_fault="rise")


def test_a_stopped_run_keeps_the_game_with_the_fault(desk):
    with pytest.raises(arena.ArenaError, match="The games so far are in kept"):
        arena.run([Typo, "house"], out="kept", on_fault="raise", **QUICK)
    assert arena.standings("kept").standings[-1].first_fault.startswith(WHERE)


def test_a_bot_that_cannot_load_is_never_passed_over(desk):
    broken = desk.write("broken.py", "1 / 0\ndef buy(view): return ()")
    with pytest.warns(RuntimeWarning, match="broken was left out.*ZeroDivisionError"):
        arena.run([broken, "house", "random"], store=False, **QUICK)
    with pytest.raises(arena.ArenaError, match="broken was left out"):
        arena.run([broken, "house", "random"], on_fault="raise", **QUICK)
    with pytest.raises(arena.ArenaError, match=r"only one bot can play.*\nbroken: .*ZeroDivision"):
        arena.run([broken, "house"], **QUICK)


def test_only_progress_prints(capsys):
    arena.run(["house", "random"], store=False, **QUICK)
    assert capsys.readouterr() == ("", "")
    arena.run(["house", "random"], store=False, progress=True, **QUICK)
    out, err = capsys.readouterr()
    assert not out
    assert "4 of 4 games" in err


def test_an_anonymous_report_does_not_hold_the_first_fault(desk):
    desk.write("ada.py", "def buy(view): raise ValueError('lovelace')")
    arena.run(["ada.py", "house"], out="run", on_fault="ignore", **QUICK)
    page = report(desk.folder / "run", None, True, (), None, Listener())
    assert "lovelace" not in page.read_text(encoding="utf-8")
