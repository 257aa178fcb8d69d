from django.urls import include, path

from tournaments.clubs.seasons.api import players, seasons

_season = [
    path("", seasons.SeasonView.as_view()),
    path("standings/", seasons.SeasonStandingsView.as_view()),
    path("events/<game:event_id>/", seasons.SeasonEventView.as_view()),
]
# All are under a club's address.
urlpatterns = [
    path("seasons/", seasons.SeasonsView.as_view()),
    path("seasons/<game:season_id>/", include(_season)),
    path("players/", players.ClubPlayersView.as_view()),
    path("players/<slug:player_id>/entries/", players.PlayersEntriesView.as_view()),
    path("players/<slug:player_id>/merge/", players.MergeView.as_view()),
    path("players/<slug:player_id>/split/", players.SplitView.as_view()),
    path("claims/", players.ClaimsView.as_view()),
    path("claims/<int:claim_id>/", players.ClaimView.as_view()),
    path("claims/<int:claim_id>/confirm/", players.ConfirmView.as_view()),
]
