"""Moments at the table, the keys that meet them, and the summary that follows."""

from dataclasses import replace
from string import ascii_uppercase

import pytest

from kcorner.core.cards import PACK
from kcorner.core.record import Player as Seat
from kcorner.core.record import Record, default_players
from kcorner.core.values import read_cards
from kcorner.games import kings
from kcorner.games.kings.model import Deal
from kcorner.storage.settings import save_settings
from kcorner.ui.draw.lettering import can_letter, lettering
from kcorner.ui.table.podium import standings_rows
from tests.ui.friends import PEOPLE, Guest, open_room
from tests.ui.harness import Player, dealt, moves_of, started
from tests.ui.liverpool_driver import TO_GOING_DOWN, cut_exactly, seated, staged, to_call

WAY_OUT, CROSS = "KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C"


def go_out(**rules):
    return Player(dealt(WAY_OUT, CROSS, **rules)).press("h enter")


def go_down():
    return seated(staged(TO_GOING_DOWN)).press("enter")


def has_banner(player):
    return "╔═══════" in player.screen


MOMENTS = {
    "You go out, with 7 cards in one turn.": go_out,
    "You go down.": go_down,
    "You call 7♥, which fits meld 1.": lambda: seated(to_call()).press("enter"),
    "You lift exactly 21 cards: 50 off.": cut_exactly,
}


@pytest.mark.parametrize("caption", MOMENTS)
def test_a_moment_ends_within_a_second_and_a_half_and_then_nothing_is_sent(caption):
    player = MOMENTS[caption]()
    assert has_banner(player) and caption in player.wait(1).words
    assert not has_banner(player.wait(0.45))
    sent = len(player.app.sent)
    assert len(player.wait(5).app.sent) == sent


@pytest.mark.parametrize("caption", MOMENTS)
def test_the_instant_pace_has_no_moments(caption):
    save_settings(pace="instant")
    assert not has_banner(MOMENTS[caption]())


def gold_cells(player):
    """Return how many cells between the title bar and the status line are in the accent's ink."""
    return sum(row.count(player.app.look.accent) for row in player.app.frame.inks[1:-2])


def has_large_letters(player):
    return any(lettering("OUT!", 78, rows, False)[1] in player.screen for rows in (3, 5))


@pytest.mark.parametrize("size", [(60, 20), (120, 40)])
def test_a_bots_going_down_is_announced_plainly(size):
    player = seated(staged("p1 draw, p2 pass, p3 pass"), size=size).press("k d")
    player.wait_until(lambda: "─ Down! ─" in player.screen)
    assert "Gull goes down." in player.words and not has_banner(player)


def test_of_a_hosted_table_only_the_winner_sees_gold():
    room = open_room(dealt(WAY_OUT, CROSS, players=PEOPLE[:2]).record, pace="normal")
    ann, ben, watcher = (Guest(room, seat, (100, 34)) for seat in (0, 1, None))
    ann.press("h enter").wait(0.5)
    assert has_banner(ann) and has_large_letters(ann)
    for other in (ben, watcher):
        assert "─ Out! ─" in other.screen and "Ann goes out, with 7 cards" in other.screen
        assert not has_banner(other) and not has_large_letters(other)
    ann.wait_until(lambda: "Summary" in ann.screen)
    assert has_large_letters(ann)
    for other in (ben, watcher):
        assert "Ann goes out" in other.screen and not has_large_letters(other)
        assert gold_cells(other) < gold_cells(ann)


def test_at_one_keyboard_each_persons_win_is_gold():
    player = Player(dealt(WAY_OUT, CROSS, players=PEOPLE[:2])).press("enter h enter")
    assert has_banner(player)
    assert has_large_letters(player.wait_until(lambda: "Summary" in player.screen))


def test_a_key_in_the_middle_of_a_turn_ends_the_moment_and_is_not_lost():
    player = go_down().press("q", gap=0.3)
    assert not has_banner(player)
    assert moves_of(player.press("d", gap=0.1).session)[-1] == "p1 discard QC"


def test_escape_only_ends_a_moment():
    player = go_down().press("escape", gap=0.3)
    assert not has_banner(player) and player.my_turn


@pytest.mark.parametrize("gap", [0.5, 1.4])
def test_a_key_for_a_moment_that_opens_the_turn_makes_no_move(gap):
    player = cut_exactly()
    assert player.status == "Any key goes on to your turn."
    made = moves_of(player.session)
    assert moves_of(player.press("space", gap).session) == made and not has_banner(player)
    assert moves_of(player.press("space").session)[len(made)] == "p1 draw"


def test_a_resumed_game_does_not_repeat_its_last_moment():
    assert not has_banner(seated(staged(f"{TO_GOING_DOWN}, p1 down 7S 7H 7D / 4C 5C 6C 7C")))


def test_the_key_that_ends_the_confetti_deals_no_rematch():
    player = go_out(hands=1).wait(2).press("enter")
    falling = player.wait(0.2).screen
    still = player.press("enter", gap=0.3).wait(0.2).screen
    assert "You win!" in still and "♠" in falling and "♠" not in still
    assert "Layout" in player.press("enter").screen


def test_a_hand_that_ends_before_the_persons_turn_is_told_card_by_card():
    save_settings(pace="instant")
    hand, cross = read_cards(WAY_OUT, "test"), read_cards(CROSS, "test")
    rest = tuple(card for card in PACK if card not in hand + cross)
    deal = Deal(0, (rest[:7], hand, rest[7:14]), cross, rest[14:])
    player = Player(started(Record.new(kings, {}, default_players(3)).deal(deal)), (60, 20))
    words = player.wait(1).words
    assert "Otter goes out before your first turn!" in words
    assert "Otter corners K♠, plays Q♥ on K♠, J♣ on Q♥, 10♦ on J♣, 9♣ on 10♦, 8♦ on 9♣" in words
    assert "Otter takes 14 chips: 7 from you and 7 from Finch." in words


def test_the_large_letters_name_the_winner():
    player = go_out(hands=1)
    players = (Seat("Fitzhugh", "human"), *player.record.players[1:])
    rows = standings_rows(player.app.look, replace(player.record, players=players), 78, 20)
    shown = "\n".join("".join(text for text, _ in row) for row in rows)
    assert all(row in shown for row in lettering("FITZHUGH WINS!", 78, 3, False))
    assert can_letter(ascii_uppercase) and not can_letter("ZOË")
