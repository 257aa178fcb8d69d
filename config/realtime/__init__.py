"""WebSockets, their groups, and the relay between workers. It knows no user and no game."""
