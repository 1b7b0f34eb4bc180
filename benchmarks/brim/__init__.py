"""The whole product, filled to the brim. `benchmarks/limits.py` runs it under a cap on memory."""
