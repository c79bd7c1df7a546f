"""Turn files, folders and zips into named bots. Source is read here, and never run."""
