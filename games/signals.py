from django.dispatch import Signal

# With `games`, snapshots of dealt games, and `flagged`, the ids of those that were too fast. Sent
# in the transaction that ends them, so what a receiver stores is stored exactly once.
games_ended = Signal()

# With `games`, a queryset, in the transaction in which a moderator changed whether they count.
games_corrected = Signal()
