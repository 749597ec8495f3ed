"""The lobby by taps, and an evening's way from it to a game and back."""

import asyncio

from kcorner.clubs import archive
from tests.clubs.evening import Evening, new_club
from tests.web import scenes
from tests.web.play import next_tap
from tests.web.reader import Reader


def test_a_guest_gives_a_name_that_the_others_can_tell(loop):
    guest = scenes.naming(loop).type("introduce", " you ")
    assert guest.screen == "naming" and "a name is needed" in guest.prompt.lower()
    assert guest.type("introduce", "Nana").prompt.startswith("Welcome, Nana.")
    assert "Gran (you)" in guest.tap("Rename").type("introduce", "Gran").text


def test_an_evening_goes_from_the_lobby_to_the_standings_and_a_rematch(loop):
    evening = Evening.at(loop, new_club())
    ann, ben, watcher = Reader(evening, "Ann"), Reader(evening, "Ben"), Reader(evening)
    assert ann.tap("I'm ready").buttons == ["Not ready yet", "Start without Ben"]
    assert "Dealing in" in ben.tap("I'm ready").prompt
    ann.wait(5)
    assert {each.screen for each in (ann, ben, watcher)} == {"kings_table"}
    while evening.room.game_in_play:
        for reader in (ann, ben):
            if target := next_tap(reader.root):
                reader.tap(target)
    for reader in (ann, ben, watcher):
        assert reader.wait(3).tap("Final standings").screen == "final"
    assert watcher.tap("To the lobby").screen == "lobby"
    assert ann.tap("Play again").prompt == "You are ready. Waiting for Ben."
    assert "Ann" in ben.tap("To the lobby", "Standings").text
    assert ben.tap("Games", "game-1", "replay-0").screen == "replay"


def test_a_member_of_a_headless_club_chooses_the_game_and_its_house_rules(loop):
    ann = Reader(Evening.at(loop, new_club()), "Ann").tap("Change the game")
    ann.type("field-game", "Liverpool rummy").type("field-players", "5").type("field-bots", "hard")
    ann.tap("field-houserules").type("field-deals", "99")
    assert "from 1 to" in ann.prompt
    assert "with changes to deals" in ann.type("field-deals", "2").tap("Back", "Back").text
    plan = ann.visit.plan
    assert (plan.rules.game.KEY, plan.rules.changed) == ("liverpool", {"deals": 2})
    assert [bot.level for bot in plan.bots] == ["hard"] * 5


def test_wild_cards_and_costs_are_set_by_touch_and_count_at_once(loop):
    ann = scenes.card_costs(loop)
    assert ann.visit.plan.rules.changed == {"wilds": "AH AD 2", "costs": ("A: 20", "AH: 25")}
    assert "from 0 to 100, not '101'" in ann.type("field-kings", "101").prompt
    ann.type("field-singlecards", "queens").type("field-qs", "50").type("field-aces", "")
    assert ann.visit.plan.rules.changed["costs"] == ("AH: 25", "QS: 50")
    assert "costs" not in ann.tap("field-reset").visit.plan.rules.changed
    assert ann.tap("Back").find("field-wildcards").name == "A♥, A♦ and twos"


def test_the_page_explains_the_limit_on_wild_cards(loop):
    ann = scenes.wild_cards(loop).type("field-jacks", "wild")
    assert "At most 8 cards" in ann.prompt and ann.visit.plan.rules.changed["wilds"] == "AH AD 2"


def test_each_line_of_the_contracts_is_a_deal_unless_it_numbers_another(loop):
    ann = scenes.house_rules(loop).type("field-contracts", "2 books, 1 run\n9: B3, 8: R4")
    assert ann.visit.plan.rules.changed["contracts"] == ("12: B3 B3 R4", "9: B3", "8: R4")


def test_at_a_hosts_table_a_member_chooses_only_whether_to_play(loop):
    ann = scenes.lobby(loop)
    assert ann.find("next-game") is None and ann.find("seat-2") is None
    assert ann.tap("Sit out").prompt.startswith("You are sitting this game out.")


def test_being_ready_is_for_the_rules_that_were_showing(loop):
    evening = Evening.at(loop, new_club())
    ann, ben = Reader(evening, "Ann"), Reader(evening, "Ben")
    late = ben.aim("I'm ready")
    ann.tap("Change the game").type("field-game", "Liverpool rummy")
    assert not ben.send(late).visit.is_ready


def test_a_game_that_was_put_aside_is_taken_up_again(loop):
    ben = scenes.taking_up(loop)
    assert ben.tap("game-1").screen == "kings_table"


def test_a_line_of_chat_is_kept_in_its_box_until_it_is_sent(loop):
    ann = scenes.lobby(loop)
    for _ in range(5):
        ann.type("say", "again")
    assert "limit is 5 lines" in ann.prompt and ann.find("line").get("data-revision") == "5"


def test_leaving_is_in_the_menu(loop):
    assert scenes.lobby(loop).tap("Menu", "Leave the table").has_left


def test_opening_the_standings_over_and_over_queues_no_work(loop, monkeypatch):
    reads = []

    async def slowly(work):
        reads.append(await asyncio.sleep(60))
        return work(None)

    monkeypatch.setattr(archive, "in_thread", slowly)
    ann = scenes.lobby(loop)
    for _ in range(10):
        ann.tap("Standings", "Back")
    assert "Nothing here yet" in ann.tap("Standings").wait(1000).text and len(reads) == 2
