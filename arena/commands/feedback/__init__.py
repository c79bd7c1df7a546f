"""`arena feedback`: a private page for each student of a run."""
