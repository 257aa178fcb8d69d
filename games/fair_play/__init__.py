"""Finds suspicious results and puts them before the staff. It decides nothing itself."""
