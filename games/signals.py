"""For code outside Tercet. Both follow Tercet's own steps, which `games.play.aftermath` runs."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.dispatch import Signal


class SavepointSignal(Signal):
    """Gives each receiver a savepoint, so that `send_robust` undoes the work of one that raises.

    Django has no public hook around a receiver. A test of the write path fails if this one goes.
    """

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
