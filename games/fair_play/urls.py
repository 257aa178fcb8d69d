from django.urls import path

from games.fair_play import views

urlpatterns = [
    path("", views.suspicions, name="suspicions"),
    path("decided/", views.suspicions, {"decided": True}, name="decided_suspicions"),
    path("<int:suspicion_id>/", views.rule, name="rule_on_suspicion"),
]
