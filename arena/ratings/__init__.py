"""Ratings, ranks and how far they can be trusted."""
