"""A knockout's bracket for people: its words, and how it is cut up to fit a page or a screen."""
