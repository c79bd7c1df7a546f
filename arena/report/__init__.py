"""The HTML report and the replay viewer: data from here, and a page that draws it."""
