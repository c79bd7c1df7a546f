import inspect

import pytest

import arena
from arena.cli import main
from arena.options import OPTIONS, Options, flag
from tests.conftest import ROOT


@pytest.mark.parametrize("name", OPTIONS)
def test_an_option_is_a_flag_a_named_argument_and_in_the_docs(name):
    for job in [arena.run] if OPTIONS[name].only_for_runs else [arena.run, arena.compare]:
        assert inspect.signature(job).parameters[name].default is None
        assert name in {parameter.name for parameter in main.commands[job.__name__].params}
    assert f"`{flag(name)}" in (ROOT / "docs/commands.md").read_text(encoding="utf-8")


def test_the_flags_that_repeat_a_game_are_those_that_differ():
    options = Options(games=5, cards=False, test_tubes=True, seed=7, time_limit=2.5)
    assert " ".join(options.as_flags()) == "--no-cards --test-tubes --seed 7 --time-limit 2.5"
