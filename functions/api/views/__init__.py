"""What replies show."""
