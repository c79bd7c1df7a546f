"""The standings as a table for people, with its footnotes."""

from collections.abc import Callable, Iterable

from tabulate import tabulate

from arena.entries.entry import Skipped
from arena.ratings.standings import Results, Standing, first_place, withdrawal_notes
from arena.seats.retries import MOST_RETRIES
from arena.text.english import counted, listed
from arena.text.notebook import table_with_notes
from arena.text.printable import one_line


def for_a_notebook(results: Results) -> str:
    faults = [
        f"First fault of {row.bot}: {row.first_fault}"
        for row in results.standings
        if row.first_fault
    ]
    table = standings_table(results, "html", one_line)  # tabulate escapes the cells.
    return table_with_notes(table, [], [*faults, *footnotes(results)])


def standings_table(results: Results, style: str, escape: Callable[[str], str]) -> str:
    rows = results.standings
    columns: dict[str, Callable[[Standing], object]] = {
        "Rank": lambda row: row.rank,
        "Could be": rank_range,
        "Bot": lambda row: escape(row.bot) + (" (withdrawn)" if row.withdrawn else ""),
        "ID": lambda row: escape(row.id),
        "Late": lambda row: "late" if row.late else "",
        "Lead": lambda row: "" if row.adjusted_lead is None else f"{row.adjusted_lead:+.2f}",
        "Rating": lambda row: f"{row.rating:.2f}",
        "+/-": lambda row: f"{2 * row.sigma:.2f}",
        "Games": lambda row: row.games,
        "Wins": lambda row: f"{row.win_rate:.1%}",
        "Wins could be": lambda row: f"{100 * row.win_rate_low:.1f}-{row.win_rate_high:.1%}",
        "Points": lambda row: f"{row.mean_score:.1f}",
        "Adjusted": _adjusted,
        "Place": lambda row: f"{row.mean_place:.2f}",
        "Faults": lambda row: row.faults,
        "Forfeits": lambda row: row.forfeits,
        "Retries": lambda row: row.retries,
    }
    for heading, wanted in (
        ("ID", any(row.id for row in rows)),
        ("Late", any(row.late for row in rows)),
        ("Lead", results.rank_by == "adjusted"),
        ("+/-", results.rank_by == "rating"),
        ("Adjusted", _has_luck(results)),
        ("Wins could be", results.against),
        ("Faults", any(row.faults for row in rows)),
        ("Forfeits", any(row.forfeits for row in rows)),
        ("Retries", any(row.retries for row in rows)),
    ):
        if not wanted:
            del columns[heading]
    return tabulate(
        [[cell(row) for cell in columns.values()] for row in rows],
        headers=list(columns),
        tablefmt=style,
        disable_numparse=True,
        colalign=["left" if heading in ("Bot", "ID", "Late") else "right" for heading in columns],
    )


def _adjusted(row: Standing) -> str:
    if row.adjusted_score is None or row.adjusted_score_high is None:
        return ""
    if row.forfeits and not row.adjusted_score:
        return "all forfeits"  # A range around these zeros would mean nothing.
    return f"{row.adjusted_score:.1f} +/-{row.adjusted_score_high - row.adjusted_score:4.1f}"


def _has_luck(results: Results) -> bool:
    return any(row.adjusted_score is not None for row in results.standings)


def rank_range(row: Standing) -> str:
    return str(row.rank_low) if row.rank_low == row.rank_high else f"{row.rank_low}-{row.rank_high}"


def footnotes(results: Results) -> list[str]:
    games = counted(results.total_games, "game")
    if results.partial:
        games = f"PARTIAL: {results.total_games:,} of {results.planned_games:,} games"
    against = f" against {listed(results.against)}" if results.against else ""
    lines = [
        *first_place(results),
        *withdrawal_notes(results),
        "Ranked by Lead: adjusted points above the others at the table, not by rating."
        if results.rank_by == "adjusted"
        else "Rating is TrueSkill's mu - 3 sigma: it rewards every place, not only wins.",
        '"Could be" is the 95% range. Points and Place are means.',
    ]
    if _has_luck(results):
        lines.append("Adjusted is Points with the luck taken out, and its 95% range.")
        if any(row.forfeits for row in results.standings):
            lines.append("A forfeited game counts as 0 in Adjusted, but keeps its score in Points.")
    if any(row.retries for row in results.standings):
        lines.append(
            f"Retries are games that a second try saved from a forfeit. A bot has {MOST_RETRIES}."
        )
    lines.append(f"{games}{against}, seed {results.seed}.")
    for row in results.standings:
        lines += _note_lines(row.bot, row.notes)
    for skipped in results.skipped:
        lines += [_left_out_line(skipped), *_note_lines(skipped.name, skipped.notes)]
    return lines


def _note_lines(name: str, notes: Iterable[str]) -> list[str]:
    return [f"Note on {name}: {one_line(note)}" for note in notes]


def _left_out_line(skipped: Skipped) -> str:
    marks = ", ".join(filter(None, (one_line(skipped.id), "late" if skipped.late else "")))
    return f"Left out: {skipped.name}{f' ({marks})' if marks else ''}. {one_line(skipped.reason)}"
