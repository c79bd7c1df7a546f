"""A comparison, in words."""

from tabulate import tabulate

from arena.analysis.comparison import Comparison
from arena.output.wording import counted, listed
from arena.printable import one_line


def describe(comparison: Comparison) -> str:
    new, old = comparison.new, comparison.old
    points, wins = comparison.points_difference, comparison.win_rate_difference
    by_points = comparison.by == "points"
    measure = "points" if by_points else "win rate"
    margin = (
        f"{comparison.margin:g} points" if by_points else f"{comparison.margin:.1%} of win rate"
    )
    verdict = {
        "better": f"{new.bot} is better than {old.bot}, by {measure}.",
        "worse": f"{new.bot} is worse than {old.bot}, by {measure}.",
        "same": f"No difference: {new.bot} and {old.bot} are within {margin} of each other.",
        "unclear": f"Not clear yet: raise --games, or --margin (now {margin}).",
    }[comparison.verdict]
    table = tabulate(
        [
            [
                "Points",
                f"{new.mean_score:.2f}",
                f"{old.mean_score:.2f}",
                f"{points.value:+.2f}",
                f"{points.low:+.2f} to {points.high:+.2f}",
            ],
            [
                "Wins",
                f"{new.win_rate:.1%}",
                f"{old.win_rate:.1%}",
                f"{wins.value:+.1%}",
                f"{wins.low:+.1%} to {wins.high:+.1%}",
            ],
        ],
        headers=["", new.bot, old.bot, "Difference", "Could be (95%)"],
        disable_numparse=True,
        colalign=("left", "right", "right", "right", "right"),
    )
    games = counted(comparison.games, "game")
    lines = [verdict, "", table, ""]
    lines.append(f"{games} each against {listed(comparison.against)}, seed {comparison.seed}.")
    lines += (
        f"{one.bot} had {counted(one.faults, 'fault')} and {counted(one.forfeits, 'forfeit')}. "
        f"The first: {one_line(one.first_fault)}"
        for one in (new, old)
        if one.first_fault
    )
    return "\n".join(lines) + "\n"
