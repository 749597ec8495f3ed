"""Several windows on one runner: each shows the same game, and only its own cards."""

import pytest

from kcorner.core.record import Player as Seat
from kcorner.games import liverpool
from kcorner.live.runner import Runner
from kcorner.live.session import Session
from kcorner.ui.games import screens_for
from kcorner.ui.widgets.base_app import start_work
from tests.ui.harness import Player, dealt, moves_of
from tests.ui.liverpool_driver import staged

PEOPLE = (Seat("Ann", "human"), Seat("Ben", "human"), Seat("Bot", "hoarder"))


def at_one_table(session, *seatings):
    players = [Player() for _ in seatings]

    def sit_down():
        runner = Runner(session, "fast")
        start_work(players[0].app, runner.run)
        for player, seats in zip(players, seatings, strict=True):
            table = screens_for(session.record.game).table
            arguments = runner.seats(seats), player.app.preferences
            player.app.call_later(lambda p=player, a=arguments, t=table: p.app.push_screen(t(*a)))

    players[0].do(sit_down).wait(0.1)
    return players


@pytest.mark.slow
def test_two_people_and_an_onlooker_play_a_kings_hand():
    session = dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C", players=PEOPLE)
    ann, ben, onlooker = at_one_table(session, [0], [1], [])
    assert "Q♥" in ann.screen and "Q♥" not in ben.screen + onlooker.screen
    ben.press("k enter space n")
    assert moves_of(session) == []
    ann.press("k enter")
    assert "Ann corners K♠." in ben.wait(0).screen and "Ann corners K♠." in onlooker.screen
    ann.press("u")
    assert "K♠" not in ben.wait(0).screen
    ann.press("k enter space")
    assert ben.wait(0).my_turn and not ann.my_turn
    ann.press("?")  # Her reading holds nobody up.
    ben.press("space").wait_until(lambda: session.record.to_act == 0)
    ann.press("escape q enter j enter t enter 9 enter 8 enter 7 enter")
    while session.record.current_hand:
        turn = ann if ann.my_turn else ben
        turn.press("enter" if turn.status.startswith("Enter") else "space").wait(1)
    assert all("Summary" in player.wait(2).screen for player in (ann, ben, onlooker))
    assert "hand 1 of" in ann.press("enter").screen and not session.record.current_hand
    assert "hand 2 of" in ben.press("enter").screen and "hand 2 of" in ann.wait(0).screen


def test_a_buy_is_put_to_the_other_window():
    session = Session(staged(players=(*PEOPLE[:2], Seat("Bot", "greedy"))))
    ann, ben = at_one_table(session, [0], [1])
    assert ann.press("space").status.startswith("The others may buy Q♠.")
    assert ben.wait(0).status.startswith("b buys Q♠")
    ben.press("b")
    assert ann.wait(0).page.controls.phase == "play"
    assert session.record.hands[0].moves[-1] == liverpool.read_move("p2 buy")
