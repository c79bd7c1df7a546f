"""What is known of a game, for both the referee and the store."""
