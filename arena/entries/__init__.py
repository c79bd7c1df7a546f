"""From files, folders and zips to named bots. Source is read here, and never run."""
