"""Each figure is a count, or a ratio to a peer or a floor measured in the same run."""
