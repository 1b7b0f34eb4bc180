"""Webhooks on the wire: where they may go, how they are sent, and the queues in which they wait."""
