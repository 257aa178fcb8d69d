"""Published games as records: the list, the export, and checking a file of them."""
