"""Views and choices as numbers, for bots that learn.

Trained models depend on every position in `FEATURES` and `ACTIONS`, so none may move.
"""
