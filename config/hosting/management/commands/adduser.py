from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, no_translations
from django.db import transaction

from accounts.handed_out import note_made_by_host
from accounts.links import password_link
from accounts.models import Scope, Token, User
from accounts.names import clean_username
from config.hosting.startup import prepare_database


class Command(BaseCommand):
    help = "Makes accounts, and prints for each a one-time link that sets its password."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME")
        parser.add_argument("--admin", action="store_true", help="Lets them use /admin/.")
        parser.add_argument(
            "--token", action="store_true", help="Prints an API token with every scope instead."
        )

    @no_translations
    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        # All or nothing, so that a list with one bad name can be mended and run again.
        with transaction.atomic():
            lines = [
                self.add(name, admin=options["admin"], token=options["token"])
                for name in options["names"]
            ]
        self.stdout.write("\n".join(lines))

    def add(self, name: str, *, admin: bool, token: bool) -> str:
        try:
            username = clean_username(name, official=True)
        except ValidationError as error:
            raise CommandError(f"{name!r}: {error.messages[0]} No account was made.") from None
        user = User.objects.create_user(username, is_staff=admin, is_superuser=admin)
        note_made_by_host(user)
        secret = Token.issue(user, "adduser", list(Scope)) if token else password_link(user)
        return f"{username} {secret}"
