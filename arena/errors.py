"""What goes wrong for a user. Each message is a sentence that names the cause and the way out."""


class ArenaError(Exception):
    """The work could not be done."""


class UsageError(ArenaError, ValueError):
    """The arguments ask for something that does not exist or makes no sense."""
