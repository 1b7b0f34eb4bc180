"""The whole product, at each of its limits. `benchmarks/limits.py` runs it under a cap on memory."""
