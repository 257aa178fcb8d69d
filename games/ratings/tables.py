"""A ladder's ranking."""

from collections.abc import Sequence

from django.http import Http404

from config.common.paging import add_ranks
from games.catalogue import featured
from games.ratings.models import Rating


def require_ladder(slug: str) -> str:
    if slug not in featured.slugs("ladders"):
        raise Http404
    return slug


def rank(ratings: Sequence[Rating], *, from_the_top: bool = False) -> None:
    """Give consecutive rows of one ladder's table their ranks."""
    if ranked := [rating for rating in ratings if rating.ranked]:
        # With `ranked=True`, SQLite would not use the index.
        table = Rating.objects.table(ranked[0].ladder).filter(ranked__in=[True])
        add_ranks(ranked, table, "-rating", from_the_top=from_the_top)
