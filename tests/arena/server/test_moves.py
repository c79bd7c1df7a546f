import re

import pytest

from arena.classroom.database import transaction
from arena.classroom.runs import league_runs, rewrite_run
from tests.arena.server.conftest import bot
from tests.arena.server.test_app import Visitor, app, ready, run  # noqa: F401


def rank(club, *runs):
    """Play a run for each of `runs`, and give Ada, Bob and `house` its ranks and ranges."""
    ready(club, club.ada, bot())
    ready(club, club.bob, bot(3))
    for ranks in runs:
        run(club)
        newest = league_runs(club.league)[-1]
        for row in newest.standings:
            own = ranks[[club.ada.name, club.bob.name, "house"].index(row["bot"])]
            row["rank"], row["rank_low"], row["rank_high"] = own
        with transaction(club.league.folder, write=True) as db:
            rewrite_run(db, newest)


def marks(page):
    return re.findall(r'class="move[^>]*>([^<]*)', page.text)


@pytest.mark.slow
def test_pages_show_only_clear_moves_and_the_api_has_them_all(club, app):  # noqa: F811
    rank(club, [(3, 3, 3), (2, 1, 2), (1, 1, 2)], [(1, 1, 1), (3, 2, 3), (2, 2, 3)])
    ada, bob = Visitor(app, club.ada_token), Visitor(app, club.bob_token)
    on_the_podium, in_the_table = ["▲ 2"], ["▲ 2", "=", "="]
    assert marks(ada.get("/")) == on_the_podium + in_the_table
    assert (marks(ada.get("/me")), marks(bob.get("/me"))) == (["▲ 2"], [])
    rows = ada.get("/api/standings").json["standings"]
    moves = [(row["movement"], row["movement_is_clear"]) for row in rows]
    assert moves == [(2, True), (-1, False), (-1, False)]


@pytest.mark.slow
def test_a_withdrawn_bot_is_not_on_the_podium(club, app):  # noqa: F811
    rank(club, [(1, 1, 1), (2, 2, 3), (2, 2, 3)])
    (only,) = league_runs(club.league)
    for row in only.standings:
        row["withdrawn"] = row["rank"] == 2
    with transaction(club.league.folder, write=True) as db:
        rewrite_run(db, only)
    assert re.findall(r"medal-(\d)", Visitor(app).get("/").text) == ["1"]
