"""A player's profile, as far as a viewer may see it. The pages and the API both use it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Final, Self

from django.db.models import Count, F, Prefetch, Q, QuerySet, Sum
from django.utils.functional import cached_property

from accounts import privacy
from accounts.models import User, name_key
from accounts.social import relations
from games.catalogue import featured
from games.daily.streaks import Streak
from games.history import teams
from games.history.bests import personal_bests
from games.history.models import Outcome, Result, TeamResult
from games.models import Ruleset, Seat
from games.play.disclosure import aliases_for
from games.ratings.explaining import explain
from games.ratings.models import RatedGame, Rating, RatingChange

RECENT_GAMES: Final = 20
RIVALS_SHOWN: Final = 8
TEAMS_SHOWN: Final = 20
# Head-to-head looks no further back, so that a veteran's page is as quick as a newcomer's.
GAMES_FOR_RIVALS: Final = 200

_CONTESTS: Final = (Outcome.WON, Outcome.TIED, Outcome.LOST)
# The columns that a list of games shows, on a page or in the API.
_SHOWN: Final = """
    ruleset ended_at outcome rank score sets wrong sets_ms time_ms measure rated voided flagged
    private game__ruleset game__ruleset_name game__tournament game__house_rules game__published_at
""".split()
_SEAT_SHOWN: Final = "game name score user__username user__nickname user__is_deleted".split()


@dataclass(frozen=True)
class Tally:
    games: int
    contests: int
    wins: int
    sets: int
    wrong: int
    sets_ms: int

    @classmethod
    def of(cls, results: Sequence[Result]) -> Self:
        return cls(
            len(results),
            sum(each.outcome in _CONTESTS for each in results),
            sum(each.outcome == Outcome.WON for each in results),
            *(
                sum(getattr(each, name) for each in results)
                for name in ("sets", "wrong", "sets_ms")
            ),
        )

    @property
    def accuracy(self) -> float | None:
        return self.sets / (self.sets + self.wrong) if self.sets + self.wrong else None

    @property
    def set_ms(self) -> int | None:
        return round(self.sets_ms / self.sets) if self.sets else None


@dataclass(frozen=True)
class Played:
    ruleset: Ruleset
    tally: Tally


@dataclass
class Profile:
    player: User
    viewer: User | None
    is_own: bool = field(init=False)

    def __post_init__(self) -> None:
        self.is_own = self.player == self.viewer

    @classmethod
    def named(cls, username: str, viewer: User | None) -> Self:
        return cls(relations.named(username), viewer)

    @property
    def shows_progress(self) -> bool:
        return privacy.may_see_progress(self.viewer, self.player)

    def history(self, opponent: str = "", **columns: object) -> QuerySet[Result]:
        """The player's results, newest first, loaded with what a list of games shows."""
        seats = Seat.objects.select_related("user").only(*_SEAT_SHOWN).order_by("rank", "number")
        if opponent:
            columns["game__results__user__name_key"] = name_key(opponent)
        listed = (
            self._listed().filter(**columns).select_related("game").order_by("-ended_at", "-id")
        )
        return listed.only(*_SHOWN).prefetch_related(Prefetch("game__seats", seats, "ranked_seats"))

    def add_rating_changes(self, results: Sequence[Any]) -> None:
        games = RatedGame.objects.filter(game__in=[result.game_id for result in results])
        # With all three columns of its index, or the database would read all the player's changes.
        rows = self.player.rating_changes.filter(
            ladder__in={result.ruleset for result in results}, rated_game__in=games
        )
        changes = {row.game: row for row in rows.annotate(game=F("rated_game__game"))}
        for result in results:
            result.rating_change = result.rating_explanation = None
            if change := changes.get(result.game_id):
                result.rating_change = change.change
                result.rating_explanation = explain(change, self.viewer)

    def hide_private_rulesets(self, results: Sequence[Result]) -> None:
        """Put aliases for rulesets that the viewer may not know. Never save these results."""
        aliases = {} if self.is_own else aliases_for(self.viewer, (r.ruleset for r in results))
        for result in results:
            result.ruleset = aliases.get(result.ruleset, result.ruleset)

    @cached_property
    def played(self) -> list[Played]:
        """Totals by ruleset, the most played first. Private games count: totals name nobody."""
        if not self.shows_progress:
            return []
        sums = self._counted().values_list("ruleset").order_by()
        rows = sums.annotate(
            games=Count("id"),
            contests=Count("id", filter=Q(outcome__in=_CONTESTS)),
            wins=Count("id", filter=Q(outcome=Outcome.WON)),
            all_sets=Sum("sets"),
            all_wrong=Sum("wrong"),
            all_ms=Sum("sets_ms"),
        )
        tallies = {slug: Tally(*figures) for slug, *figures in rows}
        known = Ruleset.objects.all() if self.is_own else Ruleset.objects.listed_for(self.viewer)
        played = [Played(each, tallies[each.slug]) for each in known.filter(slug__in=tallies)]
        return sorted(played, key=lambda each: -each.tally.games)

    @cached_property
    def rulesets(self) -> dict[str, Ruleset]:
        return {each.ruleset.slug: each.ruleset for each in self.played}

    def latest(self, ruleset: str, count: int) -> list[Any]:
        rows = self._counted().filter(ruleset=ruleset).order_by("-ended_at", "-id")
        figures = ("ended_at", "outcome", "sets", "wrong", "sets_ms", "flagged")
        return list(rows.values_list(*figures, named=True)[:count])

    def bests(self) -> list[Result]:
        return personal_bests(self.player, self.rulesets)

    def team_bests(self) -> list[TeamResult]:
        """From listed games only, since a best says who played together."""
        slugs = [slug for slug, ruleset in self.rulesets.items() if ruleset.rules.cooperative]
        if not slugs:
            return []
        return teams.bests_among(self._listed().filter(ruleset__in=slugs), TEAMS_SHOWN)

    @cached_property
    def ratings(self) -> dict[str, Rating]:
        own = {rating.ladder: rating for rating in self.player.ratings.all()}
        return {ladder: own[ladder] for ladder in featured.slugs("ladders") if ladder in own}

    @cached_property
    def streak(self) -> Streak:
        return Streak.of(self.player)

    def rating_history(self, ladder: str) -> QuerySet[RatingChange]:
        return self.player.rating_changes.filter(ladder=ladder).order_by("-rated_game_id")

    def rivals(self) -> list[dict[str, Any]]:
        """Whom the player met most, and how often they finished ahead, level and behind."""
        contests = self._listed().filter(voided=False, outcome__in=_CONTESTS)
        games = contests.order_by("-ended_at").values("game")[:GAMES_FOR_RIVALS]
        own = Result.objects.filter(game__in=games, user=self.player)
        theirs = "game__results__rank"
        rows = (
            own.values(username=F("game__results__user__username"))
            .annotate(
                nickname=F("game__results__user__nickname"),
                is_viewer=Q(game__results__user=self.viewer.pk if self.viewer else 0),
                games=Count("id"),
                ahead=Count("id", filter=Q(rank__lt=F(theirs))),
                level=Count("id", filter=Q(rank=F(theirs))),
                behind=Count("id", filter=Q(rank__gt=F(theirs))),
            )
            .order_by("-is_viewer", "-games", "username")
        )
        found = [dict(row) for row in rows[: RIVALS_SHOWN + 1]]
        return [row for row in found if row["username"] != self.player.username][:RIVALS_SHOWN]

    def score(self) -> dict[str, int] | None:
        """How often the viewer finished ahead of this player, level and behind, if they met."""
        if self.viewer is None or self.is_own:
            return None
        met = self.viewer.results.filter(
            voided=False, outcome__in=_CONTESTS, game__results__user=self.player
        )
        theirs = F("game__results__rank")
        score = met.aggregate(
            ahead=Count("id", filter=Q(rank__lt=theirs)),
            level=Count("id", filter=Q(rank=theirs)),
            behind=Count("id", filter=Q(rank__gt=theirs)),
        )
        return score if any(score.values()) else None

    @cached_property
    def _seen(self) -> Q:
        # A class's games are all private, so most games need not be read to tell.
        return Q(private=False) | privacy.seen_by(self.viewer, "game__classroom")

    def _listed(self) -> QuerySet[Result]:
        own = Result.objects.filter(self._seen, user=self.player)
        return own if self.is_own else own.listed_for(self.viewer)

    def _counted(self) -> QuerySet[Result]:
        return self.player.results.filter(voided=False)
