"""What follows from a change, and the warnings for all of it that the caller did not ask for."""
