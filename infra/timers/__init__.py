"""Wake-up calls, by SQS delay or from a SQLite table."""
