"""The daily challenges."""
