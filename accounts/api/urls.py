from django.urls import path

from accounts.api import preferences, views
from accounts.chat.api import ReportsView
from accounts.social import api as social

urlpatterns = [
    path("guests/", views.GuestsView.as_view()),
    path("reports/", ReportsView.as_view()),
    path("me/", views.MeView.as_view()),
    path("me/preferences/", preferences.PreferencesView.as_view()),
    path("me/blocked/", social.BlockedView.as_view()),
    path("users/", social.SearchView.as_view()),
    path("users/<str:username>/follow/", social.FollowView.as_view()),
    path("users/<str:username>/block/", social.BlockView.as_view()),
]
