"""Measures each seat's luck in points. docs/statistics.md explains why its mean is zero."""
