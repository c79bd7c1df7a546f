"""A module or package for each job, with its result, its work and its text."""
