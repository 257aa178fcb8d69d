from django.apps import AppConfig


class WiringConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Tasks use `shared_task`, which needs the site's Celery app to exist in every process.
        from config import celery  # noqa: F401
