"""A whole tournament as one value, to be moved, and the checks on one that comes from outside."""
