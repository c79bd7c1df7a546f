"""`arena workshop`: a page on which a student learns the game and writes a bot."""
