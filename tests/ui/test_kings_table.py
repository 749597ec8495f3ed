"""The keys of a turn at the Kings table."""

from dataclasses import replace

import pytest

from kcorner.core.record import Player as Seat
from kcorner.core.record import default_players
from kcorner.live.base_runner import BEATS
from kcorner.storage.saves import load
from kcorner.storage.settings import save_settings
from tests.ui.harness import Player, biggest_hand, dealt, moves_of, resumed, saved_sample, started

HAND, CROSS = "KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D"


def sit(hand=HAND, cross=CROSS, size=(80, 24), **more):
    session = dealt(hand, cross, **more)
    return Player(session, size), session


def test_a_rank_and_enter_make_a_build_or_corner_a_king():
    player, session = sit()
    assert player.press("9").status == "Enter plays 9♦ on 10♠ (S)."
    player.press("enter k")
    assert player.status == "Enter puts K♠ in the NW corner."
    player.press("enter")
    assert moves_of(session) == ["p1 play 9D S", "p1 play KS NW"]
    assert moves_of(resumed(session.file.path)) == moves_of(session)


@pytest.mark.parametrize("key", ["t", "0", "T"])
def test_ten_has_two_keys(key):
    player, _ = sit("KS QH 10D 7S 5C 3S AD", "JS 7C 10S 2D")
    assert player.press(key).status == "Enter plays 10♦ on J♠ (N)."


def test_a_rank_key_takes_playable_cards_first_and_then_cycles():
    player, _ = sit("KS 7H 7D 7S 5C 3S AD", "8H 4C 10S 2D")
    assert [player.press("7").status[:14] for _ in range(4)] == [
        "Enter plays 7♠",
        "7♦ needs a bla",
        "7♥ needs a bla",
        "Enter plays 7♠",
    ]


def test_enter_asks_when_the_places_differ():
    player, session = sit("KS QH 9D 7S 5C 3S AD", "8H 9C 8D 2D")
    player.press("m enter 7")  # 8♥ goes on 9♣, so one red 8 has a 9 for its base.
    assert player.status == "Enter asks where this goes: E or S."
    player.press("enter")
    assert moves_of(session) == ["p1 move N E"]
    assert player.press("right").status.startswith("Enter plays 7♠ on 8♦ (S).")
    player.press("enter")
    assert moves_of(session)[-1] == "p1 play 7S S"


def test_enter_does_not_ask_between_twins():
    player, session = sit(cross="8H 4C 8D 2D")
    player.press("7 enter")
    assert moves_of(session) == ["p1 play 7S N"]


def test_enter_prefers_a_build_to_an_empty_side_which_has_its_own_key():
    player, session = sit()
    player.press("m enter 9")
    assert player.status == "Enter plays 9♦ on 10♠ (S)."
    assert "E [e]" in player.screen
    player.press("e")
    assert moves_of(session) == ["p1 move E N", "p1 play 9D E"]


@pytest.mark.parametrize(("key", "place"), [("i", "NW"), ("o", "NE"), ("x", "SE"), ("z", "SW")])
def test_each_corner_shows_its_key_and_takes_it(key, place):
    player, session = sit()
    assert f"{place} [{key}]" in player.screen
    player.press(f"k {key}")
    assert moves_of(session) == [f"p1 play KS {place}"]


def test_m_cycles_through_the_pile_moves():
    player, _ = sit(cross="8H 7C KH 6D")
    assert [player.press("m").status for _ in range(4)] == [
        "Enter moves 7♣ onto 8♥ (N).",
        "Enter moves K♥ to the NW corner.",
        "Enter moves 6♦ onto 7♣ (E).",
        "Enter moves 7♣ onto 8♥ (N).",
    ]


@pytest.mark.parametrize(
    ("keys", "lesson"),
    [
        ("5 enter", "5♣ needs a red 6."),
        ("5 n", "5♣ needs a red 6, not 8♥."),
        ("q i", "Only a king may open a corner, not Q♥."),
        ("j", "You hold no jack."),
        ("u", "There is no move to take back in this turn."),
    ],
)
def test_a_refusal_teaches(keys, lesson):
    player, session = sit()
    assert lesson in player.press(keys).screen
    assert moves_of(session) == []


def test_the_footer_says_what_space_costs():
    player, _ = sit()
    assert "Space pass, pay 1" in player.footer
    assert "Space draw" in player.press("9 enter").footer
    assert "Space pass, draw" in sit(preset="paper")[0].footer
    assert "Space draw to fit, pay 1" in sit(draw="until-playable")[0].footer


def test_undo_stays_within_the_turn_and_is_saved():
    player, session = sit()
    player.press("9 enter k enter u")
    assert [str(move) for move in load(session.file.path).hands[0].moves] == ["p1 play 9D S"]
    player.press("space").wait_until(lambda: player.my_turn)
    before = moves_of(session)
    assert "no move to take back" in player.press("u").screen
    assert moves_of(session) == before


def test_undo_follows_the_rules():
    player, session = sit(undo=False)
    player.press("9 enter")
    assert "undo" not in player.footer
    assert "a move stands" in player.press("u").screen
    assert len(moves_of(session)) == 1


def test_a_card_drawn_until_it_fits_must_be_played():
    player, session = sit(stock="4H JC 6D 5H", draw="until-playable")
    player.press("space")
    assert player.status == "Enter plays 6♦ on 7♣ (E)."
    assert "Space" not in player.footer
    assert "6♦ just drawn must be played" in player.press("9 enter").screen
    player.press("6 enter")
    assert moves_of(session) == ["p1 draw", "p1 play 6D E"]


def test_the_drawn_card_is_marked():
    player, _ = sit(stock="JC")
    player.press("space")
    lines = player.screen.split("\n")
    row = next(y for y, line in enumerate(lines) if "new" in line)
    column = lines[row].index("new")
    assert "J♣" in lines[row + 1][column - 1 : column + 4]


def test_tab_reaches_every_pane():
    player, session = sit()
    assert player.press("tab").status == "Enter moves 7♣ onto 8♥ (N)."
    assert player.press("up").status == "NE takes a king."
    assert player.press("tab").status == "Enter opens the score sheet."
    assert player.press("tab tab").status == "Enter puts K♠ in the NW corner."
    player.press("tab enter")
    assert moves_of(session) == ["p1 move E N"]


def test_the_log_scrolls():
    player = Player(resumed(saved_sample("chips-big-hand")))
    assert "Bot 2 deals." not in player.screen
    assert "Bot 2 deals." in player.press("pageup " * 12).screen
    assert "Bot 2 deals." not in player.press("pagedown " * 12).screen


def test_the_mouse_plays_cards_and_piles_and_ends_the_turn():
    player, session = sit()
    player.click("9♦").click("S [s]")
    player.click("E [e]").click("N [n]")
    player.click("→NW").click("→NW", gap=0.1).click("→NW", gap=0.1)
    player.click("stock")
    assert moves_of(session) == ["p1 play 9D S", "p1 move E N", "p1 play KS NW", "p1 end"]


def test_v_shows_whole_piles_and_only_the_unseen_cards():
    player = Player(resumed(saved_sample("chips-mid-turn"))).press("v")
    piles, unseen = player.screen.split("Not yet seen")
    assert "K♣  Q♦  J♠" in piles
    assert "2♠" in unseen
    assert "Q♦" not in unseen
    assert "4♠" not in unseen  # In the player's own hand.
    assert "Layout" in player.press("v").screen


def test_a_hint_shows_a_way_out_and_enter_plays_it():
    player, session = sit("KS QH JC 10D 9C 8D 7S", "8H 7C 8S 2S")
    player.press("h")
    assert "You can go out!" in player.screen
    assert player.status == "Enter plays the whole line, and you go out."
    player.press("enter")
    assert session.record.hands[0].result.winner == 0


def test_another_key_puts_the_hint_away():
    player, session = sit("KS QH JC 10D 9C 8D 7S", "8H 7C 8S 2S")
    player.press("h 7 enter")
    assert moves_of(session) == ["p1 play 7S N"]


@pytest.mark.slow
@pytest.mark.parametrize("size", [(60, 20), (80, 24), (120, 40)])
@pytest.mark.parametrize("depth", ["truecolor", "none"])
def test_all_of_a_41_card_hand_can_be_clicked(size, depth):
    player = Player(biggest_hand(), size, depth)
    assert "41 cards" in player.screen
    reached = set()
    pane = player.page.query_one("#hand")
    for rect, *_ in list(pane.canvas.buttons):
        assert rect.right < size[0]
        player.wait(1).click_at(rect.x, pane.region.y + rect.y)
        reached.add(player.controls.selected)
    assert reached == set(player.controls.view.hand)


def test_resizing_keeps_the_selection_and_a_small_window_says_what_it_needs():
    player, session = sit()
    player.press("9").resize(40, 12)
    assert "Needs 60×20" in player.screen
    player.press("enter")
    assert moves_of(session) == []
    for size in ((120, 40), (60, 20)):
        player.resize(*size)
        assert player.status == "Enter plays 9♦ on 10♠ (S)."


def test_bots_moves_come_one_at_a_time_and_passes_together():
    hoarders = (Seat("You", "human"), *(Seat(f"H{n}", "hoarder") for n in (2, 3, 4)))
    player, session = sit(players=hoarders)
    player.press("space").wait(BEATS["normal"] - 0.05)
    assert moves_of(session) == ["p1 end"]
    player.wait(0.1)
    assert moves_of(session) == ["p1 end", "p2 end", "p3 end", "p4 end"]

    player, session = sit(players=default_players(4, "greedy"))
    player.press("space")
    while not player.my_turn and session.record.current_hand:
        before = len(moves_of(session))
        player.wait(0.2)
        assert sum("end" not in move for move in moves_of(session)[before:]) <= 1


def test_the_instant_pace_takes_no_time():
    save_settings(pace="instant")
    player, session = sit(players=default_players(4, "greedy"))
    player.press("space")
    assert len(moves_of(session)) > 3
    assert player.my_turn or not session.record.current_hand


def test_a_first_turn_win_is_shown_move_by_move_and_explained():
    players = (Seat("Ann", "normal"), Seat("You", "human"))
    player, session = sit("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C", players=players)
    player.wait(1.5)
    assert 0 < len(moves_of(session)) < 7
    player.wait_until(lambda: "Summary" in player.screen)
    assert "Ann goes out before your first turn!" in player.screen
    assert "Ann corners K♠, plays Q♥ on K♠, J♣ on Q♥" in player.screen


@pytest.mark.slow
def test_a_knocked_out_person_may_skip_to_the_result():
    record = load(saved_sample("knockout"))
    out = record.hands[-1].deal.hands.index(())
    players = tuple(Seat("A", "human" if seat == out else "normal") for seat in range(3))
    player = Player(started(replace(record, players=players).rewound(len(record.hands) - 1, 0)))
    assert "You are out" in player.status
    assert "Final standings" in player.press("f").screen
    assert player.record.finished
