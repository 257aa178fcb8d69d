from django.urls import path

from games.ratings import views

urlpatterns = [
    path("rankings/", views.rankings, name="rankings"),
    path("rankings/<slug:slug>/", views.rankings, name="rankings"),
]
