"""The REST routes of all the apps in `games`."""

from django.urls import path

from accounts.chat.api import chat_routes
from games.catalogue import api as catalogue
from games.daily import api as daily
from games.fair_play import api as fair_play
from games.history import api as history
from games.learn import api as learn
from games.learn import drill_api as drills
from games.learn import review_api
from games.matchmaking import api as matchmaking
from games.matchmaking import matching_api as matching
from games.play.api import views as play
from games.play.chat import GameChat
from games.ratings import api as ratings
from games.records import api as records

urlpatterns = [
    path("games/", records.GamesView.as_view()),
    path("games/<game:game_id>/", play.GameView.as_view()),
    path("games/<game:game_id>/again/", play.AgainView.as_view()),
    path("games/<game:game_id>/sitting/", play.SittingView.as_view()),
    path("games/<game:game_id>/commands/", play.CommandsView.as_view()),
    path("games/<game:game_id>/turned/", play.TurnedView.as_view()),
    path("games/<game:game_id>/ratings/", ratings.GameRatingsView.as_view()),
    path("games/<game:game_id>/record/", records.RecordView.as_view()),
    path("games/<game:game_id>/positions/", records.PositionsView.as_view()),
    path("games/<game:game_id>/review/", review_api.ReviewView.as_view()),
    *chat_routes("games/<game:game_id>/", GameChat),
    path("games/export/", records.ExportView.as_view()),
    path("suspicions/", fair_play.SuspicionsView.as_view()),
    path("suspicions/<int:suspicion_id>/ruling/", fair_play.RulingView.as_view()),
    path("lobby/", matchmaking.LobbyView.as_view()),
    path("site/", matchmaking.SiteView.as_view()),
    path("programs/", matchmaking.ProgramsView.as_view()),
    path("me/following/", matchmaking.FollowingView.as_view()),
    path("challenges/", matching.ChallengesView.as_view()),
    path("challenges/<int:challenge_id>/", matching.ChallengeView.as_view()),
    path("challenges/<int:challenge_id>/accept/", matching.AcceptView.as_view()),
    path("challenges/<int:challenge_id>/decline/", matching.DeclineView.as_view()),
    path("queue/<slug:slug>/", matching.QueueView.as_view()),
    path("schema/record/", records.RecordSchemaView.as_view()),
    path("rulesets/", catalogue.RulesetsView.as_view()),
    path("rulesets/<slug:slug>/", catalogue.RulesetView.as_view()),
    path("rulesets/<slug:slug>/check/", catalogue.CheckView.as_view()),
    path("users/<str:username>/", history.ProfileView.as_view()),
    path("users/<str:username>/results/", history.ResultsView.as_view()),
    path("users/<str:username>/ratings/<slug:slug>/", history.RatingHistoryView.as_view()),
    path("users/<str:username>/blind-spots/", learn.BlindSpotsView.as_view()),
    path("tutorials/<slug:slug>/finish/", learn.FinishTutorialView.as_view()),
    path("drills/", drills.DrillsView.as_view()),
    path("drills/<slug:slug>/", drills.DrillView.as_view()),
    path("drills/<slug:slug>/runs/", drills.RunsView.as_view()),
    path("drills/<slug:slug>/start/", drills.StartView.as_view()),
    path("drills/<slug:slug>/claim/", drills.ClaimView.as_view()),
    path("drills/<slug:slug>/show/", drills.ShowView.as_view()),
    path("drills/<slug:slug>/next/", drills.NextView.as_view()),
    path("drills/<slug:slug>/stop/", drills.StopView.as_view()),
    path("rankings/<slug:slug>/", ratings.RankingView.as_view()),
    path("rankings/<slug:slug>/solo/", history.SoloRankingView.as_view()),
    path("rankings/<slug:slug>/teams/", history.TeamRankingView.as_view()),
    path("users/<str:username>/dailies/", history.AttemptsView.as_view()),
    path("daily/", daily.TodayView.as_view()),
    path("daily/calendar/<str:month>/", daily.CalendarView.as_view()),
    path("daily/<slug:slug>/", daily.ArchiveView.as_view()),
    path("daily/<slug:slug>/attempt/", daily.AttemptView.as_view()),
    path("daily/<slug:slug>/month/<str:month>/", daily.MonthRankingView.as_view()),
    path("daily/<slug:slug>/<str:date>/", daily.ChallengeView.as_view()),
    path("daily/<slug:slug>/<str:date>/attempt/", daily.PastAttemptView.as_view()),
    path("daily/<slug:slug>/<str:date>/ranking/", daily.DayRankingView.as_view()),
    path("daily/<slug:slug>/<str:date>/following/", daily.FollowedRankingView.as_view()),
    path("daily/<slug:slug>/<str:date>/times/", daily.TimesView.as_view()),
]
