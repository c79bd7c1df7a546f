"""`arena serve`: a league on the web."""
