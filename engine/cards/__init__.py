"""The 24 fortune cards."""

from engine.cards import blue, purple

__all__ = ["blue", "purple"]
