from django.urls import path

from games.play import views

urlpatterns = [
    path("games/", views.new_game, name="new_game"),
    path("games/gentle/", views.new_game, {"gentle": True}, name="new_gentle_game"),
    path("games/<game:game_id>/", views.game_page, name="game"),
    path("games/<game:game_id>/join/", views.join, name="join_game"),
    path("games/<game:game_id>/again/", views.again, name="play_again"),
    path("games/<game:game_id>/sitting/", views.sitting, name="game_sitting"),
    path("games/<game:game_id>/rules/", views.rules_in_words, name="game_rules"),
    path("games/<game:game_id>/qr.svg", views.qr_code, name="game_qr"),
    path("rulesets/<slug:slug>/pass-and-play/", views.pass_and_play, name="pass_and_play"),
]
