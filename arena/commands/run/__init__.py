"""`arena run` and `arena resume`: a tournament."""
