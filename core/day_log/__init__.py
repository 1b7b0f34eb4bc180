"""The log of the day: everything but ordinary play, in plain words."""
