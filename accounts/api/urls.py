from django.urls import path

from accounts.api import preferences, views

urlpatterns = [
    path("guests/", views.GuestsView.as_view()),
    path("me/", views.MeView.as_view()),
    path("me/preferences/", preferences.PreferencesView.as_view()),
]
