from django.urls import include, path

from tournaments.clubs.views import cards, classes, events, lessons, practice, progress, rosters

_class = [
    path("add/", rosters.add_pupils, name="add_pupils"),
    path("move-in/", rosters.move_accounts, name="move_accounts"),
    path("cards/", cards.print_cards, name="class_cards"),
    path("pupils/<str:username>/", classes.edit_pupil, name="edit_pupil"),
    path("pupils/<str:username>/card/", cards.replace_card, name="replace_card"),
    path("pupils/<str:username>/remove/", classes.remove_pupil, name="remove_pupil"),
    path("events/", events.event_list, name="class_events"),
    path("events/new/", events.new_event, name="new_class_event"),
    path("lesson/", lessons.lesson_page, name="lesson"),
    path("lesson/live/", lessons.live, name="lesson_live"),
    path("lesson/act/", lessons.act, name="lesson_action"),
    path("lesson/projector/", lessons.projector, name="lesson_projector"),
    path("lesson/projector/<int:number>/", lessons.discuss, name="discuss_table"),
    path("progress/", progress.of_class, name="class_progress"),
    path("progress.csv", progress.spreadsheet, name="class_progress_csv"),
    path("pupils/<str:username>/progress/", progress.of_pupil, name="pupil_progress"),
    path("practice/", practice.practice, name="class_practice"),
    path("practice/<int:assignment_id>/take-back/", practice.take_back, name="take_back_practice"),
    path("daily/<slug:slug>/", practice.daily, name="class_daily"),
    path("daily/<slug:slug>/<str:day>/", practice.daily, name="class_daily"),
    path("settings/", classes.class_settings, name="class_settings"),
    path("teachers/", classes.add_teacher, name="add_teacher"),
    path("teachers/stay/", classes.stay, name="stay_as_teacher"),
    path("teachers/<str:username>/remove/", classes.remove_teacher, name="remove_teacher"),
    path("archive/", classes.archive, name="archive_class"),
    path("reopen/", classes.reopen, name="reopen_class"),
    path("delete/", classes.delete, name="delete_class"),
]
urlpatterns = [
    path("card/", cards.log_in, name="card"),
    path("card/not-you/", cards.not_you, name="not_you"),
    path("progress/", progress.own, name="own_progress"),
    path("classes/", classes.own_classes, name="classes"),
    path("classes/new/", rosters.new_class, name="new_class"),
    path("classes/data/", classes.what_is_stored, name="class_data"),
    path("clubs/<game:club_id>/", include(_class)),
    path("clubs/<game:club_id>/", include("tournaments.clubs.seasons.urls")),
    path("clubs/", include("tournaments.clubs.clubhouse.urls")),
]
