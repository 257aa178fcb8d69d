from django.urls import path

from games.daily import views

urlpatterns = [
    path("", views.today, name="daily"),
    path("archive/", views.archive, name="daily_archive"),
    path("archive/<str:month>/", views.archive, name="daily_archive"),
    path("<slug:slug>/", views.challenge_page, name="challenge"),
    path("<slug:slug>/start/", views.start, name="start_daily"),
    path("<slug:slug>/month/", views.month_page, name="daily_month"),
    path("<slug:slug>/month/<str:month>/", views.month_page, name="daily_month"),
    path("<slug:slug>/<str:day>/", views.challenge_page, name="challenge"),
    path("<slug:slug>/<str:day>/start/", views.start, name="start_daily"),
    path("<slug:slug>/<str:day>/sheet/", views.sheet, name="daily_sheet"),
]
