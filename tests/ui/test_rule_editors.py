"""The editors of the wild cards, the card costs and the contracts."""

from kcorner.storage import rulesets
from kcorner.storage.settings import save_settings
from tests.ui.harness import Player
from tests.ui.scenes import SCENES

WILDS = "n right end enter down down enter"
KINGS_COSTS = "n end enter end up up up enter"
CONTRACTS = "n right end enter down enter"


def typing(text):
    return " ".join("space" if char == " " else char for char in text)


def test_twos_wild_aces_20_and_the_dealer_cuts_are_saved_and_remembered():
    player = Player().press(f"{WILDS} down right enter{' down' * 10} enter 2 0 enter")
    assert "Wild cards… twos" in player.words and "Card costs… aces 20" in player.words
    player.press("down down down right end enter o u r s enter")
    rules = {"wilds": "2", "costs": ("A: 20",), "cutter": "dealer"}
    assert rulesets.load_set(rulesets.path_of("ours")).changed == rules
    player.press("enter escape").close()
    assert Player().press("n").page.draft.changed == rules


def test_the_red_aces_are_picked_from_a_list_and_the_limit_is_explained():
    player = Player().press(f"{WILDS} space down down enter down right down right")
    assert "At most 8 cards of a pack can be wild, and that would make 10" in player.words
    assert "Threes no ▼" in player.press("space down enter").words
    assert "Wild cards… A♥, A♦ and twos" in player.press("enter").words
    assert player.page.draft.changed == {"wilds": "AH AD 2"}


def test_escape_drops_the_changes_of_either_editor():
    player = Player().press(f"{WILDS} right escape{' down' * 10} enter right down 9 escape")
    assert "▶ Card costs… as usual" in player.words and player.page.draft.changed == {}


def test_a_files_entries_survive_the_table_until_it_is_reset():
    entries = ("2-10: pips", "J-K: 10", "AH: 25")
    save_settings(setup={"kings": {"rules": {"costs": list(entries)}}})
    player = Player().press(KINGS_COSTS)
    assert "Sevens 7 usually 1" in player.words and "A♥ 25" in player.words
    assert player.press("down down enter").page.draft.changed == {"costs": entries}
    assert player.press("enter end enter enter").page.draft.changed == {}


def test_one_card_is_given_its_own_cost_and_a_bad_cost_is_refused():
    player = Player().press(f"{KINGS_COSTS} left")
    assert "must be a whole number from 1 to 100, not '0'" in player.words
    player.press("end right down down 2 5 0 enter")
    assert "A♥ 250 still 1" in player.words
    assert player.press("backspace enter").page.draft.changed == {"costs": ("AH: 25",)}


def test_the_mouse_works_both_editors():
    player = Player(size=(120, 48)).press("n right end enter").click("no others")
    player.click("no          ▼").click("wild    ").click("Enter keep")
    player.click("as usual").click("Queens").press("1 2").click("Enter keep")
    assert player.page.draft.changed == {"wilds": "K", "costs": ("Q: 12",)}


def test_a_member_edits_the_costs_of_a_clubs_next_game():
    member = SCENES["club_rules"].open().press("end up up enter 2 0 enter")
    assert member.page.draft.changed == {"costs": ("A: 20",)}
    assert "House rules… 1 change" in member.press("escape").words


def test_a_contract_is_typed_in_words_and_gets_enough_cards():
    player = Player().press(f"{CONTRACTS} down {typing('two books, a run of 7')} down")
    assert "13 cards ▼ B3 B3 R7" in player.words
    player.press(f"{typing('8: 2 sets')} down {typing('3 runs')} left down R 7 R 7 enter")
    contracts = player.page.draft.changed["contracts"]
    assert contracts[:4] == ("13: B3 B3 R7", "8: B3 B3", "11: R4 R4 R4", "10: R7 R7")
