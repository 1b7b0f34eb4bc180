"""What is stored and under which keys, and the unit of work that reads and writes it."""
