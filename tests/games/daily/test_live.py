from functools import partial

from tests.support.services import at_once, wait_until


def test_celery_deals_a_week_ahead_in_both_modes(new_server):
    count = "print(Challenge.objects.count())"
    with new_server(celery=True) as server:
        # Nine days' worth, should midnight pass meanwhile.
        assert wait_until(lambda: int(server.run("shell", "-v0", "-c", count)) in (32, 36), 90)


def test_starts_at_once_make_one_attempt(server):
    for player in (server.guest(), *server.players("early-bird")):
        answers = at_once(*[partial(player.post, "daily/puzzle-quads/attempt/")] * 6)
        assert len({answer.json()["id"] for answer in answers}) == 1
