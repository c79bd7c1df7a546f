"""`arena compare`: is the new version of a bot better than the old?"""
