"""CSV and xlsx files, as rows of text."""
