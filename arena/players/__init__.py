"""`arena.load`: any bot as a function in this process."""
