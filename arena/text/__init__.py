"""Text for people: English, and what keeps it safe in a terminal or a spreadsheet."""
