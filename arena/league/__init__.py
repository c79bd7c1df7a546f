"""A league: members, their versions, and a series of ordinary runs."""
