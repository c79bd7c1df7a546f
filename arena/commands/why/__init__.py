"""`arena why`: one decision, as the bot saw it, answered it, and could have answered it."""
