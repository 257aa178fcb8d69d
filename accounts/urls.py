from django.urls import include, path

from accounts import bulk, language, tokens, views
from accounts.social.toasts import toasts

urlpatterns = [
    path("", views.account, name="account"),
    path("name/", views.rename, name="rename"),
    path("language/", language.change_language, name="change_language"),
    path("data/", views.download_data, name="download_data"),
    path("delete/", views.delete, name="delete_account"),
    path("automate/", views.automate, name="automate_account"),
    path("tokens/", tokens.token_page, name="tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke, name="revoke_token"),
    path("notices/", toasts, name="notices"),
    path("bulk/", bulk.make_accounts, name="make_accounts"),
    path("signup/", views.SignupView.as_view()),
    path("email/", views.change_email),
    path("", include("allauth.urls")),
]
