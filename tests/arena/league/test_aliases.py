import pytest

from arena.classroom.database import transaction
from arena.classroom.newcomers import Newcomers
from arena.errors import UsageError
from arena.league.show import overview
from arena.records.people import Identity
from tests.arena.commands.pages import command
from tests.arena.league.conftest import Term


@pytest.fixture
def league(desk):
    league = Term("name,id\nAda Ames,1\nBo Bérg,2\n").league
    league.choose_alias(league.member("1"), " Big  Cauldron")
    return league


@pytest.mark.parametrize(
    "alias",
    [
        "big cauldron",
        "\u0412ig \u0421\u0430uldr\u043en",  # Cyrillic.
        "Big Cauldr\u03bfn",  # Greek.
        "\uff22ig CauIdr0n",
        "Big Caul\u200ddron",
        "expert",
        "\u0435\u0445\u0440\u0435rt",
    ],
)
def test_an_alias_may_not_look_like_anothers_or_a_built_in_bots_name(league, alias):
    with pytest.raises(UsageError, match="not free"):
        league.choose_alias(league.member("2"), alias)


@pytest.mark.parametrize("alias", ["<b>", "x" * 31, "x", "x\u200d", "\u0301ab", "ab\u202ecd", "=1"])
def test_an_alias_is_a_short_plain_name(league, alias):
    with pytest.raises(UsageError, match="2 to 30"):
        league.choose_alias(league.member("2"), alias)


def test_words_of_any_script_are_kept_as_typed(league):
    assert league.member("1").alias == "Big Cauldron"
    for alias in (
        "हिन्दी",
        "น้ำใจ",
        "Witch\u2019s Brew",
        "Котёл",
        "김치",
        "Tiếng Việt",
        "BIG cauldron",
    ):
        league.choose_alias(league.member("1"), alias)
        assert league.member("1").alias == alias


@pytest.mark.parametrize("alias", ["Bo Bérg", "berg bo", "\u0412\u043e Berg"])
def test_the_teacher_is_told_of_a_classmates_name_and_not_of_ones_own(league, alias):
    def warnings():
        return [note for row in overview(league).members for note in row.notes if "alias" in note]

    league.choose_alias(league.member("2"), alias)
    assert warnings() == []
    league.choose_alias(league.member("2"), "Owl")
    league.choose_alias(league.member("1"), alias)
    assert warnings() == [f"their alias, {alias}, looks like the name of Bo Bérg"]


def test_the_teacher_can_reset_an_alias(league):
    said = command("league", "alias", "L", "Ada Ames")
    assert (alias := league.member("1").alias) != "Big Cauldron"
    assert alias in said


def test_an_alias_does_not_take_a_newcomers_name(league):
    league.choose_alias(league.member("1"), "Cy Cole")
    with transaction(league.folder, write=True) as db:
        Newcomers(db).add_student([Identity("Cy Cole")], on_roster=False)
    assert league.members()[-1].name == "Cy Cole"
