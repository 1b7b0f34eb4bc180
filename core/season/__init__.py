"""A league of nights, each an ordinary tournament."""
