from django.urls import include, path

from accounts.chat.api import chat_routes
from tournaments.clubs.clubhouse import api, calendar_api
from tournaments.clubs.clubhouse.chat import ClubChat

_club = [
    path("code/", api.CodeView.as_view()),
    path("calendar/", calendar_api.CalendarView.as_view()),
    path("removed/", api.RemovalsView.as_view()),
    path("removed/<str:username>/", api.RemovalView.as_view()),
    path("reports/", api.ClubReportsView.as_view()),
    path("rankings/<slug:slug>/", api.ClubRatingsView.as_view()),
    path("rankings/<slug:slug>/solo/", api.ClubBestsView.as_view()),
    path("rankings/<slug:slug>/daily/<str:date>/", api.ClubDailyView.as_view()),
    *chat_routes("", ClubChat),
]
urlpatterns = [
    path("public/", api.PublicClubsView.as_view()),
    path("codes/<str:code>/", api.InvitationView.as_view()),
    path("<game:club_id>/", include(_club)),
]
