"""The ingredient books, a module for each color."""

from engine.books import black, blue, green, orange, purple, red, yellow

__all__ = ["black", "blue", "green", "orange", "purple", "red", "yellow"]
