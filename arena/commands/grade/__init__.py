"""`arena grade`: grades that depend on no classmate."""
