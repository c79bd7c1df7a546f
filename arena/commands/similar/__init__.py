"""`arena similar`: the pairs of bots that are worth a look."""
