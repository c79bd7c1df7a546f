"""Finds the bots whose code or play is alike."""
