"""The screens: static files that use the public API alone."""
