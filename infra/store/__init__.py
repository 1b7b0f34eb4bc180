"""One narrow storage port, implemented on DynamoDB and on SQLite."""
