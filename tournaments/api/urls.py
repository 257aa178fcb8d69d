from django.urls import include, path

from accounts.chat.api import chat_routes
from tournaments import entries, running
from tournaments.api import members, roster, table_games, views
from tournaments.chat import EventChat
from tournaments.repeats import api as repeats

_event = [
    path("", views.TournamentView.as_view()),
    path("entries/", views.EntriesView.as_view()),
    *(
        path(
            f"entries/<id:entry_id>/{action}/", views.EntryActionView.as_view(), {"action": action}
        )
        for action in entries.ACTIONS
    ),
    *chat_routes("", EventChat),
    path("members/", members.EventMembersView.as_view()),
    path("roster/", roster.RosterView.as_view()),
    path("rounds/", views.RoundsView.as_view()),
    path("rounds/<id:number>/", views.RoundView.as_view()),
    path("tables/<id:table_id>/result/", views.ResultView.as_view()),
    path("standings/", views.StandingsView.as_view()),
    path("bracket/", views.BracketView.as_view()),
    path("play/", views.PlayView.as_view()),
    path("export/", views.EventExportView.as_view()),
    path("again/", repeats.AgainView.as_view()),
    path("dates/", repeats.DatesView.as_view()),
    path("skip/", repeats.SkipView.as_view()),
    path("entries/last-time/", repeats.LastPlayersView.as_view()),
    path("log/", views.LogView.as_view()),
    *(
        path(f"{action}/", views.EventActionView.as_view(), {"action": action})
        for action in running.ACTIONS
    ),
]
urlpatterns = [
    path("users/<str:username>/tournaments/", views.PlacingsView.as_view()),
    path("users/<str:username>/table-games/", table_games.TableGamesView.as_view()),
    path("tournaments/", views.TournamentsView.as_view()),
    path("tournaments/<game:event_id>/", include(_event)),
]
