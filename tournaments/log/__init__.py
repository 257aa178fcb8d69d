"""An event's log. A line is stored as a code with parameters, and put into words for its reader.

People are stored by id and never by name, so the log follows a rename and forgets a deleted
account. The one exception is the line that records the renaming of an entry.
"""
