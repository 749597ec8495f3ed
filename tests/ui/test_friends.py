"""What guests, watchers and the host see and can do at a shared table."""

import gc
from collections.abc import Collection
from dataclasses import replace
from inspect import isroutine
from random import Random

import pytest

from kcorner import history
from kcorner.coach import reviews
from kcorner.controls.keys import ACTIONS
from kcorner.core.record import Player as Seat
from kcorner.core.record import Record
from kcorner.games.catalog import GAMES, find_game
from kcorner.storage import paths
from kcorner.storage.saves import latest_unfinished, load
from kcorner.storage.settings import save_settings
from tests.storage.playing import codes_of
from tests.ui.friends import PEOPLE, Guest, go_to, open_room, rings, within_loop
from tests.ui.harness import Player, dealt, moves_of
from tests.ui.liverpool_driver import DOWNER, IDLER, MINE, STOCK, TO_LAYING_OFF, position, staged
from tests.ui.past_games import Critic, played, with_live_hand


def kings(players=PEOPLE[:2], **options):
    record = dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C", players=players).record
    table = open_room(record, **options)
    return table, *(Guest(table, seat) for seat in record.humans)


def rummy(record=None, **options):
    table = open_room(record or staged(players=PEOPLE), **options)
    return table, *(Guest(table, seat) for seat in range(3))


def test_each_screen_calls_its_own_seat_you_even_in_an_old_file():
    _, old, ben = kings((Seat("You", "human"), PEOPLE[1]))
    old.press("k enter")
    assert "You corner K♠." in old.screen and "Player 1 corners K♠." in ben.screen
    old.press("u")
    assert "Player 1 takes a move back." in ben.words and "K♠" not in ben.screen
    assert "You take a move back." in old.words


def test_the_table_moves_on_behind_the_chat_box():
    _, ann, ben = kings()
    ben.press("c h")
    ann.press("k enter")
    assert "K♠" in ben.screen and "Chat" in ben.screen
    assert "You: “hi”" in ben.press("i enter").words


def test_a_buy_is_put_to_all_at_once_names_nobody_and_goes_by_seat_order():
    table, ann, ben, cy = rummy()
    watcher = Guest(table, None)
    ann.press("space").wait(2)
    assert ben.status.startswith("b buys Q♠") and cy.status.startswith("b buys Q♠")
    others = [ann.screen, watcher.screen, ben.screen]
    assert cy.press("b").wait(2).status == "You have asked for Q♠. Earlier seats come first."
    assert [ann.screen, watcher.screen, ben.screen] == others
    ben.press("space")
    assert moves_of(table.game.session)[-2:] == ["p2 pass", "p3 buy"]


def test_an_earlier_seats_buy_settles_it_without_waiting_for_the_later():
    table, ann, ben, cy = rummy()
    ann.press("space")
    ben.press("b")
    cy.press("b")
    assert moves_of(table.game.session)[-2:] == ["p1 draw", "p2 buy"] and ann.my_turn


def test_an_early_pass_shows_to_nobody_and_silence_passes_in_the_end():
    table, ann, ben, cy = rummy(chosen_answer_time=10)
    ann.press("space").wait(0.2)  # Each buyer's own advice comes in.
    before = [ann.screen, cy.screen]
    assert "Silence for 10 s is a pass." in cy.screen
    ben.press("space").wait(7)
    assert [ann.screen, cy.screen] == before
    assert ann.wait(2).my_turn and moves_of(table.game.session)[-2:] == ["p2 pass", "p3 pass"]


def test_an_open_buy_says_who_is_away_whether_or_not_they_have_answered():
    _, ann, _, cy = rummy()
    ann.press("space")
    cy.press("space").close()
    assert ann.wait(1).status == "Cy is away. p shows the choices."


def test_a_pass_that_depends_on_the_hand_is_not_automatic():
    _, ann, ben, _ = rummy()
    assert "would tell friends" in ben.press("i").screen
    ann.press("space")
    assert ben.my_turn


def test_a_call_is_put_to_all_who_are_down():
    moves = TO_LAYING_OFF.split("p2 discard JC")[0] + "p2 discard 3C"
    hands, stock = [MINE, DOWNER, IDLER], STOCK.replace("JC", "3C")
    table, ann, ben, cy = rummy(
        position(hands, "QS", stock, moves, PEOPLE, preset="family", first_deal=2)
    )
    assert cy.status == ben.status == "The others may call 3♣."
    ann.press("enter 2 d")
    assert moves_of(table.game.session)[-2:] == ["p1 call 3C m4", "p1 discard 2D"]


def test_the_next_hand_waits_for_all_and_a_watcher_follows():
    table, ann, ben = kings()
    watcher = Guest(table, None)
    ann.press("h enter").wait(2)
    assert "Summary" in watcher.screen
    assert ann.press("enter").status == "Waiting for Ben. p shows the choices."
    ben.press("enter").wait(2)
    assert all("hand 2 of" in screen.screen for screen in (ann, ben, watcher))


def test_a_bot_stands_in_only_while_its_player_is_away():
    table, ann, ben = kings()
    ann.press("space")
    ben.close()
    assert ann.wait(5).status == "Ben is away. p shows the choices." and "Ben away" in ann.screen
    assert "Let a bot stand in" not in Guest(table, None).press("p").screen
    ann.press("p down enter").wait_until(lambda: ann.my_turn)
    assert moves_of(table.game.session)[-1] == "p2 end"
    ben = Guest(table, 1)
    ann.press("space").wait(10)
    assert ben.my_turn and load(table.game.session.file.path).players[1].human


def hand_of(guest):
    return guest.page.controls.holding.arrangement.groups


def test_a_guest_comes_back_to_their_own_settings_and_order():
    table, ann, _, _ = rummy()
    as_dealt = hand_of(ann)
    ann.press("k , , , escape down down enter right escape")
    before = hand_of(ann), ann.app.look.felt
    ann.close()
    ann = Guest(table, 0)
    assert (hand_of(ann), ann.app.look.felt) == before and hand_of(ann) != as_dealt
    assert ann.app.look.felt != Guest(table, 1).app.look.felt
    assert not (paths.config_dir() / "settings.toml").exists()


def test_whoever_takes_a_revoked_seat_starts_afresh():
    table, ann, _, _ = rummy()
    untouched = hand_of(ann), ann.app.look.felt
    ann.press("k , , , escape down down enter right escape").close()
    within_loop(lambda: table.shut_out(lambda club: club.revoke(1)))
    newcomer = Guest(table, table.club.holder_of(1).id - 1)
    assert "Type your name" in newcomer.status and "Ann" not in newcomer.screen.split("\n")[2]
    newcomer.press("D i enter")
    assert (hand_of(newcomer), newcomer.app.look.felt) == untouched
    assert load(table.game.path).names == ("Di", "Ben", "Cy")


def objects_held_by(root):
    """Everything that is reached through containers and through kcorner's own objects."""
    found = {id(root): root}
    pending = [root]
    while pending:
        holder = pending.pop()
        is_ours = type(holder).__module__.startswith("kcorner")
        if is_ours or isinstance(holder, Collection):
            fresh = {id(held): held for held in gc.get_referents(holder) if id(held) not in found}
            found |= fresh
            pending += fresh.values()
    return found.values()


def test_a_room_holds_no_screens_object_and_no_callback():
    table, ann, _, _ = rummy()
    ann.press("k , c h i enter escape down down enter right escape")
    del table.running  # The test's own task.
    held = objects_held_by(table)
    assert table.game.runner.published in held
    screens = ("kcorner.ui", "kcorner.controls", "kcorner.clubs.visit", "textual")
    assert [item for item in held if type(item).__module__.startswith(screens)] == []
    assert [item for item in held if isroutine(item)] == []


def test_the_bell_rings_on_a_turn_until_a_guest_turns_it_off():
    _, ann, ben = kings()
    ann.press("escape down down enter end right escape").app.sent.clear()
    ann.press("space")
    assert rings(ben) == 1
    ben.press("space")
    assert ann.my_turn and (rings(ann), rings(ben)) == (0, 1)


def test_the_host_may_turn_hints_off():
    _, ann, _ = kings(hints=False)
    assert "h hint" not in ann.footer and "turned hints off" in ann.press("h").screen


def test_chat_is_plain_text():
    _, ann, ben = kings()
    ann.press("c").paste("[b]x[/] \x1b[2J{0}").press("enter")
    assert "Ann: “[b]x[/] [2J{0}”" in ben.screen


def test_a_key_that_waited_for_everybodys_drawing_does_not_lock_its_guest_out():
    _, ann, _ = kings()
    within_loop(lambda: ann.app._charge_time_since(ann.clock - 5))
    assert within_loop(ann.app._rest_due) == 0


def test_a_stalled_guest_is_sent_nothing_and_then_the_latest():
    _, ann, ben = kings()
    ben.app.stalled = True
    ben.app.sent.clear()
    ann.press("k enter q enter")
    assert ben.app.sent == []
    ben.app.stalled = False
    ben.do(ben.app.work_waiting.set)
    assert "Ann corners K♠ and plays Q♥" in ben.words and len(ben.app.sent) == 1


@pytest.mark.parametrize(
    ("name", "why"), [("", "name is needed"), ("you", "name is needed"), ("BOT 2", "has that name")]
)
def test_a_name_that_would_confuse_is_refused(name, why):
    table = open_room(
        Record.new(find_game("kings"), {}, [Seat("Guest 1", "human"), Seat("Bot 2", "easy")])
    )
    assert why in Guest(table, 0).paste(name).press("enter").status and not table.game.runner


TOUR = "v v ? ? p escape escape down enter r end v v escape c escape escape h"
TOUR_OF_LOBBY = "s left enter down down enter end n n v v"


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("club", ["", "Smiths"])
def test_unseen_cards_and_the_seed_change_no_screen_that_a_guest_or_a_watcher_can_reach(
    game, club, monkeypatch, tmp_path
):
    monkeypatch.setattr(reviews, "brain_of", lambda _: Critic())
    record = with_live_hand(replace(played(game, seats=3, count=1), players=PEOPLE))
    deal, earlier = record.hands[-1].deal, replace(record, hands=record.hands[:-1])
    me = (deal.dealer + 1) % 3
    hands, (one, other) = list(deal.hands), (seat for seat in range(3) if seat != me)
    hands[one], hands[other] = hands[other], hands[one]

    def tour(deal, seed):
        monkeypatch.setenv("KCORNER_HOME", str(tmp_path / f"seed {seed}"))
        session = open_room(earlier.deal(deal), seed).game.session
        if session.record.to_act != me:  # The cut, which shows nothing of the pack.
            moves = map(
                record.game.read_move, (f"p{session.record.to_act + 1} cut 9", "chance slip 0")
            )
            return tour_of(open_room(session.record.play(*moves), seed, name=club))
        return tour_of(open_room(session.record, seed, name=club))

    def tour_of(table):
        visitors = Guest(table, me), Guest(table, None)
        screens = [visitor.press(key).screen for visitor in visitors for key in TOUR.split()]
        # The game is put aside, and then read from its file like any other of the club's.
        member = visitors[0]
        member.do(member.visit.put_aside)
        return screens + [member.press(key).screen for key in TOUR_OF_LOBBY.split()]

    screens = tour(deal, 1)
    assert screens == tour(deal._replace(hands=tuple(hands), stock=deal.stock[::-1]), 2)
    assert all(any(title in s for s in screens) for title in ("Replay", "Coach", "Score sheet"))
    assert "Replay" in screens[-1] and "Lobby" not in screens[-1]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_random_keys_from_a_guest_write_no_other_file_and_stop_nobody(
    game, home, monkeypatch, tmp_path
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    seats = (PEOPLE[0], Seat("Bot", "greedy"), PEOPLE[1])
    table = open_room(
        with_live_hand(replace(played(game, seats=3, count=1), players=seats)), pace="instant"
    )
    monkey, ben, rng = Guest(table, 0), Guest(table, 2).glancing(), Random(game)
    game_file = table.game.session.file.path

    def files():
        """All but the game, its notes and the club's file, which keeps the guest's settings."""
        own = [game_file, table.club.file, *(paths.data_dir() / "notes").glob("*")]
        return {p: p.read_bytes() for p in tmp_path.rglob("*") if p.is_file() and p not in own}

    before, keys = (
        files(),
        sorted({k for a in ACTIONS.values() for k in a.keys} - {"ctrl+q", "ctrl+c", "h"}),
    )
    monkey.press("escape down enter r x r enter escape x escape")
    for _ in range(200):
        monkey.press(rng.choice([*keys, *["enter", "space", "escape", "x", "r"] * 6]), 0.3)
        if monkey.app.leaving:
            monkey.close()
            monkey = Guest(table, 0)
        if ben.my_turn:
            ben.press(rng.choice(["space", "d", "enter"]), 0.3)
    assert files() == before and not table.running.done()
    assert ben.app.is_running and load(game_file).hands


def test_the_host_invites_revokes_shares_and_deals():
    host = Player().press("f enter Z e d")
    room = host.app.current_game.running
    line = room.club.line(2)
    assert line in host.screen and "SHA256:" in host.screen and "@127.0.0.1" in line
    assert line not in host.press("down down x").screen
    host.press("i enter")
    assert "▶ Guest 3" in host.screen and room.club.line(3) in host.screen
    go_to(host, "Bots").press("right")
    go_to(host, "Open to").press("right")
    assert room.club.listen == "0.0.0.0"
    ann = Guest(room, 1).press("A n n enter")
    assert "2 Ann ready" in host.wait(0).words
    assert "Layout" in host.press("enter").screen and "Layout" in ann.screen
    players = [seat[:2] for seat in load(room.game.path).players]
    assert players == [("Zed", "human"), ("Ann", "human"), ("Guest 3", "human"), ("Stoat", "hard")]
    assert "Layout" in Guest(room, 2).press("C y enter").screen and "Cy" in ann.screen


def test_guests_see_the_hosts_name_as_it_is_typed():
    host = Player().press("f enter")
    ben = Guest(host.app.current_game.running, 1)
    host.press("H a l").wait(0.1)
    assert "1 Hal" in ben.words


def test_the_log_keeps_its_order_for_somebody_who_comes_back():
    table, ann, ben = kings()
    ann.press("c h i enter k enter u k enter")
    ben.close()
    log = [line.text for line in Guest(table, 1).app.screen.log_pane._lines]
    assert log[-5:] == [
        "Ann: “hi”",
        "Ann takes a move back.",
        "Ann corners K♠.",
        "You are away.",
        "You are here.",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_the_log_is_as_long_for_every_seat(game):
    record = played(game, seats=3, count=1)
    for moves in range(0, len(record.hands[0].moves), 3):
        views = map(record.rewound(0, moves).view, (None, 0, 1, 2))
        assert len({len(record.game.narrate(view, record.names)) for view in views}) == 1


def test_a_narrow_table_names_who_is_away_and_a_buyer_is_told_of_the_wait():
    table = open_room(staged(players=PEOPLE))
    ann, cy = Guest(table, 0, (60, 20)), Guest(table, 2)
    assert "Ben away" in ann.press("space").screen
    assert "Your answer: buy" in cy.wait(2).press("b").screen and "Ben is away" in cy.status


def test_a_guests_help_has_only_keys_that_work():
    _, ann, _ = kings()
    keys = ann.press("? end").screen + ann.press("pageup").screen
    assert "Quit" in keys and "Suspend" not in keys and "guided" not in keys


def test_a_waiting_guests_help_has_the_tables_rules():
    record = Record.new(find_game("liverpool"), {"preset": "shanghai"}, PEOPLE)
    words = Guest(open_room(record), 0).press("?").words
    assert "Liverpool rummy · shanghai" in words and "Kings" not in words


def test_continue_skips_a_hosted_game_and_afterwards_offers_to_host_it_again():
    table, *_ = kings(headless=False)
    path, lines = table.game.session.file.path, codes_of(table)
    assert latest_unfinished() is None and "Continue" not in Player().screen
    assert "being hosted" in Player().press("h p").words
    within_loop(table.close)
    host = Player().press("enter")
    assert "Host it again" in host.screen
    assert "Your turn" in host.press("enter").screen
    assert (codes_of(host.app.current_game.running), host.session.file.path) == (
        lines,
        path,
    )


@pytest.mark.parametrize(("own", "hands"), [(2, 2), (0, 0)])
def test_statistics_count_the_hosts_own_seat(own, hands):
    record = played(seats=3, hands=2)
    table = open_room(replace(record, players=PEOPLE, extras={"own_seat": own}), headless=False)
    won = sum(hand.result.winner == own - 1 for hand in record.hands)
    tally = history.statistics(history.sessions()).overall.hands
    assert (tally.played, tally.won) == (hands, won) and not load(
        table.game.session.file.path
    ).warnings


def test_stored_keys_beat_the_keys_for_friends():
    save_settings(keys={"table.view": ["c"], "home.stats": ["f"]})
    assert "Statistics" in Player().press("f").screen.split("\n")[0]
    player = Player(dealt("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C"))
    assert player.app.preferences.problems == [] and "Not yet seen" in player.press("c").screen
