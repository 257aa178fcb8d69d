"""Who somebody is: users, guests, tokens and mail."""

from config import moved

moved.install()
