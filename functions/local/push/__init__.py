"""Push: the event feed as server-sent events. The feed stays the truth, so a stream may end at any time."""
