"""The REST routes for accounts, and how every route finds out who is calling."""
