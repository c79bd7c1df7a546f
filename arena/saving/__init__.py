"""Writes every file that a command gives its user. docs/commands.md has the rules."""
