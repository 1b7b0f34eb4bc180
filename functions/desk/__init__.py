"""The use cases: load, call the rules, commit, retry. A module for each noun."""
