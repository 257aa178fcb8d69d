from django.urls import include, path

from tournaments.clubs.clubhouse.views import overview

_club = [
    path("", overview.club_or_class, name="club"),
]
urlpatterns = [
    path("<game:club_id>/", include(_club)),
]
