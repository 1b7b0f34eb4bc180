"""A tournament as one frozen value, and what can be done to it."""
