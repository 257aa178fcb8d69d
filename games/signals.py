from django.dispatch import Signal

# With `games`, snapshots of dealt games, and `flagged`, the ids of those that were too fast. Sent
# in the transaction that ends them, so what a receiver stores is stored exactly once.
games_ended = Signal()

# With `game`, a row, in the transaction in which a moderator changed whether it counts.
game_corrected = Signal()
