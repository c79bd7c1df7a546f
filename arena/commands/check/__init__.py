"""`arena check`: tries one bot, and says what is wrong."""
