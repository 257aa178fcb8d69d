from django import template

from games.ratings.explaining import explain

register = template.Library()

register.filter("explained_to", explain)
