"""The built-in bots. They are ordinary plugins: a file put here is found by its name."""
