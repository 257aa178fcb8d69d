from django.urls import path

from accounts.chat import staff_views, views

urlpatterns = [
    path("chat/<str:place>/", views.say_first, name="say_first"),
    path("reports/", staff_views.queue, name="reports"),
    path("reports/<int:report_id>/", staff_views.decide, name="decide_report"),
    path("reports/log/", staff_views.log, name="moderation_log"),
    path("reports/log/<int:decision_id>/lift/", staff_views.lift_mute, name="lift_mute"),
    path("reports/players/<str:username>/", views.report_player, name="report_player"),
    path(
        "reports/messages/<str:place>/<int:message_id>/",
        views.report_message,
        name="report_message",
    ),
    path(
        "reports/messages/<str:place>/<int:message_id>/moderate/",
        views.moderate_message,
        name="moderate_message",
    ),
]
