from collections.abc import Iterable
from typing import Any

from django.dispatch import receiver

from accounts import privacy, signals
from accounts.data import json_file
from accounts.models import User
from games.catalogue.files import write_file
from games.play.listings import games_of
from games.records.export import as_ndjson


@receiver(signals.data_requested)
def files_of(user: User, **kwargs: Any) -> dict[str, Iterable[bytes]]:
    games = games_of(user).filter(privacy.seen_by(user))
    unpublished = games.filter(published_at=None).values("id", "ruleset", "status")
    return {
        "games.ndjson": as_ndjson(games),
        "unpublished-games.json": json_file(list(unpublished)),
        **{f"rulesets/{own.slug}.toml": [write_file(own).encode()] for own in user.rulesets.all()},
    }
