"""Making a game and playing it: the write path, who may see what, the pages and the socket."""
