"""Learning and getting better: the tutorial, the checker, reviews, blind spots and drills."""
