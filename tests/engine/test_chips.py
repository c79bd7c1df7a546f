import copy
import pickle

import pytest

from engine import Chip
from tests.engine.invariants import BOX


@pytest.mark.parametrize("code", BOX)
def test_a_chip_equals_and_hashes_as_its_code(code):
    chip = Chip.from_code(code)
    assert (chip, chip.code, hash(chip), repr(chip)) == (code, code, hash(code), code)
    assert Chip(chip.color, chip.value) is Chip.from_code(str(chip)) is chip


def test_k_is_black_and_b_is_blue():
    assert f"{Chip.from_code('K1')}, {Chip.from_code('B4')}" == "black 1, blue 4"


@pytest.mark.parametrize("code", ["B3", "O2", "X1", "", None, 1])
def test_only_chips_in_the_box_exist(code):
    with pytest.raises(ValueError, match="there is no chip"):
        Chip.from_code(code)


def test_a_chip_is_read_only_and_stays_itself_when_copied():
    chip = Chip("white", 3)
    with pytest.raises(AttributeError, match="read-only"):
        chip.value = 1
    assert copy.deepcopy(chip) is pickle.loads(pickle.dumps(chip)) is chip
