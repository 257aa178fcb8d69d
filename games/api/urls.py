from django.urls import path

from games.api import daily, players, records, rulesets, views

urlpatterns = [
    path("games/", views.GamesView.as_view()),
    path("games/<game:game_id>/", views.GameView.as_view()),
    path("games/<game:game_id>/again/", views.AgainView.as_view()),
    path("games/<game:game_id>/commands/", views.CommandsView.as_view()),
    path("games/<game:game_id>/record/", records.RecordView.as_view()),
    path("games/export/", records.ExportView.as_view()),
    path("lobby/", views.LobbyView.as_view()),
    path("schema/record/", records.RecordSchemaView.as_view()),
    path("rulesets/", rulesets.RulesetsView.as_view()),
    path("rulesets/<slug:slug>/", rulesets.RulesetView.as_view()),
    path("rulesets/<slug:slug>/check/", rulesets.CheckView.as_view()),
    path("users/<str:username>/", players.ProfileView.as_view()),
    path("users/<str:username>/results/", players.ResultsView.as_view()),
    path("users/<str:username>/ratings/<slug:slug>/", players.RatingHistoryView.as_view()),
    path("users/<str:username>/blind-spots/", players.BlindSpotsView.as_view()),
    path("rankings/<slug:slug>/", players.RankingView.as_view()),
    path("rankings/<slug:slug>/solo/", players.SoloRankingView.as_view()),
    path("users/<str:username>/dailies/", daily.AttemptsView.as_view()),
    path("daily/", daily.TodayView.as_view()),
    path("daily/<slug:slug>/", daily.ArchiveView.as_view()),
    path("daily/<slug:slug>/attempt/", daily.AttemptView.as_view()),
    path("daily/<slug:slug>/month/<str:month>/", daily.MonthRankingView.as_view()),
    path("daily/<slug:slug>/<str:date>/", daily.ChallengeView.as_view()),
    path("daily/<slug:slug>/<str:date>/attempt/", daily.PastAttemptView.as_view()),
    path("daily/<slug:slug>/<str:date>/ranking/", daily.DayRankingView.as_view()),
]
