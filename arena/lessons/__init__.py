"""The lessons for a first bot, each with a boss to beat."""
