from django.urls import URLPattern, URLResolver, include, path

from tournaments.clubs.api import clubs, lessons, practice, progress, pupils

_lesson = [
    path("", lessons.LessonView.as_view()),
    path("live/", lessons.LiveLessonView.as_view()),
    path("tables/<int:number>/", lessons.DiscussionView.as_view()),
    path("rounds/", lessons.RoundsView.as_view()),
    path("latecomers/", lessons.LatecomersView.as_view()),
    path("pause/", lessons.PauseView.as_view()),
    path("resume/", lessons.ResumeView.as_view()),
    path("stop/", lessons.StopView.as_view()),
    path("end/", lessons.EndView.as_view()),
]
_club: list[URLPattern | URLResolver] = [
    path("", clubs.ClubView.as_view()),
    path("members/", clubs.MembersView.as_view()),
    path("members/<str:username>/", clubs.MemberView.as_view()),
    path("members/<str:username>/key/", pupils.KeyView.as_view()),
    path("attendance/", lessons.AttendanceView.as_view()),
    path("lessons/", lessons.LessonsView.as_view()),
    path("lessons/<int:lesson_id>/", include(_lesson)),
    path("members/<str:username>/progress/", progress.PupilProgressView.as_view()),
    path("progress/", progress.ProgressView.as_view()),
    path("progress/class/", progress.ClassProgressView.as_view()),
    path("progress/export/", progress.ProgressExportView.as_view()),
    path("practice/", practice.PracticeView.as_view()),
    path("practice/<int:assignment_id>/", practice.AssignmentView.as_view()),
    path("daily/<slug:slug>/<str:date>/ranking/", practice.ClassDailyView.as_view()),
    path("roster/", pupils.ClassRosterView.as_view()),
    path("cards/", pupils.CardsView.as_view()),
    path("accounts/", pupils.MoveInView.as_view()),
]
urlpatterns = [
    path("clubs/", clubs.ClubsView.as_view()),
    path("pupils/login/", pupils.PupilLoginView.as_view()),
    path("clubs/<game:club_id>/", include(_club)),
    path("clubs/", include("tournaments.clubs.clubhouse.api_urls")),
    path("clubs/<game:club_id>/", include("tournaments.clubs.seasons.api.urls")),
]
