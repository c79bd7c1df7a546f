"""What runs in the browser's Python: a job for each of the page's requests."""
