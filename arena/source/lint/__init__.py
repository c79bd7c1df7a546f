"""Finds a student's slips: code that raises nothing, but hardly does what its author meant."""
