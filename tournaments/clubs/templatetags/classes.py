from django import template
from django.conf import settings

from accounts.models import User
from config.common.alphabet import alphabetical
from games.models import Game
from tournaments.clubs import allowances, classes
from tournaments.clubs.models import Club, Lesson

register = template.Library()


@register.simple_tag
def class_of_pupil(pupil: User) -> Club | None:
    return Club.objects.filter(pk=pupil.classroom).first()


@register.filter
def waits_for_a_table(pupil: User) -> bool:
    """Their class has a lesson, and they are late or between two rounds."""
    lessons = Lesson.objects.filter(club=pupil.classroom, ended_at=None)
    own_table = Game.objects.filter(lesson=True, deadline__isnull=False, seats__user=pupil)
    return lessons.exists() and not own_table.exists()


@register.simple_tag
def open_classes_of(teacher: User) -> list[Club]:
    taught = Club.objects.taught_by(teacher).filter(archived_at=None)
    return sorted(taught, key=lambda club: alphabetical(club.name))


@register.simple_tag
def classes_added_to(teacher: User) -> list[Club]:
    return list(classes.added_to(teacher))


@register.simple_tag
def classes_taught_alone(teacher: User) -> list[Club]:
    return classes.taught_alone(teacher)


@register.simple_tag
def may_make_classes(user: User | None) -> bool:
    """For somebody with no account: whether they could, once they have one."""
    if user is None or user.is_guest:
        return settings.CLASSES == "on"
    return allowances.may_make_classes(user)
