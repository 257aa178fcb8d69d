from django.urls import URLPattern, URLResolver, include, path

from tournaments.repeats import views as repeats
from tournaments.views import desk, members, players, roster

_desk = [
    path("", desk.desk, name="desk"),
    path("settings/", desk.event_form, name="event_settings"),
    path("roster/", roster.roster, name="roster"),
    path("members/", members.tick_members, name="tick_members"),
    path("links/", desk.desk, {"template": "links"}, name="seat_links"),
    path("log/", desk.log, name="event_log"),
    path("rounds/", desk.start_round, name="start_round"),
    path("rounds/by-hand/", desk.pair_by_hand, name="pair_by_hand"),
    path("rounds/<id:number>/take-back/", desk.take_back, name="take_back"),
    path("tables/<id:table_id>/", desk.enter_result, name="enter_result"),
    path("entries/", desk.add_entry, name="add_entry"),
    path("entries/all/", desk.all_entries, name="all_entries"),
    path("entries/<id:entry_id>/", desk.edit_entry, name="edit_entry"),
    path("entries/last-time/", repeats.enter_last_players, name="enter_last_players"),
    path("again/", repeats.again, name="run_again"),
    path("dates/", repeats.coming_dates, name="event_dates"),
    path("dates/skip/", repeats.skip, name="skip_date"),
    path("dates/stop/", repeats.stop, name="stop_repeating"),
    path("organisers/", desk.organisers, name="organisers"),
    path("delete/", desk.delete, name="delete_event"),
    path("<slug:name>/", desk.change_event, name="change_event"),
]
_event: list[URLPattern | URLResolver] = [
    path("", players.event_page, name="tournament"),
    path("crosstable/", players.event_page, {"template": "crosstable"}, name="crosstable"),
    path("bracket/", players.event_page, {"template": "bracket"}, name="bracket"),
    path("projector/", players.event_page, {"template": "projector"}, name="projector"),
    path("rounds/<id:number>/", players.round_page, name="event_round"),
    path(
        "rounds/<id:number>/slips/", players.round_page, {"template": "slips"}, name="score_slips"
    ),
    path("enter/", players.enter, name="enter_event"),
    path("play/", players.play, name="play_deal"),
    path("entries/<id:entry_id>/", players.entry_page, name="event_entry"),
    path("entries/<id:entry_id>/<slug:name>/", players.change_entry, name="change_entry"),
    path("seat/<slug:secret>/", players.take_seat, name="take_seat"),
    path("event.ics", players.calendar_file, name="event_calendar"),
    path("standings.csv", players.spreadsheet, {"name": "standings"}, name="standings_csv"),
    path("results.csv", players.spreadsheet, {"name": "results"}, name="results_csv"),
    path("desk/", include(_desk)),
]
urlpatterns = [
    path("", players.listing, name="tournaments"),
    path("new/", desk.event_form, name="new_event"),
    path("new/outline/", desk.outline, name="event_outline"),
    path("<game:event_id>/", include(_event)),
]
