"""The Liverpool table, played by keys and by mouse."""

import pytest

from kcorner.core.cards import codes
from kcorner.core.record import Player as Seat
from kcorner.core.record import Record, default_players
from kcorner.games import liverpool
from kcorner.live.session import Session
from kcorner.presentation.liverpool.moments import ending
from kcorner.storage.settings import save_settings
from tests.rules import liverpool_positions as positions
from tests.ui.harness import Player
from tests.ui.liverpool_driver import (
    DOWNER,
    IDLER,
    MINE,
    STOCK,
    TO_GOING_DOWN,
    TO_LAYING_OFF,
    TO_THE_BUY,
    TO_THE_DRAW,
    big_hand,
    full_table,
    play_by_keys,
    played_until,
    position,
    seated,
    staged,
    twos_wild,
)

PEOPLE = (Seat("Ann", "human"), Seat("Ben", "human"), Seat("Bot", "greedy"))


@pytest.fixture(autouse=True)
def no_offer_of_a_guide(home):
    save_settings(guided=("liverpool",))


def at(moves="", **more):
    return seated(staged(moves, **more))


def my_moves(player):
    return [str(move)[3:] for move in player.record.hands[-1].moves if move.seat == 0]


def hand(player):
    arrangement = player.controls.holding.arrangement
    return "".join(
        (" | " if arrangement.starts_group(at) else " ") + slot.card.code
        for at, slot in enumerate(arrangement.slots)
    ).strip()


def my_turn(player):
    return player.wait_until(lambda: player.table.my_turn)


def test_the_hand_is_grouped_by_meld_and_says_what_it_lacks():
    player = at()
    assert hand(player) == "7D 7H 7S | 4C 5C 6C | 2D 9H JD KH"
    assert "1 short · ✓ 7s · ♣ run needs 3♣/7♣" in player.screen
    assert player.status == "Enter takes Q♠. Space draws."


def test_a_plain_turn_is_two_keys_and_enter_never_discards():
    player = my_turn(at().press("space"))
    assert player.status == "d discards J♦." and "new" in player.screen
    player.press("enter")
    assert "You are 1 card short of 1 book and 1 run." in player.screen
    assert my_moves(player.press("d")) == ["draw", "discard JD"]


def test_a_card_chosen_while_the_bots_decline_is_the_one_discarded():
    player = my_turn(at().burst("space 2"))
    assert my_moves(player.press("d"))[-1] == "discard 2D"


def test_bots_wait_for_an_answer_and_only_the_buy_key_buys():
    player = at(TO_THE_BUY).wait(60)
    assert player.status.startswith("b buys 7♣, which makes your contract. Space passes.")
    assert my_moves(player.press("enter d l m u")) == ["draw", "discard KH"]
    player.press("b")
    assert my_moves(player)[-1] == "buy" and player.screen.count("new") == 2


@pytest.mark.parametrize("key", ["b", "space", "n", "enter"])
def test_a_key_that_lands_as_the_question_appears_does_not_answer_it(key):
    player = at(TO_THE_BUY.removesuffix(", p3 draw"))
    my_turn(player).press(key, gap=0.1).wait(5)
    assert player.controls.phase == "buy"


@pytest.mark.slow
@pytest.mark.parametrize("pace", ["normal", "instant"])
@pytest.mark.parametrize(
    ("moves", "key"),
    [
        ("", "space"),
        ("", "enter"),
        ("p1 take", "d"),
        (TO_THE_BUY, "b"),
        (TO_THE_BUY, "space"),
        (TO_GOING_DOWN, "enter"),
        (TO_LAYING_OFF, "l"),
    ],
)
def test_a_held_key_makes_one_move(moves, key, pace):
    save_settings(pace=pace)
    player = at(moves)
    before = len(my_moves(player))
    player.press(key).press(key, gap=0.5).press(f"{key} " * 150, gap=0.03)
    assert len(my_moves(player)) == before + 1 and not player.controls.holding.picked


def test_declining_all_buys_lasts_for_the_deal_and_can_be_undone():
    player = at(TO_THE_BUY).press("n").press("n", gap=0.1)
    assert my_moves(player)[-1] == "pass" and player.controls.buying.declines(0, 1)
    player.app.sent.clear()
    while not player.record.finished_hands:
        player.press({"draw": "space", "play": "d"}.get(player.controls.phase, "pagedown"))
    assert my_moves(player).count("pass") > 1 and "buys" not in "".join(
        player.app.sent[3:]
    ).replace("No more buys", "")
    assert not player.wait(5).press("enter").controls.buying.declines(0, 2)
    assert not at(TO_THE_BUY).press("n").wait(5).press("n").controls.buying.declines(0, 1)


def test_declined_buys_take_no_time():
    player = seated(position([MINE], "QS", players=default_players(8, "greedy")))
    assert player.press("space").controls.phase == "play"


def test_the_contract_is_proposed_with_other_ways_and_can_be_taken_back():
    player = at(TO_GOING_DOWN)
    before, first = hand(player), player.status
    assert first.startswith("Enter goes down with 7s and ") and "m way 1/" in player.footer
    assert player.press("m").status != first
    way = player.controls.ways.move
    assert my_moves(player.press("enter"))[-1] == str(way)[3:]
    assert "next turn" in player.screen
    assert my_moves(player.press("u"))[-1] == "draw" and hand(player) == before


def test_picked_cards_go_down_and_a_refusal_says_what_is_missing():
    player = at(TO_GOING_DOWN).press("4 space 5 space 6 space")
    assert player.status.startswith("3 of 7 cards picked.")
    assert "4 cards short of 1 book and 1 run" in player.press("enter").screen
    player.press("7 space 7 space 7 space 7 space enter")
    assert my_moves(player)[-1] == "down 7D 7H 7S / 4C 5C 6C 7C"


def test_a_card_shows_where_it_fits_and_goes_there_at_once():
    player = at(TO_LAYING_OFF).press("8")
    assert "→4" in player.screen and "★2" in player.screen
    assert player.status.startswith("Enter lays 8♣ on meld 4 (4–7♣).")
    assert my_moves(player.press("enter"))[-1] == "lay 8C m4"


def test_a_swap_asks_where_the_joker_goes():
    player = at(TO_LAYING_OFF).press("j")
    assert player.status.startswith("Enter asks where the freed joker goes.")
    player.press("enter")
    while "as A♦" not in player.status:
        player.press("right")
    assert my_moves(player.press("enter"))[-1] == "swap JD m2 / lay Jk=AD m2"


def test_a_wild_two_is_marked_and_can_be_swapped_out_of_a_run():
    player = seated(twos_wild(), depth="none")
    assert "2♦★" in player.screen and "10♦ 2♠=J★ Q♦ K♦" in player.screen
    assert str(player.press("2").controls.selected.card) == "2♦"
    assert "Enter asks where the freed wild card goes." in player.press("j").status
    player.press("enter")
    while "2♠ to meld 4 as A♦" not in player.status:
        player.press("right")
    assert my_moves(player.press("enter"))[-1] == "swap JD m4 / lay 2S=AD m4"
    assert "10♦ J♦ Q♦ K♦ 2♠=A★" in player.screen


def test_a_hand_that_only_a_wild_card_can_help_says_so():
    hands = ["7S 7H 7D AC 3C 4C 9H JD KS QH"]
    player = seated(position(hands, "QS", first_deal=2, wilds="2 5"))
    assert "look for a wild card" in player.screen


def test_a_buy_says_how_many_cards_come_with_it():
    player = seated(staged(TO_THE_BUY, buy_cards=2), size=(100, 24))
    assert "It comes with 2 stock cards." in player.status


def test_one_key_lays_off_everything():
    player = at(TO_LAYING_OFF).press("l")
    assert hand(player) == "2D" and player.status == "d discards 2♦, and you are out."
    assert player.press("d").record.hands[0].result.winner == 0


@pytest.mark.parametrize(
    ("moves", "warning"), [(TO_LAYING_OFF, "8♣ fits meld 4"), (TO_GOING_DOWN, "You can go down")]
)
def test_a_doubtful_discard_needs_a_second_thought(moves, warning):
    player = at(moves).press("8 d")
    assert warning in player.screen
    player.press("d", gap=0.15)
    assert my_moves(player)[-1] == "draw" and "d discards 8♣ anyway." in player.status
    assert my_moves(player.press("right 8 d"))[-1] == "draw"
    assert my_moves(player.press("d"))[-1] == "discard 8C"


def test_a_call_tables_the_discard_and_earns_a_discard():
    moves = TO_LAYING_OFF.split("p2 discard JC")[0] + "p2 discard 3C"
    record = position(
        [MINE, DOWNER, IDLER], "QS", STOCK.replace("JC", "3C"), moves, preset="family", first_deal=2
    )
    player = seated(record)
    assert player.status == "Enter calls Liverpool: 3♣ on meld 4 (4–7♣). Space passes."
    assert my_moves(player.press("enter 2 d"))[-2:] == ["call 3C m4", "discard 2D"]
    assert my_moves(seated(record).press("space"))[-1] == "pass"


def test_a_hand_arranged_by_hand_stays_arranged():
    player = at().press("s")
    assert hand(player) == "2D 4C 5C 6C 7D 7H 7S 9H JD KH"
    assert hand(player.press("s")) == "7S 7H 9H KH 4C 5C 6C 2D 7D JD"
    assert hand(player.press("2 , , 4 /")) == "7S 7H 9H KH | 4C 2D 5C 6C 7D JD"
    my_turn(player.press("space"))
    assert hand(player) == "7S 7H 9H KH | 4C 2D 5C 6C 7D JD 8C"
    player.press("5 space 6 space 8 space /")
    assert hand(player) == "5C 6C 8C | 7S 7H 9H KH | 4C 2D 7D JD"
    assert hand(player.press("4 , k d")) == "5C 6C 8C | 7S 7H 9H 4C | 2D 7D JD"
    assert hand(player.press("s")) == "7S 7H 9H 4C 5C 6C 8C 2D 7D JD"


def test_a_wild_two_keeps_its_place_in_a_hand_that_is_restored():
    player = seated(twos_wild())
    memo = {"deal": 1, "groups": ["2D QC", "Jk JD"]}
    player.controls.restore_memo(player.controls.update, memo)
    player.controls.holding.arrangement.follow(player.controls.view.hand)
    assert hand(player) == "2D QC | Jk JD"


def test_of_two_twins_the_selected_one_leaves():
    player = seated(position(["KH 2S 5D KH 9C 3H 8S JD QC 4D"], "AS", moves="p1 take"))
    player.press("s end , , , , , , , , , , d")
    assert hand(player).endswith("QC KH")


def test_each_person_keeps_their_own_order_and_sees_only_their_own_cards():
    player = at(players=PEOPLE).press("enter 2 , ,")
    anns = hand(player)
    player.press("enter k d")
    assert "Ben's turn" in player.screen and "7♠" not in player.screen
    player.press("enter")
    assert hand(player) == "9C 9S 9S | 10D Jk QD KD | 2S 3H 4S"
    player.press("space")  # Only the bot may buy, so Ben keeps the keyboard.
    assert player.page is player.table and player.controls.phase == "play"
    player.press("enter d").wait_until(lambda: player.page is not player.table)
    assert hand(player.press("enter")) == anns.replace(" KH", " QS")


def test_the_cut_is_by_eye():
    player = seated(played_until(lambda view: view.table.phase == "cut"))
    start = player.controls.depth
    player.press("right right up left")
    assert player.controls.depth == start + 9 and str(start + 9) not in player.status
    assert my_moves(player.press("enter")) == [f"cut {start + 9}"]


def test_the_view_lists_who_took_or_bought_what():
    player = at(TO_LAYING_OFF).press("v")
    assert "You bought (7♣)" in player.words and "Jk=J♦" in player.screen
    assert player.press("v").page is player.table


def test_a_hint_selects_its_move_and_enter_still_never_discards():
    player = at(TO_LAYING_OFF).press("h").wait(1)
    assert "You can go out!" in player.screen
    player.press("enter enter enter")
    assert hand(player) == "2D" and not player.record.finished_hands


def test_enter_follows_a_hint_to_leave_the_discard():
    player = at(TO_THE_DRAW).press("h").wait(1)
    assert player.status == "Enter leaves K♠, and draws."
    assert my_moves(player.press("enter"))[-1] == "draw"


def test_the_mouse_draws_goes_down_lays_off_and_discards():
    player = my_turn(at(TO_THE_DRAW).click("Space draw  Enter"))
    player.click("▶You").click("Q♣").click("d discard  │")
    assert [move.split()[0] for move in my_moves(player)[-3:]] == ["draw", "down", "discard"]
    player = at(TO_LAYING_OFF).click("8♣").click("1 ♠")
    assert "doesn't fit meld 1" in player.screen
    assert my_moves(player.click("▶4 ♣"))[-1] == "lay 8C m4"


def test_eight_players_melds_fit_at_80_by_24_and_scroll_at_60_by_20():
    player = seated(full_table())
    tags = ["0 ▶22 " if number == 22 else f"{number}:" for number in range(1, 25)]
    assert all(tag in player.screen for tag in tags)
    player.resize(60, 20)
    screens = "".join(player.press(key).screen for key in ["up"] * 20 + ["down"] * 20)
    assert all(tag in screens for tag in tags)


def test_thirty_cards_all_show_and_resizing_keeps_the_selection():
    player = seated(big_hand(30, first_deal=6)).press("end space left")
    state = player.controls.selected, list(player.controls.holding.picked)
    for size in ((60, 20), (120, 40), (80, 24)):
        player.resize(*size)
        assert (player.controls.selected, player.controls.holding.picked) == state
    shown = player.screen.split("Ready")[1]
    assert all(str(slot.card) in shown for slot in player.controls.cards)


def test_a_hand_of_a_hundred_cards_plays():
    player = seated(big_hand(100, first_deal=6, remakes=20), size=(60, 20))
    last = player.press("enter end").controls.selected.card
    assert f"▶{last!s:>3}" in player.screen
    player.press("d")
    assert my_moves(player.press("d"))[-1] == f"discard {codes([last])}"


@pytest.mark.parametrize("moves", ["p1 take", TO_GOING_DOWN, TO_LAYING_OFF])
def test_moves_stay_within_their_bytes(moves):
    player = seated(staged(moves), depth="256")

    def sent(key):
        player.app.sent.clear()
        return len("".join(player.press(key).app.sent).encode())

    assert max(sent("right") for _ in range(14)) < 700
    assert sent("d" if moves == "p1 take" else "l" if moves == TO_LAYING_OFF else "enter") < 3000


def test_the_replay_shows_every_position():
    session = Session(staged(TO_LAYING_OFF))
    Player(session).press("l d")
    player = Player((session.record, 0), size=(60, 20))
    screens = [player.press("right").screen for _ in session.record.hands[0].moves]
    assert all("Boar" in screen for screen in screens) and "End of the deal" in screens[-1]


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "wilds"), [("standard", ""), ("family", ""), ("standard", "2")])
def test_a_bots_whole_game_can_be_played_by_keys_alone(preset, wilds):
    save_settings(pace="instant")
    seats = (Seat("Ann", "human"), Seat("Ben", "human"), Seat("Bot", "greedy"))
    session = Session(Record.new(liverpool, {"preset": preset, "wilds": wilds}, seats), seed=3)
    keys, moves = play_by_keys(Player(session).glancing(), session, "easy")
    kinds = {"cut", "take", "draw", "buy", "pass", "down", "lay", "swap", "discard"}
    assert set(moves) == kinds | ({"call"} if preset == "family" else set())
    assert keys.total() <= 2 * moves.total()


def test_a_key_that_starts_a_refusal_keeps_its_case():
    player = at(TO_THE_BUY).press("enter")
    assert player.table.refused and "B buys" not in player.screen


def test_the_status_pairs_each_card_with_its_meld():
    player = at(TO_LAYING_OFF).press("8 space 9 9 space")
    assert player.status.startswith("Enter lays 9♥ on meld 1 and 8♣ on meld 4.")


def test_a_hand_over_says_who_is_asked_what():
    player = at("p1 draw", players=PEOPLE).press("enter")
    assert "Ben may buy Q♠" in player.screen and "look away" in player.screen
    assert player.press("enter").screen.split("\n")[0].endswith("Ben may buy Q♠")


def test_a_cut_needs_no_hand_over_and_has_a_hint():
    record = Record.new(liverpool, {}, [Seat(name, "human") for name in ("Ann", "Ben", "Cy")])
    player = Player(Session(record, seed=1))
    assert "'s cut" in player.screen and "look away" not in player.screen
    assert "Aim 29% of the way" in player.press("h").screen  # 31 cards of 108.
    assert "look away" in player.press("enter").screen


def test_a_summary_tells_of_a_call_that_ended_the_deal():
    state = positions.after(
        positions.position("KH 2C", "5D", down={2: "KS KC KD / 3S 3C 3D"}, preset="family"),
        "discard KH, call KH m1, discard 5D",
    )
    remark = ending(liverpool.open_view(state), positions.NAMES).remark
    assert remark == "Your K♥ was called: Liverpool!"
