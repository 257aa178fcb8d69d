from django.urls import include, path

from tournaments.clubs.views import classes

_class = [
    path("", classes.pupils, name="club"),
]
urlpatterns = [
    path("clubs/<game:club_id>/", include(_class)),
]
