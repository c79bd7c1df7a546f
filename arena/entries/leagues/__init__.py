"""Reads a league as a BOT. `arena.league` writes it."""
