"""Loads a bot and calls it. This is all that runs in a bot's process."""
