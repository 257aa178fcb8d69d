"""What only a club has, and a class does not: its pages, its chat and its own rankings."""
