from django.urls import URLPattern, include, path

_club: list[URLPattern] = []
urlpatterns = [
    path("clubs/<game:club_id>/", include(_club)),
]
