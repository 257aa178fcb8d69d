"""Backing a site up, and restoring it.

A backup is a zip file of a SQLite database and the secret key, whichever database the site has. So
an old backup is brought up to date by the same migrations as an old site.
"""
