"""A forfeit that may not be the game's own doing earns a retry, but only a few in a run.

A retry has a new time limit, so a bot could die on purpose to think twice. Only retries that save
a game are counted: one that ends in a forfeit has gained nothing.
"""

from collections.abc import Iterable, Mapping, Sequence

MOST_RETRIES = 3


class Retries:
    """The cause of each retry that saved a bot's game. Add games in the order of their numbers."""

    def __init__(self, saved: Mapping[str, Sequence[str]] | None = None) -> None:
        self._causes = {int(bot): list(causes) for bot, causes in (saved or {}).items()}

    def count(self, bot: int) -> int:
        return len(self._causes.get(bot, ()))

    def has_one_left(self, bot: int) -> bool:
        return self.count(bot) < MOST_RETRIES

    def needs_new_process(self, bot: int) -> bool:
        """Whether a used process has failed the bot. With a new one each game, none can again."""
        return any(cause != "died" for cause in self._causes.get(bot, ()))

    def allow(self, retries: Iterable[tuple[int, str]]) -> bool:
        """Whether a game could have these retries, each a bot and a cause, if played now."""
        return all(
            self.has_one_left(bot) and (cause == "died" or not self.needs_new_process(bot))
            for bot, cause in retries
        )

    def add(self, retries: Iterable[tuple[int, str]]) -> None:
        for bot, cause in retries:
            self._causes.setdefault(bot, []).append(cause)

    def saved(self) -> dict[str, list[str]]:
        return {str(bot): list(causes) for bot, causes in sorted(self._causes.items())}
