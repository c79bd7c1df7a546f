"""What a bot lacks because its folder held only a name: a link, or a submodule with no files.

If the bot's code asks for it, the entry gets an empty file in its place, whose ending is the kind.
So the cause goes wherever the bot is stored or sent, and a fault can name it.
"""

from enum import Enum


class GapKind(Enum):
    """The values are the endings of the empty files, which runs and leagues store."""

    LINK = ".left-out-link"
    SUBMODULE = ".empty-submodule"

    @property
    def noun(self) -> str:
        return "a link" if self is GapKind.LINK else "an empty submodule"

    def explain(self, path: str) -> str:
        if self is GapKind.LINK:
            return f"{path} is a link, and links are left out. Put the real file there."
        return (
            f"{path} is a git submodule, and it is empty. Fetch it with `git submodule update "
            "--init`. A zip from GitHub lacks it, so zip your own folder."
        )
