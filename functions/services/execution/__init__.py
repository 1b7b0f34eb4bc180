"""How every service is run: what it is given, the routine of a read or a write, and what it hands back."""
