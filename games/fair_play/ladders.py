"""Finds ratings that were won from opponents who may be the player's own further accounts."""

from collections import defaultdict
from typing import Any, Final

from django.core.cache import cache
from django.db.models import QuerySet, Sum

from games.fair_play.models import Kind, Ruling, Suspicion
from games.models import Game
from games.ratings.models import Rating, RatingChange

FEWEST_GAMES: Final = 8
FEWEST_POINTS: Final = 100
# A new rating moves fast, so a gain this large is listed however few games it took.
A_LEAP: Final = 300
# Of all the points that the player gained in the games that are looked at.
LEAST_SHARE: Final = 0.75
GAMES_LOOKED_AT: Final = 200
CHANGES_A_RUN: Final = 500

_LAST_SEEN: Final = "fair-play:last-rating-change"


def examine_new_changes() -> None:
    """A restart forgets how far it had come, and looks at the newest changes once more."""
    newest = RatingChange.objects.order_by("id").values_list("id", flat=True).last() or 0
    seen = min(newest, cache.get(_LAST_SEEN, newest - CHANGES_A_RUN))
    new = list(RatingChange.objects.filter(id__gt=seen).order_by("id")[:CHANGES_A_RUN])
    settling = (each for each in new if each.games >= FEWEST_GAMES)
    for user_id, ladder in {(each.user_id, each.ladder) for each in settling}:
        _examine(user_id, ladder)
    cache.set(_LAST_SEEN, new[-1].pk if new else seen, None)


def games_between(suspicion: Suspicion) -> QuerySet[Game]:
    rated = Game.objects.filter(rated_game__ladder=suspicion.ladder, voided=False)
    return rated.filter(seats__user=suspicion.user_id).filter(seats__user=suspicion.other_id)


def _examine(user_id: int, ladder: str) -> None:
    own = RatingChange.objects.filter(user=user_id, ladder=ladder, user__is_deleted=False)
    changes = dict(
        own.order_by("-rated_game").values_list("rated_game", "change")[:GAMES_LOOKED_AT]
    )
    others = RatingChange.objects.filter(rated_game__in=changes).exclude(user=user_id)
    # At a larger table, nothing was won from somebody who gained too.
    losers = others.values("user").annotate(net=Sum("change")).filter(net__lte=0).values("user")
    # The player's changes against each opponent, by game.
    against = defaultdict[int, dict[int, int]](dict)
    for other_id, rated_id in others.filter(user__in=losers).values_list("user", "rated_game"):
        against[other_id][rated_id] = changes[rated_id]
    ratings = Rating.objects.filter(ladder=ladder, user__in=against).values_list("user", "games")
    # Those who brought points, and have played nobody else.
    loners = [
        other_id
        for other_id, games in ratings
        if games == len(against[other_id]) and sum(against[other_id].values()) > 0
    ]
    from_loners = {game: change for each in loners for game, change in against[each].items()}
    # Spread over several accounts, a climb would stay under every threshold for one.
    is_ring = len(loners) > 1 and _is_the_climb(from_loners, changes, A_LEAP)
    for other_id, part in against.items():
        evidence = {"points": sum(part.values()), "games": len(part), "all_games": len(changes)}
        if is_ring and other_id in loners:
            evidence |= {"accounts": len(loners), "accounts_points": sum(from_loners.values())}
        elif not _is_the_climb(
            part, changes, FEWEST_POINTS if len(part) >= FEWEST_GAMES else A_LEAP
        ):
            continue
        _raise(user_id, other_id, ladder, evidence)


def _is_the_climb(part: dict[int, int], whole: dict[int, int], fewest_points: int) -> bool:
    gained, in_all = (sum(max(0, change) for change in each.values()) for each in (part, whole))
    return sum(part.values()) >= fewest_points and gained >= LEAST_SHARE * in_all


def _raise(user_id: int, other_id: int, ladder: str, evidence: dict[str, int]) -> None:
    about: dict[str, Any] = {
        "kind": Kind.ONE_OPPONENT,
        "user_id": user_id,
        "other_id": other_id,
        "ladder": ladder,
    }
    # A pair that a moderator has cleared comes back only after as large a gain again.
    cleared = Suspicion.objects.filter(ruling=Ruling.CLEAR, **about)
    if all(evidence["points"] >= each.evidence["points"] + FEWEST_POINTS for each in cleared):
        Suspicion.objects.update_or_create({"evidence": evidence}, ruling="", **about)
