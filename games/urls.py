from django.urls import include, path

urlpatterns = [
    path("", include("games.matchmaking.urls")),
    path("", include("games.play.urls")),
    path("", include("games.catalogue.urls")),
    path("", include("games.history.urls")),
    path("", include("games.learn.urls")),
    path("", include("games.ratings.urls")),
    path("", include("games.previews.urls")),
    path("", include("games.offline.urls")),
    path("reports/results/", include("games.fair_play.urls")),
    path("daily/", include("games.daily.urls")),
]
