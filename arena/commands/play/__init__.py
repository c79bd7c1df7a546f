"""`arena play`: one game, told as it goes."""
