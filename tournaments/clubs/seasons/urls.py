from django.urls import include, path

from tournaments.clubs.seasons.views import players, seasons

_season = [
    path("", seasons.table, {"template": "table"}, name="season"),
    path("projector/", seasons.table, {"template": "projector"}, name="season_projector"),
    path("table.csv", seasons.spreadsheet, name="season_csv"),
    path("settings/", seasons.settings, name="season_settings"),
    path("events/", seasons.choose_events, name="season_events"),
    path("close/", seasons.set_closed, {"closed": True}, name="close_season"),
    path("reopen/", seasons.set_closed, {"closed": False}, name="reopen_season"),
    path("delete/", seasons.delete, name="delete_season"),
]
_player = [
    path("", players.player_page, name="club_player"),
    path("merge/", players.merge, name="merge_player"),
    path("split/", players.split, name="split_player"),
    path("claim/", players.claim, name="claim_player"),
]
# All are under a club's address.
urlpatterns = [
    path("seasons/", seasons.season_list, name="seasons"),
    path("seasons/new/", seasons.new_season, name="new_season"),
    path("seasons/<game:season_id>/", include(_season)),
    path("players/", players.player_list, name="club_players"),
    path("players/<slug:player_id>/", include(_player)),
    path("claims/<int:claim_id>/", players.answer_claim, name="answer_claim"),
]
