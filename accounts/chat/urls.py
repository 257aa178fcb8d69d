from django.urls import path

from accounts.chat import views

urlpatterns = [
    path("", views.queue, name="reports"),
    path("<int:report_id>/", views.decide, name="decide_report"),
    path("log/", views.log, name="moderation_log"),
    path("log/<int:decision_id>/lift/", views.lift_mute, name="lift_mute"),
    path("players/<str:username>/", views.report_player, name="report_player"),
    path("messages/<str:place>/<int:message_id>/", views.report_message, name="report_message"),
    path(
        "messages/<str:place>/<int:message_id>/moderate/",
        views.moderate_message,
        name="moderate_message",
    ),
]
