"""`arena report`: writes a run's report."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from arena.commands.review.job import review_bots
from arena.commands.review.result import Review
from arena.errors import UsageError
from arena.ratings.standings import stored_results
from arena.report.contents import Data
from arena.report.pages import report_page
from arena.report.privacy import Privacy
from arena.saving import save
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
) -> tuple[Path, Path | None]:
    """Write the page and, if it is anonymous, the key to its aliases. Returns both paths.

    If `anonymous` is None, a page that is anonymous stays so: it may be posted unread.
    """
    if games and not review:
        raise UsageError("--games says how much to review, so it needs --review.")
    with StoredRun(folder) as run:
        stored_results(run, rank_by)  # Refuse a ranking that it cannot give before a long review.
        bots = _bots_to_review(run, review)
        reviews = review_bots(run, bots, games, listener) if bots else []
        page = output or run.folder / layout.REPORT
        if anonymous is None:
            anonymous = is_anonymous(page)
        privacy = Privacy.aliases(run) if anonymous else Privacy.real_names(run)
        shown = {one.bot: for_the_page(one) for one in reviews}
        save([report_page(run, privacy, shown, rank_by)], page)
    if not anonymous:
        return page, None
    save(privacy.key(), key_beside(page))
    return page, key_beside(page)


def update_report(run: StoredRun) -> None:
    """Write the run's own report. An anonymous one stays so: it may be posted unread."""
    page = run.folder / layout.REPORT
    privacy = Privacy.aliases(run) if is_anonymous(page) else Privacy.real_names(run)
    save([report_page(run, privacy, {})], page)
    if privacy.is_anonymous and key_beside(page).exists():
        save(privacy.key(), key_beside(page))


def key_beside(page: Path) -> Path:
    return page.with_name(f"{page.stem}-key.csv")


def is_anonymous(page: Path) -> bool:
    """Ask the page, as its key may have been moved to safety. If it does not say, the key does."""
    with suppress(OSError):
        if page.is_file() and (said := re.search(rb'"anonymous":(true|false)', page.read_bytes())):
            return said[1] == b"true"
    return key_beside(page).exists()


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
    costliest = [replace(one, see="") for one in review.costliest]
    return asdict(replace(review, bot="", id="", late=None, notes=[], costliest=costliest))
