"""Turns files, folders and zips into named bots. None of their code is run here."""
