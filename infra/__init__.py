"""Adapters to the outside world: stores, timers, the event bus and secrets."""
