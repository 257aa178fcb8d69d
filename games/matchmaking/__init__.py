"""Finding a game: the home page, the lobby and Play rated."""
