"""A lesson: a teacher seats the class at tables, round after round, and watches them."""
