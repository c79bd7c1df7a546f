"""Tournaments for bots."""
