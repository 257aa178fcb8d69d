from django.urls import path

from accounts.api import preferences, views
from accounts.chat import reports_api
from accounts.social import api as social

urlpatterns = [
    path("guests/", views.GuestsView.as_view()),
    path("reports/", reports_api.ReportsView.as_view()),
    path("reports/<int:report_id>/decision/", reports_api.DecisionView.as_view()),
    path("reports/log/", reports_api.LogView.as_view()),
    path("reports/log/<int:decision_id>/lift/", reports_api.LiftView.as_view()),
    path("me/", views.MeView.as_view()),
    path("me/automate/", views.AutomateView.as_view()),
    path("me/preferences/", preferences.PreferencesView.as_view()),
    path("me/blocked/", social.BlockedView.as_view()),
    path("users/", social.SearchView.as_view()),
    path("users/<str:username>/follow/", social.FollowView.as_view()),
    path("users/<str:username>/block/", social.BlockView.as_view()),
]
