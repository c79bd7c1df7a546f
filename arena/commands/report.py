"""`arena report`: writes a run's report."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from arena.commands.key import keep_key
from arena.commands.review.job import review_bots
from arena.commands.review.result import Review
from arena.errors import UsageError
from arena.ratings.standings import stored_results
from arena.report.aliases import aliases_of, has_ids_for_names
from arena.report.audience import Audience, end_at_a_whole_pass
from arena.report.contents import Data
from arena.report.pages import report_page
from arena.saving.kinds import PAGE, PRIVATE_PAGE
from arena.saving.output import Output
from arena.saving.page_data import data_of
from arena.store import layout
from arena.store.reader import StoredRun
from arena.tournament.listener import Listener


def report(
    folder: Path,
    output: Path | None,
    anonymous: bool | None,
    review: Sequence[str],
    games: int | None,
    listener: Listener,
    rank_by: str | None = None,
    private: bool = False,
) -> Path:
    """Write the page for everyone, or the teacher's `private` one. Returns its path.

    If `anonymous` is None, a page that had aliases keeps them: the teacher may post it unread.
    """
    if games and not review:
        raise UsageError("--games says how much to review, so it needs --review.")
    if private and anonymous:
        raise UsageError("The teacher's page has real names. Drop --private, or --anonymous.")
    if private and output and layout.REPORT in (output.name.lower(), output.resolve().name.lower()):
        raise UsageError(f"{layout.REPORT} is the page that gets posted. Give -o another name.")
    with StoredRun(folder) as run:
        page = report_file(run, output, private)
        if review:  # That takes long, so first refuse a ranking that the run cannot give.
            stored_results(run, rank_by)
        bots = _bots_to_review(run, review)
        if anonymous is None and not private and (anonymous := is_anonymous(run, page.path)):
            listener.note("The report has aliases. --real-names puts the names in.")
        aliases = aliases_of(run) if anonymous else None
        audience = Audience.teacher(run) if private else Audience.everyone(run, aliases)
        if anonymous:
            end_at_a_whole_pass(run)
        reviews = review_bots(run, bots, games, listener) if bots else []
        shown = {reviewed.bot: for_the_page(reviewed) for reviewed in reviews}
        page.write([report_page(run, audience, shown, rank_by)])
        if aliases is not None:
            keep_key(run.folder, aliases, listener)
    if audience.hides_seating:
        listener.note(f"The page has no replays. {why_seats_tell(run)}")
    return page.path


def report_file(run: StoredRun, named: Path | None = None, private: bool = False) -> Output:
    """The file that the user named, or else the page in the run's own folder."""
    kind, name = (PRIVATE_PAGE, layout.PRIVATE_REPORT) if private else (PAGE, layout.REPORT)
    return Output(named or run.folder / name, kind, is_private=private, is_our_name=not named)


def is_anonymous(run: StoredRun, page: Path) -> bool:
    """Whether to give a page aliases if the user does not say. An existing page stays as it is."""
    if isinstance(was_anonymous := data_of(page).get("anonymous"), bool):
        return was_anonymous
    # The page is gone, or is too old to say. A key beside it shows that it was anonymous.
    return page.with_name(f"{page.stem}-key.csv").exists() or has_ids_for_names(run)


def why_seats_tell(run: StoredRun) -> str:
    return (
        f"{run.folder} seated the bots in the order of their names, so who sat where would tell "
        "who is who. A new run with no --seed seats them secretly."
    )


def _bots_to_review(run: StoredRun, names: Sequence[str]) -> list[int]:
    ranked = [bot for bot, entry in enumerate(run.entries) if not entry.is_opponent]
    named = [run.bot_named(name) for name in names if name != "all"]
    for bot in named:
        if bot not in ranked:
            raise UsageError(
                f"{run.names[bot]} is a fixed opponent, and has no page in the report. "
                "`arena review` can review it."
            )
    return ranked if "all" in names else named


def for_the_page(review: Review) -> Data:
    """The review without the bot's name or the run's path, since the page may be posted."""
    costliest = [replace(moment, see="") for moment in review.costliest]
    return asdict(replace(review, bot="", id="", late=None, notes=[], costliest=costliest))
