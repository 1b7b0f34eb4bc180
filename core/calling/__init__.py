"""Calling games to tables as they come free: who is where, who is next, and when."""
