"""The database backend for a site on SQLite."""
