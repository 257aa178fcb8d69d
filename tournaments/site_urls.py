"""The addresses that are not under `tournaments/`."""

from django.urls import path, re_path

from tournaments.views import players, profiles

urlpatterns = [
    path("users/<str:username>/tournaments/", profiles.placings, name="placings"),
    path("users/<str:username>/table-games/", profiles.table_games, name="table_games"),
    # It is typed from paper, so it takes any letter case, and needs no closing slash.
    re_path(r"^[sS]/(?P<key>[^/]+)/?$", players.open_slip, name="slip"),
]
