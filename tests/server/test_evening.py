"""Three guests and a bot play, through dropped links and a killed host."""

import pytest

from kcorner.core.record import Player
from kcorner.storage.saves import dumps
from tests.server.kills import kill_in_play
from tests.server.table import Table, drop, key_for, play_until
from tests.ui.liverpool_driver import position

pytestmark = pytest.mark.slow


def rejoin(table, guests, seat, shows):
    drop(guests[seat])
    guests[seat] = table.join(table.codes[seat].upper(), shows)


def all_show(guests, text):
    return lambda: all(guest.read() >= 0 and text in guest.text for guest in guests)


def test_a_kings_session_from_the_lobby_to_a_rematch(home):
    with Table("--guests", "3", "--rule", "hands=1", "--seed", "4", "--level", "easy") as table:
        ann = table.join(table.codes[0], "Your name")
        ann.send("Ann\r")
        ann.wait_for("You are ready")
        drop(ann)
        guests = table.seat_everybody("", "Ben", "Cy")  # Ann's name has been kept.
        watcher = table.join(table.watch, size=(120, 40))
        assert table.record.names == ("Ann", "Ben", "Cy", "Newt")

        play_until(guests, lambda: table.record.to_act == 0 and len(table.moves) > 3)
        guests[0].wait_for("Your turn")
        hand = guests[0].lines[-7:-3]
        drop(guests[0])
        guests[1].wait_for("Ann is away. p shows the choices.")
        guests[0] = table.join(table.codes[0], "Your turn")
        assert guests[0].lines[-7:-3] == hand
        rejoin(table, guests, 1, "Ann is playing.")

        before, facts = table.moves, table.facts
        table.kill_and_restart()
        assert (table.facts, table.moves) == (facts, before)
        guests = [table.join(code) for code in table.codes]
        watcher = table.join(table.watch)
        guests[1].send("cwell played\r")
        watcher.wait_for("Ben: “well played”")

        play_until(guests, all_show(guests, "Summary"))
        watcher.wait_for("Summary")
        rejoin(table, guests, 2, "Final standings")
        for guest in guests[:2]:
            guest.act("enter")
        for guest in guests:
            guest.wait_for("Final standings")
            guest.act("enter")
        guests[0].wait_for("Layout", "Summary")
        assert table.record.finished and len(list((home / "saves").iterdir())) == 2
    assert not (home / "crash.log").exists()


def test_a_liverpool_deal_with_a_contested_buy(home):
    seats = [*(Player(name, "human") for name in ("Ann", "Ben", "Cy")), Player("Bot", "greedy")]
    ready = ["7S 7H 7D 8S 8H 8D 7C 8C 2S 3D", "9S 9H 9D JS JH JD 9C JC 4S 5D"]
    game = home / "deal.toml"
    game.write_text(dumps(position(ready, "QS", players=seats, deals=2)), encoding="utf-8")
    with Table(game) as table:
        guests = ann, ben, cy = [table.join(code) for code in table.codes]
        rejoin(table, guests, 0, "Enter takes Q♠")
        guests[0].act("space")
        ben.wait_for("b buys Q♠")
        cy.wait_for("b buys Q♠")
        assert guests[0].wait_for("The others may buy Q♠.") and "Ben" not in guests[0].title
        cy.act("b")
        assert "p3 buy" not in table.moves
        rejoin(table, guests, 1, "b buys Q♠")
        guests[1].act("b")
        cy.wait_for("Ben buys Q♠")
        assert table.moves[-1] == "p2 buy"
        rejoin(table, guests, 0, "d discard")

        play_until(guests, all_show(guests, "Summary"))
        rejoin(table, guests, 1, "Summary")
        for guest in guests:
            guest.act("enter")
        cutter = table.record.hands[0].deal.dealer % 4
        play_until(guests, lambda: len(table.record.hands) == 2)
        if cutter in range(3):
            rejoin(table, guests, cutter, "Enter cuts here")
        play_until(guests, lambda: any(key_for(g) == "space" for g in guests))
        assert ann.process.returncode and len(table.record.finished_hands) == 1
    assert not (home / "crash.log").exists()


@pytest.mark.parametrize("nameless", [False, True])
def test_no_move_that_a_guest_saw_is_lost_to_a_kill_of_the_host(nameless):
    counts = kill_in_play(2, seed=1, nameless=nameless)
    assert counts["moves"] and counts["screens checked against the file"]
