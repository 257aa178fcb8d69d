"""What only a site on PostgreSQL needs: its database backend, and the lock for a lone server."""
