"""The routes, a module for each noun. A route has no rules in it, and no `try`."""
