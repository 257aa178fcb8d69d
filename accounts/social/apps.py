from django.apps import AppConfig


class SocialConfig(AppConfig):
    name = "accounts.social"
