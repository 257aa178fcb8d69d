from django import template

from accounts.models import User
from tournaments.models import Status, Tournament
from tournaments.repeats import copying, planning

register = template.Library()


@register.simple_tag
def next_in_series(event: Tournament, viewer: User | None) -> Tournament | None:
    """Only if it is listed for the viewer, since a private event's link is its key."""
    if event.series_id is None:
        return None
    coming = (
        Tournament.objects.listed_for(viewer).filter(status=Status.OPEN).exclude(starts_at=None)
    )
    later = coming.filter(series=event.series_id, series_day__gt=event.series_day)
    return later.order_by("series_day").first()


@register.filter
def invites_another(event: Tournament) -> bool:
    """A series needs no help, unless a date was cancelled and the players have come after all."""
    return event.status == Status.CANCELLED if event.repeat else event.is_over


@register.filter
def may_be_run_again_by(event: Tournament, organiser: User) -> bool:
    return copying.why_not_again(event, organiser) is None


@register.filter
def follows_another(event: Tournament) -> bool:
    return planning.event_before(event) is not None
