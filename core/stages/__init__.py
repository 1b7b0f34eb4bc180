"""The formats: which rounds each stage has, and how each kind of stage pairs them."""
