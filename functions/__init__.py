"""The use cases, and the entry points that call them."""
