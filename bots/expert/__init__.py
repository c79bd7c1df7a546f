"""The strongest built-in bot. It is a folder bot, and `arena review` imports its appraiser."""
