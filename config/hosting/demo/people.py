"""What the players have to do with one another."""

from itertools import permutations

from accounts.social.models import Follow
from config.hosting.demo.stage import Stage


def follow(stage: Stage) -> None:
    Follow.objects.bulk_create(
        Follow(follower=one, followed=other) for one, other in permutations(stage.users[:4], 2)
    )
