from django.urls import path

from games.history import views

urlpatterns = [
    path("users/<str:username>/", views.profile, name="profile"),
    path("users/<str:username>/games/", views.history, name="history"),
    path("bests/", views.solo_rankings, name="solo_rankings"),
    path("bests/<slug:slug>/", views.solo_rankings, name="solo_rankings"),
    path("team-bests/", views.team_rankings, name="team_rankings"),
    path("team-bests/<slug:slug>/", views.team_rankings, name="team_rankings"),
    path("games/<game:game_id>/replay/", views.replay_page, name="replay"),
    path("games/<game:game_id>/summary/", views.summary, name="game_summary"),
]
