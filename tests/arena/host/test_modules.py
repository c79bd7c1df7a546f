"""The cases for which a bot's modules need both a private name and a plain one."""

import sys
from concurrent.futures import ThreadPoolExecutor
from types import ModuleType

import pytest

import arena
from arena.host.modules import OwnModules
from engine import make_view

PLAN = """
from __future__ import annotations
from dataclasses import dataclass
from typing import ClassVar
@dataclass
class Plan:
    kinds: ClassVar[list] = []
    limit: int = 4
"""


def draws(player):
    view = make_view(pot="W1")
    return player(view, view.decision)


def folder_bot(desk, name, source, files):
    for path, text in {"bot.py": source, **files}.items():
        desk.write(f"{name}/{path}", text)
    return arena.load(name)


def test_a_lone_file_is_in_sys_modules_while_it_answers(desk):
    source = """
        from __future__ import annotations
        from dataclasses import dataclass
        def should_draw(view):
            @dataclass
            class Plan:
                limit: int = 4
            return Plan().limit == 4
    """
    assert draws(arena.load(desk.write("lone.py", source)))


@pytest.mark.parametrize("module", ["helpers", "tools.more", "random", "engine.rules"])
def test_a_class_is_pickled_whatever_its_module_is_called(desk, module):
    source = f"""
        import pickle
        from {module} import Plan
        def should_draw(view): return pickle.loads(pickle.dumps(Plan(3))) == Plan(3)
    """
    assert draws(folder_bot(desk, "ann", source, {module.replace(".", "/") + ".py": PLAN}))


@pytest.mark.parametrize("loads", ["loads", "_loads"])
@pytest.mark.parametrize("module", ["helpers", "tools.more", "engine.odds"])
def test_a_pickle_from_home_finds_the_class_that_the_bot_imports(desk, module, loads):
    source = rf"""
        import pickle
        def should_draw(view):
            plan = pickle.{loads}(b"c{module}\nPlan\n(tR.")
            from {module} import Plan
            return type(plan) is Plan
    """
    player = folder_bot(desk, "ann", source, {module.replace(".", "/") + ".py": PLAN})
    assert draws(player)
    assert module not in sys.modules


def test_the_callers_module_of_the_same_name_is_left_alone(desk, monkeypatch):
    callers = ModuleType("helpers")
    monkeypatch.setitem(sys.modules, "helpers", callers)
    source = "import helpers\ndef should_draw(view): return helpers.Plan().limit == 4"
    assert draws(folder_bot(desk, "ann", source, {"helpers.py": PLAN}))
    assert sys.modules["helpers"] is callers


def test_a_module_may_put_another_object_in_its_place(desk):
    source = "import limits\ndef should_draw(view): return limits['white'] == 4"
    files = {"limits.py": "import sys\nsys.modules[__name__] = {'white': 4}"}
    player = folder_bot(desk, "ann", source, files)
    assert [draws(player), draws(player)] == [True, True]


def test_a_bot_and_one_that_it_loads_each_have_their_helpers(desk):
    inner = "def should_draw(view):\n    import helpers\n    return helpers.NAME == 'bo'"
    desk.write("bo/bot.py", inner)
    desk.write("bo/helpers.py", "NAME = 'bo'")
    outer = f"""
        import arena, helpers
        bo = arena.load({str(desk.folder / "bo")!r})
        def should_draw(view): return bo(view, view.decision) and helpers.NAME == 'ann'
    """
    assert draws(folder_bot(desk, "ann", outer, {"helpers.py": "NAME = 'ann'"}))


def test_a_bot_that_is_closed_during_an_import_makes_it_skip_no_finder(desk):
    desk.write("bot.py", "import helper")
    desk.write("helper.py", "")
    loading, closing = (OwnModules(str(desk.folder), "bot.py", lambda it: it()) for _ in range(2))
    # As if another thread closed it just while Python asks it, one place before the right finder.
    closing.find_spec = lambda *_: closing.close()
    try:
        assert loading.run_afresh().helper
    finally:
        loading.close()


def test_built_in_bots_load_in_threads_and_leave_the_callers_in_place():
    from bots import investor

    def load_and_look(_):
        return draws(arena.load("planner")) and sys.modules["bots.investor"] is investor

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as pool:
            assert all(pool.map(load_and_look, range(60)))
    finally:
        sys.setswitchinterval(interval)
