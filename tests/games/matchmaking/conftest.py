import pytest

from accounts.social import notices


@pytest.fixture
def told():
    """What a player's personal socket would be sent just now."""
    return lambda player: [
        each.message() for each in notices.all_notices().get(player.id, {}).values()
    ]
