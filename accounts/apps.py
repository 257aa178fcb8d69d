from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class AccountsConfig(AppConfig):
    name = "accounts"
    verbose_name = gettext_lazy("Players")

    def ready(self) -> None:
        from allauth.account.signals import authentication_step_completed, password_reset
        from django.contrib.auth.signals import user_logged_in
        from django.db.models.signals import post_delete, post_save

        from accounts import receivers, resets, revocation  # noqa: F401
        from accounts.visitors import hand_over_guest

        user_logged_in.connect(hand_over_guest)
        authentication_step_completed.connect(receivers.keep_session_anonymous)
        authentication_step_completed.connect(receivers.drop_interrupted_request)
        password_reset.connect(resets.finish_reset)
        post_delete.connect(receivers.session_deleted, "sessions.Session")
        post_save.connect(receivers.user_saved, self.get_model("User"))
        post_delete.connect(receivers.token_deleted, self.get_model("Token"))
