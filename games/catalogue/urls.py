from django.urls import path

from games.catalogue import views

urlpatterns = [
    path("rulesets/", views.catalogue, name="catalogue"),
    path("rulesets/<slug:slug>/", views.ruleset_page, name="ruleset"),
    path("rulesets/<slug:slug>/copy/", views.design, name="copy_ruleset"),
    path("rulesets/<slug:slug>/edit/", views.edit, name="edit_ruleset"),
    path("rulesets/<slug:slug>/delete/", views.delete, name="delete_ruleset"),
    path("rulesets/<slug:slug>.toml", views.download, name="download_ruleset"),
    path("designer/", views.design, name="designer"),
    path("designer/preview/", views.preview, name="designer_preview"),
    path("designer/upload/", views.upload, name="upload_ruleset"),
]
