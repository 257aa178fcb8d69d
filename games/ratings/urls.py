from django.urls import path

from games.ratings import views

urlpatterns = [
    path("games/<game:game_id>/forecast/", views.forecast, name="game_forecast"),
    path("rankings/", views.rankings, name="rankings"),
    path("rankings/<slug:slug>/", views.rankings, name="rankings"),
]
