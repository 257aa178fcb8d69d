from django.urls import include, path

from tournaments.clubs.api import clubs, pupils

_club = [
    path("", clubs.ClubView.as_view()),
    path("members/", clubs.MembersView.as_view()),
    path("members/<str:username>/", clubs.MemberView.as_view()),
    path("members/<str:username>/key/", pupils.KeyView.as_view()),
    path("roster/", pupils.ClassRosterView.as_view()),
    path("accounts/", pupils.MoveInView.as_view()),
]
urlpatterns = [
    path("clubs/", clubs.ClubsView.as_view()),
    path("pupils/login/", pupils.PupilLoginView.as_view()),
    path("clubs/<game:club_id>/", include(_club)),
]
