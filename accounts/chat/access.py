"""What one person may do in one chat. Pages, REST and sockets all ask here."""

from dataclasses import dataclass
from math import ceil

from django.conf import settings
from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.chat.models import Message
from accounts.chat.places import Place, carried_into, said_in
from accounts.models import User
from config.common.api.errors import ApiError


def is_site_moderator(user: User) -> bool:
    return user.is_staff and user.has_perm("chat.change_report")


@dataclass(frozen=True)
class Access:
    """The place's own rules, and the site's on top of them."""

    place: Place
    user: User | None

    @property
    def may_read(self) -> bool:
        return settings.CHAT != "off" and self.place.may_read(self.user)

    @property
    def may_write(self) -> bool:
        return self.user is not None and self.may_read and self.place.may_write(self.user)

    @property
    def takes_text(self) -> bool:
        is_pupil = self.user is not None and self.user.is_pupil
        return settings.CHAT == "on" and not (is_pupil or self.place.classroom)

    @property
    def may_type(self) -> bool:
        if self.user is None or self.user.is_guest or not self.takes_text:
            return False
        return self.may_write and self.place.may_type(self.user)

    @property
    def may_moderate(self) -> bool:
        return self.user is not None and self.may_read and self.place.is_moderated_by(self.user)

    def check_may_say(self, *, is_typed: bool) -> None:
        if self.user is None or not self.may_write:
            raise ApiError(403, "chat_closed", _("You cannot write in this chat."))
        mutes = self.user.decisions.mutes_in_force()
        if mutes.filter(place=self.place.key).exists():
            raise ApiError(403, "muted", _("You have been muted in this chat."))
        if until := mutes.filter(place="").aggregate(last=Max("until"))["last"]:
            hours = ceil((until - timezone.now()).total_seconds() / 3600)
            detail = ngettext(
                "A moderator has muted you. You can write again within %(count)s hour.",
                "A moderator has muted you. You can write again within %(count)s hours.",
                hours,
            )
            raise ApiError(403, "muted", detail % {"count": hours})
        if is_typed and not self.may_type:
            raise ApiError(403, "presets_only", _("You can only send ready-made messages here."))

    # What the reader sees is said twice: as a query, and for messages that many sockets share.
    # A block hides in one direction only, or the blocked person would notice it.

    def messages(self) -> QuerySet[Message]:
        carried = [each for each in carried_into(self.place.key) if each.is_for(self.user)]
        shown = Message.objects.on_show().filter(said_in(self.place.key, carried))
        if not self.may_read:
            return shown.none()
        if not self.place.hears_watchers(self.user):
            shown = shown.filter(Q(by_watcher=False) | Q(author=self.user))
        return shown.exclude(author__in=self.user.blocks.values("blocked")) if self.user else shown

    def among(self, messages: list[Message]) -> list[Message]:
        """It leaves blocks to the caller."""
        if not self.place.may_read(self.user):
            return []
        if self.place.hears_watchers(self.user):
            return messages
        return [each for each in messages if not each.by_watcher or each.author == self.user]
