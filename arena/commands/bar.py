"""The progress bar. tqdm is slow to import, so import this only to show one."""

from tqdm import tqdm

_BAR = "{percentage:3.0f}% {bar} {n_fmt} of {total_fmt} games, {remaining} left"


class Bar(tqdm):  # type: ignore[type-arg]
    """A progress bar of games. It is text, so a notebook needs no widgets for it."""

    monitor_interval = 0  # No thread: workers may be forked.

    def __init__(self, done: int, total: int, leave: bool) -> None:
        super().__init__(
            total=total, initial=done, bar_format=_BAR, leave=leave, smoothing=0.05, miniters=1
        )
