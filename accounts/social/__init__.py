"""People and each other: who is online, follows and blocks, notices, chat and reports."""
