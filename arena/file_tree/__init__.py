"""Files and folders, on disk or in a zip, with what their names say and how much is read."""
