"""Work on threads gives way to keys."""

from kcorner.live import background


def test_work_waits_until_every_app_has_answered_its_key():
    hosts_key, guests_key = background.keys_first(), background.keys_first()
    hosts_key.__enter__()
    guests_key.__enter__()
    hosts_key.__exit__(None, None, None)
    still_waiting = not background._no_key_waiting.is_set()
    guests_key.__exit__(None, None, None)
    assert still_waiting and background._no_key_waiting.is_set()


def test_spare_time_gives_way_to_bots_and_to_advice():
    assert not background._must_give_way("spare time")
    for kind in ("bot", "advice"):
        with background._scheduled(kind, object()):
            assert background._must_give_way("spare time") and not background._must_give_way("bot")
