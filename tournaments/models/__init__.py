from tournaments.models.entries import (
    ENTRY_NAME_LENGTH,
    Entry,
    EntryQuerySet,
    EntryStatus,
    WithdrawnBy,
)
from tournaments.models.events import (
    MOST_ENTRIES,
    Status,
    Tournament,
    TournamentQuerySet,
    Venue,
    format_choices,
)
from tournaments.models.ids import (
    ACCOUNT_PREFIX,
    PLAYER_ID_LENGTH,
    new_code,
    new_id,
    new_player_id,
    new_secret,
)
from tournaments.models.log import Action
from tournaments.models.rounds import Round, Seat, Table

__all__ = [
    "ACCOUNT_PREFIX",
    "ENTRY_NAME_LENGTH",
    "MOST_ENTRIES",
    "PLAYER_ID_LENGTH",
    "Action",
    "Entry",
    "EntryQuerySet",
    "EntryStatus",
    "Round",
    "Seat",
    "Status",
    "Table",
    "Tournament",
    "TournamentQuerySet",
    "Venue",
    "WithdrawnBy",
    "format_choices",
    "new_code",
    "new_id",
    "new_player_id",
    "new_secret",
]
