"""The ratings with which players sat down to their games."""

from collections.abc import Sequence

from django.db.models import Case, F, OuterRef, Subquery, Value, When
from django.db.models.functions import Coalesce

from games.catalogue import featured
from games.models import Seat
from games.ratings.models import RatingChange
from games.rules.step import Snapshot
from games.rules.times import to_datetime


def ratings_before(games: Sequence[Snapshot]) -> dict[tuple[str, int], int]:
    """By game id and seat, on the ladder of the game's ruleset, for those who had one there."""
    ladders = featured.slugs("ladders")
    on_a_ladder = (game for game in games if game.setup.rated or game.setup.ruleset in ladders)
    dealt = {game.id: at for game in on_a_ladder if (at := game.state.dealt_at)}
    if not dealt:
        return {}
    own = RatingChange.objects.filter(user=OuterRef("user"), ladder=OuterRef("game__ruleset"))
    in_this_game = own.filter(rated_game=OuterRef("game__rated_game"))
    latest = own.filter(at__lte=OuterRef("dealt_at")).order_by("-at", "-rated_game")
    seats = (
        Seat.objects.filter(game__in=dealt, user__is_deleted=False)
        .alias(
            dealt_at=Case(
                *(When(game=each, then=Value(to_datetime(dealt[each]))) for each in dealt)
            )
        )
        .values_list(
            "game",
            "number",
            Coalesce(
                Subquery(in_this_game.values_list(F("rating") - F("change"))),
                Subquery(latest.values("rating")[:1]),
            ),
        )
    )
    return {(game, seat): rating for game, seat, rating in seats if rating is not None}
