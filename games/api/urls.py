from django.urls import path

from games.api import rulesets, views

urlpatterns = [
    path("games/", views.GamesView.as_view()),
    path("games/<game:game_id>/", views.GameView.as_view()),
    path("games/<game:game_id>/again/", views.AgainView.as_view()),
    path("games/<game:game_id>/commands/", views.CommandsView.as_view()),
    path("games/<game:game_id>/record/", views.RecordView.as_view()),
    path("rulesets/", rulesets.RulesetsView.as_view()),
    path("rulesets/<slug:slug>/", rulesets.RulesetView.as_view()),
    path("rulesets/<slug:slug>/check/", rulesets.CheckView.as_view()),
]
