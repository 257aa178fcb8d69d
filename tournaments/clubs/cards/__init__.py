"""Login cards: a pupil logs in with a short key, in place of a name and a password."""
