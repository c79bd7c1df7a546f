"""The commands of a league, one module each. `arena.classroom` holds its data."""
