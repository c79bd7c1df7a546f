"""The referee, and the ways to take a seat at its table."""
