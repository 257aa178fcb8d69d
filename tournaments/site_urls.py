"""The addresses that are not under `tournaments/`."""

from django.urls import re_path

from tournaments.views import players

urlpatterns = [
    # It is typed from paper, so it takes any letter case, and needs no closing slash.
    re_path(r"^[sS]/(?P<key>[^/]+)/?$", players.open_slip, name="slip"),
]
