"""`arena report`: writes a run's report."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from arena.commands.review.job import review_bots
from arena.commands.review.result import Review
from arena.errors import UsageError
from arena.report.aliases import Privacy, key_beside
from arena.report.contents import Data
from arena.report.pages import report_page
from arena.saving import save
from arena.store import layout
from arena.store.reader import StoredRun
from arena.tournament.listener import Listener


def report(
    folder: Path,
    output: Path | None,
    anonymous: bool,
    review: Sequence[str],
    games: int | None,
    listener: Listener,
) -> tuple[Path, Path | None]:
    """Write the page and, if it is anonymous, the key to its aliases. Returns both paths."""
    if games and not review:
        raise UsageError("--games says how much to review, so it needs --review.")
    with StoredRun(folder) as run:
        bots = _bots_to_review(run, review)
        reviews = review_bots(run, bots, games, listener) if bots else []
        page = output or run.folder / layout.REPORT
        privacy = Privacy.aliases(run) if anonymous else Privacy.real_names(run)
        save([report_page(run, privacy, {one.bot: _for_the_page(one) for one in reviews})], page)
    if not anonymous:
        return page, None
    save(privacy.key(), key_beside(page))
    return page, key_beside(page)


def update_report(run: StoredRun) -> None:
    """Write the run's own report. An anonymous one stays so: it may be posted unread."""
    page = run.folder / layout.REPORT
    privacy = Privacy.aliases(run) if key_beside(page).exists() else Privacy.real_names(run)
    save([report_page(run, privacy, {})], page)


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


def _for_the_page(review: Review) -> Data:
    """The review without the bot's name or the run's path, since the page may be posted."""
    costliest = [replace(one, see="") for one in review.costliest]
    return asdict(replace(review, bot="", costliest=costliest))
