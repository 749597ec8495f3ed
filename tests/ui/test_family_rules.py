"""Setting up a family's rules with keys alone, and playing by them."""

import pytest

from kcorner.core.cards import PACK
from kcorner.core.record import Record, default_players
from kcorner.core.values import read_cards
from kcorner.games import kings
from kcorner.games.kings.model import Deal
from kcorner.storage import rulesets
from kcorner.storage.saves import find, load
from kcorner.storage.settings import save_settings
from tests.storage.playing import put
from tests.ui.harness import Player, dealt, moves_of, started
from tests.ui.liverpool_driver import position, seated, ten_card_run

SHANGHAI = "n right down left"
CONTRACTS = f"{SHANGHAI} end enter down enter"


def test_set_up_starts_short_and_opens_to_rules_that_each_have_a_line():
    player = Player().press("n")
    assert "Must play" not in player.screen
    player.press("end enter" + " down" * 5)
    assert "Cards may be held back." in player.screen
    assert "A turn can't end while a card fits" in player.press("right").screen
    assert "1 change" in player.screen
    assert "as usual" in player.press("end up enter").screen


def test_a_preset_that_house_rules_have_followed_into_says_so():
    player = Player().press("n end enter" + " down" * 5 + " right home down right")
    assert "with changes to must play. House rules… can reset them." in player.words


@pytest.mark.slow
def test_a_familys_rules_are_edited_saved_and_picked_again():
    player = Player().press(f"{CONTRACTS} left left left down right b 4 space r 6")
    assert "1 book of 4 and 1 run of 6" in player.screen
    player.press("down ctrl+u enter end enter p l a i n enter")
    assert "Plain is a preset of Kings" in player.words
    assert "Saved as Nana" in player.press("ctrl+u N a n a enter").screen
    assert "▶ Rules Nana ▼" in player.press("enter home down").words
    assert "as usual" in player.press("left").screen
    player.press("escape").close()

    again = Player().press("n down right")
    assert "▶ Rules Nana ▼" in again.words
    again.press("enter")
    chosen = load(find(None)).chosen
    assert (chosen["contracts"][:2], chosen["deals"]) == (("12: B4 R6", "11: R4 R4"), 6)


def test_a_half_typed_contract_is_not_kept_and_escape_drops_the_changes():
    player = Player().press(f"{CONTRACTS} down r 3 enter")
    assert "In deal 1, 'R3' is not a meld" in player.screen
    assert player.press("escape").page.draft.changed == {}


def test_saving_over_a_set_asks_first():
    text = 'format = 2\ngame = "kings"\n[rules]\nhand_size = 5\n'
    path = put(rulesets.rules_dir(), text, "a")
    player = Player().press("n end enter end enter a enter enter")
    assert path.read_text() == text
    player.press("enter a enter down enter")
    assert rulesets.load_set(path).changed == {}


def test_a_set_that_cannot_be_read_is_reported_at_set_up():
    put(rulesets.rules_dir(), "format = 2", "bad")
    assert "rules/bad.toml is not offered" in Player().press("n").screen


def test_rules_that_cannot_be_played_show_their_mend_and_are_not_dealt():
    player = Player().press(f"{SHANGHAI} down left left enter")
    assert "seat 3 players or deal 12 cards" in player.words
    assert "Nothing can be dealt" in player.screen
    assert "Melds" in player.press("right enter").screen


def test_a_remembered_set_up_that_cannot_be_played_opens_instead_of_dealing():
    players = [{"name": "A", "level": "human"}] * 6
    save_settings(setup={"kings": {"rules": {"hand_size": 9}, "players": players}})
    assert "lower hand_size to 7" in Player().press("enter").words


def test_a_run_of_ten_is_bought_for_and_played_in_shanghai():
    player = seated(ten_card_run())
    assert "deal 8 of 10" in player.screen
    assert "2 short, 1 buy needed" in player.screen
    player.press("b").wait_until(lambda: player.controls.phase == "draw")
    player.press("space").wait_until(lambda: player.controls.phase == "play")
    assert "Enter goes down with kings and 3–Q♥" in player.status
    player.press("enter d").wait_until(lambda: "Summary" in player.screen)
    assert "You go out!" in player.screen
    assert "8. 1 book and 1 run of 10" in player.press("s").screen


def test_an_extra_meld_is_offered_or_picked():
    moves = "p1 take, p1 down 9S 9H 9D"
    rules = {"contracts": "10: B3", "extra_melds": True, "lay_at_once": True}
    record = position(["9S 9H 9D 7H 7D 7C 4S 5S 6S KD"], "7S", "", moves, **rules)
    player = seated(record)
    assert "you can meld" in player.screen
    player.press("4 space k space 5 space enter")
    assert "make no book or run" in player.status
    player.press("escape 4 enter 7 enter")
    assert moves_of(player.session)[-2:] == ["p1 meld 4S 5S 6S 7S", "p1 meld 7C 7D 7H"]
    assert "d discards K♦, and you are out" in player.status


def test_must_play_names_the_card_that_keeps_the_turn_open():
    player = Player(dealt("7S 2S 2C 3S 3C 4S 4C", "8H AC AH AD", preset="plain"))
    assert "Space" not in player.footer
    assert "The 7♠ fits, and must be played" in player.press("space").screen
    assert "Space" in player.press("enter").footer


def test_a_hand_of_three_forced_kings_is_won_as_it_is_dealt():
    record = Record.new(kings, {"hand_size": 3, "forced_kings": True}, default_players(2))
    held = read_cards("KS KH KD 2S 3S 4S", "test")
    rest = tuple(card for card in PACK if card not in held)
    player = Player(started(record.deal(Deal(1, (held[:3], held[3:]), rest[:4], rest[4:]))))
    assert player.record.hands[0].result.winner == 0
    player.wait_until(lambda: "hand 2 of 4" in player.screen)
