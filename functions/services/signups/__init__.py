"""Sign-ups: the use cases of the form and the door, and folding them into the roster."""
