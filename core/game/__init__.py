"""One game: a log of what was done, and the sheet that the log adds up to."""
