"""Standings, worked out afresh from the results each time."""
