"""Both games by taps, with no browser."""

import re
from random import Random

import pytest

from kcorner.core.record import Record, default_players
from kcorner.games.catalog import find_game
from tests.clubs.evening import Evening, new_club
from tests.random_games import dealt
from tests.ui import liverpool_driver as deals
from tests.web import scenes
from tests.web.play import next_tap
from tests.web.reader import Reader, seated

KEY_WORDS = re.compile(r"\b(Enter|Space|Esc|Tab|Ctrl|[Pp]ress(es)?|keys?|click)\b|, with [.<]")


def last_move(reader):
    return reader.evening.moves[-1]


def test_a_card_goes_where_it_is_tapped_dragged_or_offered_and_comes_back_by_undo(loop):
    ann = scenes.kings_turn(loop)
    assert ann.buttons == ["Pass, pay 1 chip"]
    assert last_move(ann.tap("King of spades", "South-east corner")) == "p1 play KS SE"
    assert last_move(ann.drag("Queen of hearts", "South-east corner")) == "p1 play QH SE"
    assert last_move(ann.tap("Jack of clubs", "Play J♣")) == "p1 play JC SE"
    assert last_move(ann.tap("East side", "North side")) == "p1 move E N"
    assert last_move(ann.tap("Undo")) == "p1 play JC SE"
    assert ann.buttons == ["Undo", "Draw, end turn"]


def test_a_misfit_is_refused_with_the_rules_reason(loop):
    ann = scenes.kings_refusal(loop)
    assert ann.evening.moves == [] and "5♣" in ann.prompt and "8♥" in ann.prompt


def test_a_pile_that_cannot_move_says_why_and_a_lifted_card_lights_its_places(loop):
    ann = scenes.kings_turn(loop).tap("North side")
    assert ann.prompt == "8♥: to move, 8♥ needs a black 9."
    assert ann.drag("9 of diamonds", "9 of diamonds").find("place-2").has_class("fits")


def test_a_tap_on_the_stock_never_passes_and_none_on_the_discard_buys(loop):
    ann = scenes.kings_turn(loop).tap("Stock")
    assert ann.evening.moves == [] and ann.prompt == "The stock has 20 cards."
    ann = scenes.liverpool_buy(loop)
    before = ann.evening.moves
    assert ann.tap("Discard pile", "Stock").evening.moves == before


def test_a_hint_selects_its_move_and_makes_its_button_the_main_one(loop):
    ann = seated(loop, deals.staged()).tap("Hint")
    [main] = [each.name for each in ann.offered if each.has_class("main")]
    assert ann.prompt.startswith("Hint Draw from the stock.") and main == "Draw"
    assert "Hint" not in seated(loop, scenes.kings_deal(), hints=False).text


def test_a_cut_goes_as_deep_as_the_slider(loop):
    ann = scenes.liverpool_cut(loop).type("depth", "41").tap("Cut here")
    assert ann.evening.moves[0] == "p1 cut 41"


def test_a_contested_buy_goes_to_the_earlier_seat_whoever_tapped_first(loop):
    ann, ben, cy = seated(loop, deals.staged(), "Ann", "Ben", "Cy")
    assert cy.tap("Buy Q♠").prompt == "You have asked for Q♠."
    early = ben.aim("Buy Q♠")
    ann.tap("Stock")
    assert ben.prompt.startswith("Your say Buy Q♠") and "Cy" not in ann.prompt
    ben.send(early)  # It is the same question, though it is now put to him.
    assert ann.evening.moves[-2:] == ["p1 draw", "p2 buy"]
    assert "Queen of spades" in ben.hand


def test_no_more_buys_passes_them_unasked(loop):
    ann, ben = seated(loop, deals.staged(), "Ann", "Ben")
    ben.tap("Menu", "No more buys in this deal")
    assert "p2 pass" in ann.tap("Draw").evening.moves and ben.screen == "liverpool_table"


def test_going_down_by_the_best_way_another_or_picked_cards(loop):
    ann = scenes.liverpool_going_down(loop)
    best = last_move(ann.tap("Go down"))
    assert best.startswith("p1 down")
    ann.tap("Undo", "Other way", "Go down")
    assert last_move(ann) != best and last_move(ann).startswith("p1 down")
    book = ("7 of spades", "7 of hearts", "7 of diamonds")
    ann.tap("Undo", "Pick", *book, "4 of clubs", "5 of clubs")
    assert "5 of 7 cards picked" in ann.prompt and "Go down" not in ann.buttons
    ann.tap("6 of clubs", "7 of clubs", "Go down")
    assert last_move(ann) == "p1 down 7D 7H 7S / 4C 5C 6C 7C"


def test_picking_goes_on_while_the_others_move(loop):
    ann, ben = seated(loop, deals.staged(), "Ann", "Ben")
    ben.tap("Pick")
    ann.tap("Take Q♠")
    assert ben.find("group")


def test_a_page_that_misses_a_whole_hand_shows_the_latest_summary(loop):
    evening = Evening.at(loop, new_club(hands=2))
    evening.start("Ann")
    watcher = Reader(evening)
    evening.play_until(lambda: evening.record.finished_hands)
    assert "hand 1 of 2" in watcher.wait(3).text
    watcher.caught_up.clear()
    evening.do(evening.visits["Ann"].say, "This frame is the last that gets through.")
    evening.finish()
    evening.do(watcher.caught_up.set)
    assert watcher.wait(4).buttons == ["Final standings"]


@pytest.mark.parametrize("book", [1, 3])
def test_a_swap_asks_where_the_joker_goes_and_either_book_takes_it(book, loop):
    ann = scenes.liverpool_swap(loop)
    assert "frees a joker" in ann.prompt
    assert re.fullmatch(rf"p1 swap JD m2 / lay Jk\S* m{book}", last_move(ann.tap(f"Meld {book}")))


def test_a_call_is_made_by_its_button_and_followed_by_a_discard(loop):
    ann = scenes.liverpool_call(loop).tap("Call it")
    assert last_move(ann).startswith("p1 call 7H")
    assert "p1 discard 2D" in ann.drag("2 of diamonds", "Discard pile").evening.moves


def test_a_doubtful_discard_takes_a_second_tap(loop):
    ann = scenes.liverpool_going_down(loop).tap("Queen of clubs", "Discard Q♣")
    assert ann.prompt == "You can go down first." and last_move(ann) != "p1 discard QC"
    assert "p1 discard QC" in ann.tap("Discard Q♣ anyway").evening.moves


def test_an_arrangement_is_there_on_coming_back(loop):
    ann = scenes.liverpool_draw(loop)
    first, second, *rest, last = ann.hand
    ann.tap("Arrange", first, "Right", "Done").drag(last, second)
    assert ann.hand == [last, second, first, *rest]
    assert Reader(ann.evening, "Ann").hand == ann.hand


def test_with_assists_off_nothing_is_marked_and_a_move_can_still_be_tried(loop):
    ann = scenes.kings_turn(loop).tap("Menu", "Settings", "none", "Back", "Back", "King of spades")
    assert not re.search("dull|fits|can move", ann.frames[-1])
    assert last_move(ann.tap("North-east corner")) == "p1 play KS NE"
    assert (
        Reader(ann.evening, "Ann")
        .tap("Menu", "Settings")
        .find("field-assists-2")
        .get("aria-pressed")
        == "true"
    )


def test_a_stand_in_is_offered_for_somebody_away_and_a_tap_only_ends_a_warning(loop):
    ben = scenes.kings_with_somebody_away(loop)
    assert ben.prompt == "Ann is away."
    assert ben.tap("Let a bot stand in for Ann").prompt.startswith("Your turn")
    ann = scenes.kings_warning(loop)
    assert "Are you there?" in ann.text
    assert ann.tap("Pass, pay 1 chip").evening.moves == [] and "Are you there?" not in ann.text


def test_a_failed_save_is_told_without_its_details(loop, disk):
    ann = scenes.kings_turn(loop)
    disk.full = True
    assert "can't save the game" in ann.tap("King of spades", "North-west corner").text
    assert "space" not in ann.text


def test_a_turn_is_told_on_any_screen(loop):
    ann, ben = seated(loop, scenes.kings_deal(), "Ann", "Ben")
    assert "data-asked" not in ben.tap("Menu", "How to play").root.attributes
    ann.tap("Pass, pay 1 chip")
    assert "data-asked" in ben.root.attributes
    assert ben.tap("Back to the table").screen == "kings_table"


def test_a_summary_waits_for_everybody_and_leads_to_a_replay(loop):
    ann = scenes.liverpool_summary(loop)
    assert ann.tap("Next deal").prompt.startswith("Waiting for Grandma") and ann.buttons == []
    ann.tap("Score sheet", "replay-0", "Next move", "Next turn", "Move before")
    assert ann.find("move").get("value") == "1"
    assert ann.type("move", ann.find("move").get("max")).prompt.startswith("End of the deal.")


def test_a_watcher_sees_the_table_and_can_do_nothing_to_it(loop):
    watcher = scenes.liverpool_of_a_watcher(loop)
    assert [each.name for each in watcher.offered] == ["Menu", "Chat"] and not watcher.hand
    assert watcher.tap("Chat").find("say") is None
    assert "Standings" not in watcher.tap("Back", "Menu").text


@pytest.mark.parametrize("name", scenes.SCENES)
def test_no_scene_names_a_key_or_repeats_an_id(name, loop):
    reader = scenes.SCENES[name](loop)
    assert not KEY_WORDS.search("".join(reader.frames))
    ids = [each.get("id") for each in reader.root.walk() if each.get("id")]
    assert len(ids) == len(set(ids))


def random_rules(game, preset, rng):
    """That preset, with a few of its flags and words changed."""
    given = {"preset": preset}
    for key in game.PRESETS[preset].defaults:
        if (choices := game.OPTIONS[key].choices()) and rng.random() < 0.4:
            given[key], _ = rng.choice(choices)
    return given


PRESETS = [(key, preset) for key in ("kings", "liverpool") for preset in find_game(key).PRESETS]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(("key", "preset"), PRESETS)
def test_a_hand_ends_under_any_house_rules_with_random_taps_among_the_right_ones(
    key, preset, seed, loop
):
    rng = Random(f"{preset}{seed}")
    game = find_game(key)
    record = Record.new(game, random_rules(game, preset, rng), default_players(3, "greedy"))
    readers = seated(loop, dealt(record, rng), "Ann", "Ben")
    harmless = ("leave", "put-aside", "field-assists-2")
    for _ in range(4000):
        if readers[0].evening.record.finished_hands:
            break
        reader = rng.choice(readers)
        ids = [each.get("id") for each in reader.offered if each.get("id") not in harmless]
        way_back = next((id for id in ("back", "done") if id in ids), None)
        if rng.random() < 0.25:
            source = rng.choice(ids) if rng.random() < 0.3 else None
            reader.send(reader.aim(rng.choice(ids), rng.choice(["", "7", "x"]), source))
        elif target := way_back or next_tap(reader.root):
            reader.tap(target)
    assert readers[0].evening.record.finished_hands
    assert not KEY_WORDS.search("".join(frame for each in readers for frame in each.frames))
