"""The `spadeboard` command and the one-machine server."""
