from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.dispatch import Signal


class SavepointSignal(Signal):
    """With `send_robust`, a receiver that raises leaves nothing stored, and spoils nothing else."""

    def _live_receivers(self, sender: Any) -> Any:
        receivers: list[Callable[..., Any]]
        receivers, async_receivers = super()._live_receivers(sender)
        return [transaction.atomic()(each) for each in receivers], async_receivers


# With `games`, snapshots of dealt games, and `flagged`, the ids of those that were too fast. Sent
# in the transaction that ends them, so what a receiver stores is stored exactly once. A receiver
# that raises is logged, and the games end all the same.
games_ended = SavepointSignal()
# With `games`, a queryset, in the transaction in which a moderator changed whether they count.
games_corrected = Signal()
