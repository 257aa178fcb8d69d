from django.urls import path

from games.learn import drill_views, views

urlpatterns = [
    path("learn/", views.tutorial, name="tutorial"),
    path("learn/<slug:slug>/", views.tutorial, name="tutorial"),
    path("checker/", views.checker, name="checker"),
    path("checker/<slug:slug>/", views.checker, name="checker"),
    path("drills/", drill_views.drills_page, name="drills"),
    path("drills/<slug:kind>/", drill_views.drill_page, name="drill"),
    path("drills/<slug:kind>/step/", drill_views.drill_step, name="drill_step"),
    path("games/<game:game_id>/review/", views.review, name="review"),
]
