from accounts.chat import feed
from accounts.chat.access import Access
from accounts.chat.models import Message
from accounts.chat.places import Place
from accounts.models import User
from config.common.limits import Limit


def say(author: User, place: Place, *, text: str = "", preset: str = "") -> Message:
    """Raises `ApiError` if the author may not."""
    Access(place, author).check_may_say(is_typed=bool(text))
    Limit.CHAT.spend(author.pk)
    message = Message.objects.create(
        place=place.key,
        author=author,
        by_watcher=place.is_watcher(author),
        text=text,
        preset=preset,
    )
    feed.nudge([place.key])
    return message
