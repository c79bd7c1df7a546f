"""A run's folder and its SQLite file. docs/logs.md describes the format."""
