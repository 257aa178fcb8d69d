"""People and each other: who is online, follows, blocks and notices."""
