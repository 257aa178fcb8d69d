from django.urls import path

from games.api import views

urlpatterns = [
    path("games/", views.GamesView.as_view()),
    path("games/<game:game_id>/", views.GameView.as_view()),
    path("games/<game:game_id>/again/", views.AgainView.as_view()),
    path("games/<game:game_id>/commands/", views.CommandsView.as_view()),
    path("games/<game:game_id>/record/", views.RecordView.as_view()),
]
