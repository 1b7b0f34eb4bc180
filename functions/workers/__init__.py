"""What runs with no request waiting: the relay, timers and webhook deliveries."""
