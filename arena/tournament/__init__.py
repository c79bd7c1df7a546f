"""Who plays whom, and the processes that play it."""
