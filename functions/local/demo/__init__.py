"""A whole tournament played over HTTP, as tablets and an organizer would play it."""
