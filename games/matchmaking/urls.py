from django.urls import path

from games.matchmaking import matching_views, views

urlpatterns = [
    path("", views.home, name="home"),
    path("lobby/", views.lobby, name="lobby"),
    path("rankings/<slug:slug>/play/", views.play_rated, name="play_rated"),
    path("queue/<slug:slug>/", matching_views.join_queue, name="join_queue"),
    path("queue/<slug:slug>/leave/", matching_views.leave_queue, name="leave_queue"),
    path("users/<str:username>/challenge/", matching_views.challenge, name="challenge_player"),
    path("challenges/<int:challenge_id>/accept/", matching_views.accept, name="accept_challenge"),
    path(
        "challenges/<int:challenge_id>/decline/", matching_views.decline, name="decline_challenge"
    ),
    path(
        "challenges/<int:challenge_id>/withdraw/",
        matching_views.withdraw,
        name="withdraw_challenge",
    ),
]
