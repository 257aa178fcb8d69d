from django.urls import path

from games.offline import views

urlpatterns = [
    path("offline/", views.offline_game, name="offline"),
    path("offline/files/", views.offline_files, name="offline_files"),
    path("manifest.webmanifest", views.web_manifest, name="manifest"),
    # A worker serves only the addresses below its own.
    path("service-worker.js", views.service_worker, name="service_worker"),
]
