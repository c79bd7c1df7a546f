"""Files and folders, on disk or in a zip: what their names say, and the limits on reading them."""
