"""What stands out on each page of a whole class, against figures worked out from the events."""

import re
import shutil
from collections import Counter, defaultdict
from math import comb, hypot, sqrt
from random import Random
from statistics import NormalDist, fmean, variance

import pytest

import arena
from arena.commands.report import report
from arena.report.contrasts import Baseline, Gap, what_stands_out
from arena.report.profiles import Estimate, Profile
from arena.store.reader import StoredRun
from arena.tournament.listener import Listener
from engine import Chip
from tests.arena.report.test_report import contents
from tests.conftest import ROOT

pytestmark = pytest.mark.slow

DRAWS = "def should_draw(view): return view.me.explosion_chance <= {}\n"
BUYS = "def buy(view, choices): return max(choices, key=lambda b: sum(c.color == {!r} for c in b))"
KINDS = {
    "steady": DRAWS.format(0.25),
    "safe": DRAWS.format(0),
    "wary": DRAWS.format(0.15),
    "bold": DRAWS.format(0.6),
    "reckless": DRAWS.format(1),
    "still": DRAWS.format(-1),
    "orange": DRAWS.format(0.25) + BUYS.format("orange"),
    "green": DRAWS.format(0.25) + BUYS.format("green"),
    "clumsy": "def buy(view): raise ValueError",
}
NOT_CLEAR = "It is not clear"


def play_class(folder, kinds, against=(), **options):
    """Play 39 bots of these kinds, and give the report's data. A name starts with its kind."""
    for kind, source in KINDS.items():
        (folder / f"{kind}.py").write_text(source)
    names = [f"{kinds[number % len(kinds)]} {number}" for number in range(39)]
    bots = {name: folder / f"{kind_of(name)}.py" for name in names}
    opponents = [folder / f"{kind}.py" for kind in against]
    options |= {"seed": 1, "trusted": True, "jobs": 1, "on_fault": "ignore"}
    arena.run(bots, against=opponents, out=folder / "run", **options)
    return report_data(folder / "run")


def report_data(run):
    return contents(report(run, None, False, [], None, Listener()).read_text(encoding="utf-8"))


def kind_of(name):
    return name.split()[0]


def figures_of(seat, number, events):
    """One seat's game, under the labels that a page gives its figures."""
    figures = Counter({"adjusted points": seat.score - sum(seat.luck)})
    before = 0
    for event in events:
        if event["type"] == "round_end":
            figures[f"points in round {event['round']}"] = event["scores"][number] - before
            before = event["scores"][number]
        elif event["type"] == "buy" and event["seat"] == number:
            figures.update(f"{Chip.from_code(code)} chips" for code in event["chips"])
        elif event["type"] == "explode" and event["seat"] == number:
            figures["explosions"] += 100 / 9
    return figures


def seats_played(folder):
    """Each bot's own seats, and the other seats at its tables."""
    own, beside = defaultdict(list), defaultdict(list)
    with StoredRun(folder) as run:
        for game in run.results():
            events = run.events(game.number)
            table = [figures_of(seat, number, events) for number, seat in enumerate(game.seats)]
            for number, seat in enumerate(game.seats):
                own[run.names[seat.bot]].append(table[number])
                beside[run.names[seat.bot]] += table[:number] + table[number + 1 :]
    return own, beside


def standard_errors_apart(ours, theirs):
    error = sqrt(variance(ours) / len(ours) + variance(theirs) / len(theirs))
    return (fmean(ours) - fmean(theirs)) / (error or 1e-9)


@pytest.fixture(scope="module", params=[(), ("steady",)], ids=["round-robin", "against"])
def pages(request, tmp_path_factory):
    """For each bot of a varied class: its data, its seats, and its baseline's name and seats."""
    folder, against = tmp_path_factory.mktemp("class"), request.param
    bots = play_class(folder, list(KINDS), against, games=16 if against else 60)["bots"]
    own, beside = seats_played(folder / "run")
    if against:
        return [(bot, own[bot["bot"]], "steady", beside[bot["bot"]]) for bot in bots]
    first, *rest = bots
    others = [seat for bot in rest for seat in own[bot["bot"]]]
    return [
        (first, own[first["bot"]], "the others", others),
        *((bot, own[bot["bot"]], first["bot"], own[first["bot"]]) for bot in rest),
    ]


def comparisons(bot):
    """The sentences that compare, each with its row of figures. One on faults may come first."""
    sentences, figures = bot["stands_out"]["sentences"], bot["stands_out"]["figures"]
    return list(zip(sentences[bool(bot["faults"]) :], figures, strict=True))


def test_each_sentence_follows_from_the_figures_beside_it_and_those_from_the_games(pages):
    kinds_of_sentence = set()
    for bot, own, _, other in pages:
        for says, row in comparisons(bot):
            ours, theirs = ([seat[row["label"]] for seat in seats] for seats in (own, other))
            assert re.search(rf"{row['own'][0]}[a-z ]*, against {row['other'][0]}\.$", says)
            mean, margin, other_mean, other_margin = (
                float(figure.rstrip("%")) for figure in (*row["own"], *row["other"])
            )
            rounding = 0.501 if "%" in says else 0.0501
            assert [mean, other_mean] == pytest.approx([fmean(ours), fmean(theirs)], abs=rounding)
            kinds_of_sentence.add(" ".join(says.split()[:2]))
            if says.startswith(NOT_CLEAR):
                assert abs(standard_errors_apart(ours, theirs)) < 7, says
                continue
            sign = {"more": 1, "fewer": -1}[re.search("more|fewer", says)[0]]
            assert sign * (mean - other_mean) > margin + other_margin, says
            assert sign * standard_errors_apart(ours, theirs) > 3, says
    assert kinds_of_sentence == {"It scores", "It is", "In round", "It has", "It buys"}


def test_what_a_bot_was_written_to_do_is_said_and_nothing_of_a_copy_of_its_baseline(pages):
    expected = {
        "safe": ["It has fewer explosions"],
        "reckless": ["It scores fewer adjusted points", "It has more explosions"],
        "still": ["It scores fewer adjusted points", "it gains fewer points"],
        "orange": ["It buys more orange 1 chips (O1)"],
        "green": ["It buys more green 1 chips (G1)"],
        "clumsy": ["faults. Each time", "It buys fewer"],
    }
    copies = 0
    for bot, _, baseline, _ in pages:
        kind, sentences = kind_of(bot["bot"]), bot["stands_out"]["sentences"]
        for words in expected.get(kind, []):
            assert words in " ".join(sentences), bot["bot"]
        if kind == kind_of(baseline):
            copies += 1
            assert [says[: len(NOT_CLEAR)] for says in sentences] == [NOT_CLEAR]
    assert copies >= 4


def test_a_gap_in_points_is_clear_just_where_the_documented_rule_says(pages):
    for bot, *_ in pages:
        says, row = comparisons(bot)[0]
        mean, margin, other_mean, other_margin = map(float, (*row["own"], *row["other"]))
        pairs = 39 if bot["opposition"] else 39 * 38 / 2
        errors = -NormalDist().inv_cdf(0.05 / 4 / pairs / 2)
        beyond_chance = abs(mean - other_mean) - errors * hypot(margin, other_margin) / 1.96
        rounding = 0.3
        assert beyond_chance < rounding if NOT_CLEAR in says else beyond_chance > -rounding


def test_the_others_in_a_bots_charts_are_without_it(pages):
    for bot, *_ in pages:
        others = [seat for other, seats, *_ in pages if other is not bot for seat in seats]
        points = [fmean(seat[f"points in round {n}"] for seat in others) for n in range(1, 10)]
        assert bot["others"]["points"] == pytest.approx(points, abs=1e-4)


@pytest.fixture(scope="module")
def equal_class(tmp_path_factory):
    folder = tmp_path_factory.mktemp("equal")
    return folder / "run", play_class(folder, ["steady"], games=40, rank_by="adjusted")


def test_in_a_class_of_equal_bots_nobody_is_said_to_differ_from_the_lucky_winner(equal_class):
    _, data = equal_class
    said = [says for bot in data["bots"] for says in bot["stands_out"]["sentences"]]
    assert [says[: len(NOT_CLEAR)] for says in said] == [NOT_CLEAR] * 39


@pytest.mark.parametrize("games", [2, 8, 40])
def test_at_most_one_class_of_equal_bots_in_twenty_is_told_of_any_gap(equal_class, games):
    folder, data = equal_class
    row, rng, classes = arena.standings(folder).standings[0], Random(games), 60
    with StoredRun(folder) as run:
        seats = [
            seat
            for game in run.results()
            for seat in zip(game.seats, run.tallies(game.number), strict=True)
        ]

    def drawn_profile():
        profile = Profile(9)
        for seat in rng.choices(seats, k=games):
            profile.add_game([seat], has_luck=True)
        return profile

    misled = 0
    for _ in range(classes):
        *rest, winner = sorted((drawn_profile() for _ in range(39)), key=Profile.score)
        baseline = Baseline("the winner", winner, comb(39, 2))
        pages = (what_stands_out(row, own, baseline, data["reference"]) for own in rest)
        misled += any(NOT_CLEAR not in says for page in pages for says in page["sentences"])
    assert misled <= classes / 20


def test_a_gap_that_is_clear_alone_may_be_chance_among_many():
    # Each standard error is 0.5, so the gap is 2.1 / 0.707 = 3 of its own: 1 time in 340 by chance.
    # That is under 5% in up to 17 tries, and each of `among` stands for four kinds of gap.
    gap = Gap(Estimate(40.0, 0.98), Estimate(42.1, 0.98))
    assert [gap.is_clear(0, among) for among in (1, 4, 5)] == [True, True, False]
    assert not gap.is_clear(least=2.2, among=1)


def test_an_opponents_seats_in_one_game_are_one_game(desk):
    arena.run(["cautious"], against=["house"], games=8, seed=1, out="run", trusted=True, jobs=1)
    (bot,) = report_data(desk.folder / "run")["bots"]
    assert (bot["met"], bot["seats_met"]) == ([8], [8 * 3])
    points = [seat["adjusted points"] for seat in seats_played("run")[0]["house"]]
    assert float(bot["stands_out"]["figures"][0]["other"][1]) > 1.96 * sqrt(variance(points) / 8)


def test_a_run_without_luck_is_compared_by_plain_points(desk):
    shutil.unpack_archive(ROOT / "tests/arena/store/format_1.zip", desk.folder)
    bots = report_data(desk.folder / "run")["bots"]
    rows = [(bot, row) for bot in bots for row in bot["stands_out"]["figures"][:1]]
    assert len(rows) >= 2
    for bot, row in rows:
        assert (row["label"], row["own"][0]) == ("points", f"{bot['mean_score']:.1f}")
        assert "adjusted" not in " ".join(bot["stands_out"]["sentences"])
