from django.urls import path

from games.matchmaking import views

urlpatterns = [
    path("", views.home, name="home"),
    path("lobby/", views.lobby, name="lobby"),
    path("rankings/<slug:slug>/play/", views.play_rated, name="play_rated"),
]
