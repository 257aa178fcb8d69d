from typing import Any

from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from rest_framework import serializers

from config.common.api.routes import MomentField, StrictSerializer
from tournaments.clubs.models import Club, Season
from tournaments.clubs.seasons.fixtures import NO_SUCH_SEASON
from tournaments.formats.stages import Awaited, Place, Side, Stage
from tournaments.formats.standings import Standing
from tournaments.formats.tiebreaks import Term
from tournaments.forms import LARGEST_SCORE
from tournaments.models import MOST_ENTRIES, Action, Entry, Round, Table, Tournament
from tournaments.repeats.models import Repeat
from tournaments.roster import clean_name
from tournaments.setup import SETTINGS

_PLAYER_ID = "The same for an account in every event, and for a name within a club."


def _entry_id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=1, max_value=2**53, **options)


def _entry_ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(child=_entry_id(), max_length=6, **options)


class SettingsSerializer(StrictSerializer, serializers.ModelSerializer[Tournament]):
    starts_at = MomentField(required=False, allow_null=True)
    repeat = serializers.ChoiceField(
        Repeat.values, required=False, allow_null=True, help_text="It needs `starts_at`."
    )
    season = serializers.PrimaryKeyRelatedField(
        queryset=Season.objects.all(),
        pk_field=serializers.CharField(max_length=40),
        required=False,
        allow_null=True,
        error_messages={"does_not_exist": NO_SUCH_SEASON},
        help_text="The id of an open season of the event's club.",
    )

    class Meta:
        model = Tournament
        fields = [*SETTINGS, "repeat"]


class NewEventSerializer(SettingsSerializer):
    club = serializers.CharField(
        required=False, allow_null=True, max_length=40, help_text="A class or club that you lead."
    )
    usernames = serializers.ListField(
        child=serializers.CharField(max_length=150),
        required=False,
        max_length=MOST_ENTRIES,
        help_text="Members of `club` to enter at once.",
    )

    class Meta:
        model = Tournament
        fields = [*SETTINGS, "repeat", "club", "usernames"]

    def validate(self, values: dict[str, Any]) -> dict[str, Any]:
        if values.get("usernames") and not values.get("club"):
            raise serializers.ValidationError(
                {"club": self.fields["club"].error_messages["required"]}
            )
        return values


class TournamentSerializer(serializers.ModelSerializer[Tournament]):
    rounds = serializers.SerializerMethodField()
    ends_at = serializers.DateTimeField(allow_null=True)
    owner = serializers.CharField(source="owner.username", allow_null=True)
    club = serializers.SerializerMethodField()
    season = serializers.SerializerMethodField()
    repeat = serializers.ChoiceField(Repeat.values, allow_null=True)

    class Meta:
        model = Tournament
        fields = [
            *("id", "code", "status", *SETTINGS, "owner", "club", "paused", "checking_in"),
            *("started_at", "ends_at", "created_at", "repeat"),
        ]

    def get_club(self, event: Tournament) -> str | None:
        return event.club if event.club and event.club not in self._hidden_clubs else None

    def get_season(self, event: Tournament) -> str | None:
        return event.season_id if self.get_club(event) else None

    @cached_property
    def _hidden_clubs(self) -> set[str]:
        """The clubs for members only that the caller is not in. One query serves a whole list."""
        events: Any = self.parent.instance if self.parent else [self.instance]
        private = Club.objects.filter(pk__in={each.club for each in events}, private=True)
        own = Club.objects.joined_by(self.context.get("viewer"))
        return set(private.exclude(pk__in=own).values_list("id", flat=True))

    def get_rounds(self, event: Tournament) -> int | None:
        return event.planned_rounds or event.rounds


class NewEntrySerializer(StrictSerializer):
    name = serializers.CharField(required=False, help_text="For an organiser.")
    username = serializers.CharField(
        required=False, max_length=150, help_text="For an organiser: a member of the event's club."
    )

    def validate_name(self, name: str) -> str:
        return clean_name(name)

    def validate(self, values: dict[str, str]) -> dict[str, str]:
        if len(values) > 1:
            # Translators: "name" and "username" are names in the API. Do not translate them.
            raise serializers.ValidationError(_("Send either name or username."))
        return values


class EntrySerializer(serializers.ModelSerializer[Entry]):
    user_id = serializers.IntegerField(allow_null=True)
    link = serializers.SerializerMethodField(help_text="It seats the player. For organisers only.")
    short_link = serializers.SerializerMethodField(help_text="The same, as it is on their slip.")
    player_id = serializers.CharField(source="player", help_text=_PLAYER_ID)

    class Meta:
        model = Entry
        fields = [
            *("id", "name", "user_id", "seed", "status", "checked_in", "paused", "link"),
            *("player_id", "short_link", "by_organiser"),
        ]

    def get_link(self, entry: Entry) -> str | None:
        address = self.context.get("address_for_organiser")
        return address + entry.seat_path if address and entry.secret else None

    def get_short_link(self, entry: Entry) -> str | None:
        address = self.context.get("address_for_organiser")
        return address + entry.slip_path if address and entry.slip_key else None


class ByeSerializer(StrictSerializer):
    entry = _entry_id()
    points = serializers.FloatField(default=0.5, help_text="0, 0.5 or 1.")

    def to_internal_value(self, data: Any) -> Any:
        return super().to_internal_value({"entry": data} if type(data) is int else data)

    def validate_points(self, points: float) -> float:
        if points not in (0, 0.5, 1):
            # Translators: These are numbers in JSON, so keep the decimal point.
            raise serializers.ValidationError(_("A bye is worth 0, 0.5 or 1."))
        return points


class FixedTableSerializer(StrictSerializer):
    entries = _entry_ids()


class NewRoundSerializer(StrictSerializer):
    tables = serializers.ListField(
        child=FixedTableSerializer(), max_length=MOST_ENTRIES, default=list
    )
    byes = serializers.ListField(child=ByeSerializer(), max_length=MOST_ENTRIES, default=list)

    def validate_byes(self, byes: list[dict[str, Any]]) -> dict[int, float]:
        if len(points := {bye["entry"]: bye["points"] for bye in byes}) < len(byes):
            raise serializers.ValidationError(_("An entry can have only one bye in a round."))
        return points


class TableResultSerializer(StrictSerializer):
    scores = serializers.DictField(
        child=serializers.IntegerField(min_value=-LARGEST_SCORE, max_value=LARGEST_SCORE),
        default=dict,
        help_text="By entry id.",
    )
    absent = _entry_ids(default=list)
    winners = _entry_ids(default=list, help_text="After a play-off.")

    def validate_scores(self, scores: dict[str, int]) -> dict[int, int]:
        return {_entry_id().run_validation(entry): score for entry, score in scores.items()}


class TableSerializer(serializers.ModelSerializer[Table]):
    entries = serializers.SerializerMethodField()
    game = serializers.CharField(
        source="current_game_id", allow_null=True, help_text="Its play-off, while that is on."
    )
    result = TableResultSerializer(allow_null=True)

    class Meta:
        model = Table
        fields = ["id", "number", "entries", "game", "finished", "result"]

    def get_entries(self, table: Table) -> list[int]:
        return [seat.entry_id for seat in table.seats.all()]


class RoundSerializer(serializers.ModelSerializer[Round]):
    tables = TableSerializer(many=True, source="played_tables")
    byes = ByeSerializer(many=True)

    class Meta:
        model = Round
        fields = ["number", "knockout", "started_at", "finished_at", "rematches", "tables", "byes"]


class AwaitedSerializer(serializers.Serializer[Awaited]):
    outcome = serializers.SerializerMethodField(help_text="`winner` or `loser`.")
    round = serializers.IntegerField()
    table = serializers.IntegerField(help_text="Its number in that round.")

    def get_outcome(self, awaited: Awaited) -> str:
        return "winner" if awaited.is_winner else "loser"


class BracketTableSerializer(serializers.Serializer[Place]):
    number = serializers.IntegerField()
    id = serializers.IntegerField(
        source="table.id", allow_null=True, help_text="Once its round has begun."
    )
    entries = serializers.ListField(child=serializers.IntegerField(), help_text="Those known.")
    awaited = AwaitedSerializer(many=True, help_text="Where the others will come from.")
    bye = serializers.BooleanField(source="is_bye")
    finished = serializers.BooleanField(source="table.finished", default=False)
    winners = serializers.ListField(child=serializers.IntegerField())


class StageSerializer(serializers.Serializer[Stage]):
    side = serializers.ChoiceField([side.value for side in Side])
    number = serializers.IntegerField(help_text="Its position on that side.")
    round = serializers.IntegerField(allow_null=True, help_text="Null if it has only byes.")
    tables = BracketTableSerializer(many=True, source="places")


class TermSerializer(serializers.Serializer[Term]):
    kind = serializers.CharField()
    points = serializers.FloatField()
    buchholz = serializers.FloatField(source="value", allow_null=True)
    sonneborn_berger = serializers.FloatField(source="weighted")


class PlacingSerializer(serializers.ModelSerializer[Entry]):
    tournament = serializers.CharField(source="tournament_id")
    name = serializers.CharField(source="tournament.name")

    class Meta:
        model = Entry
        fields = ["tournament", "name", "rank"]


class EventStandingSerializer(serializers.Serializer[Standing]):
    rank = serializers.IntegerField()
    entry = serializers.IntegerField()
    name = serializers.SerializerMethodField()
    points = serializers.FloatField()
    tiebreaks = serializers.DictField(child=serializers.FloatField())
    terms = TermSerializer(many=True, help_text="One for each round.")
    player_id = serializers.SerializerMethodField(help_text=_PLAYER_ID)

    def get_name(self, row: Standing) -> str:
        return str(self.context["entries"][row.entry].name)

    def get_player_id(self, row: Standing) -> str:
        return str(self.context["entries"][row.entry].player)


class ActionSerializer(serializers.ModelSerializer[Action]):
    who = serializers.CharField()

    class Meta:
        model = Action
        fields = ["at", "who", "what", "before", "after"]
