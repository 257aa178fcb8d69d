from django.urls import include, path

from tournaments.clubs.clubhouse.views import (
    calendar,
    directory,
    members,
    overview,
    rankings,
    settings,
)

# A class's pages are under the same address, so none of these may have the path of one of those.
_club = [
    path("", overview.club_or_class, name="club"),
    path("tournaments/", overview.event_list, name="club_events"),
    path("tournaments/new/", overview.new_event, name="new_club_event"),
    path("calendar/", calendar.page, name="club_calendar"),
    path("calendar/replace/", calendar.replace_address, name="replace_calendar_address"),
    path("calendar.ics", calendar.public_feed, name="club_feed"),
    path("join/", members.join, name="join_club"),
    path("leave/", members.leave, name="leave_club"),
    path("code/", members.replace_code, name="replace_club_code"),
    path("members/", members.member_list, name="club_members"),
    path("members/<str:username>/role/", members.set_role, name="set_member_role"),
    path("members/<str:username>/remove/", members.remove, name="remove_member"),
    path("members/<str:username>/readmit/", members.readmit, name="readmit_member"),
    path("ratings/", rankings.ratings, name="club_ratings"),
    path("ratings/<slug:slug>/", rankings.ratings, name="club_ratings"),
    path("bests/", rankings.bests, name="club_bests"),
    path("bests/<slug:slug>/", rankings.bests, name="club_bests"),
    path("dailies/", rankings.daily, name="club_daily"),
    path("dailies/<slug:slug>/<str:day>/", rankings.daily, name="club_daily"),
    path("edit/", settings.club_settings, name="club_settings"),
    path("edit/delete/", settings.delete, name="delete_club"),
    path("report/", settings.report, name="report_club"),
]
urlpatterns = [
    path("", directory.club_list, name="clubs"),
    path("new/", directory.new_club, name="new_club"),
    path("join/<str:code>/", directory.invitation, name="club_invitation"),
    path("calendars/<str:secret>.ics", calendar.member_feed, name="member_feed"),
    path("<game:club_id>/", include(_club)),
]
