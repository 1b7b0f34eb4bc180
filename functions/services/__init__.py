"""The use cases, a module for each noun. `runner.py` has the routine that they share."""
