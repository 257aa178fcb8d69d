"""The command that checks a file of records."""
