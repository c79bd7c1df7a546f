"""From a game's events to its table, its narration or its decisions."""
