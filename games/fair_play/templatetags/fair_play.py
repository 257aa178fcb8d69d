from django import template

from accounts.models import User
from games.fair_play import rulings

register = template.Library()


@register.simple_tag
def open_suspicions(staff: User) -> int:
    return rulings.listed_for(staff).count()
