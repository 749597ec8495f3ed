"""A club's screens: the lobby, the standings, and the news that reaches every other page."""

import re

import pytest

from kcorner.clubs.store import change_or_make, find_club
from kcorner.games import kings
from kcorner.presentation.qr_code import qr_code
from kcorner.storage import paths
from kcorner.storage.rulesets import RuleSet, save_set
from kcorner.storage.saves import load
from tests.ui.friends import (
    PEOPLE,
    Guest,
    give_games,
    go_to,
    open_club,
    open_room,
    rings,
    within_loop,
)
from tests.ui.harness import Player, dealt, moves_of
from tests.ui.liverpool_driver import staged

pytestmark = pytest.mark.slow  # Each lobby takes a third of a second to open.

WAY_OUT = ("KS QH JC 10D 9C 8D 7S", "3H 3D 3S 3C")


def smiths(**options):
    room = open_club("Ann", "Ben", "Cy", **options)
    return room, Guest(room, 0), Guest(room, 1)


def at_kings(**options):
    room = open_room(dealt(*WAY_OUT, players=PEOPLE[:2], hands=1).record, **options)
    return room, Guest(room, 0), Guest(room, 1)


def organiser():
    """Hal, who has just opened the Smiths' club from the home screen, and given his name."""
    change_or_make("Smiths", lambda club: club.invite("Ann"))
    host = Player().press("f enter H a l enter")
    return host.app.current_game.running, host


def test_each_member_sees_their_name_and_who_is_there_and_enter_is_ready():
    room, ann, ben = smiths()
    Guest(room, None)
    assert all(text in ann.screen for text in ("▶ Ann", "Not here: Cy.", "1 watcher."))
    assert ann.press("enter").status == "You are ready. w starts without Ben."
    assert "1 Ann ready" in ben.words and "Dealing in 5 s" in ben.press("enter").status
    assert "Layout" in ann.wait(5.5).screen and "Layout" in ben.screen


def test_any_member_of_a_headless_club_changes_the_game_and_nobody_is_disconnected():
    room, ann, ben = smiths()
    go_to(ben, "Game").press("right")
    go_to(ben, "House rules…").press("enter down")
    go_to(ben, "Deals").press("2 enter")
    assert "Liverpool rummy · standard, with house rules" in ann.screen
    ann.press("enter w")
    assert room.game.record.chosen["deals"] == 2 and "Liverpool" in ben.screen


def test_a_guest_is_offered_none_of_the_hosts_own_rule_sets_and_can_save_none():
    save_set(RuleSet("private", kings, "chips", {"hands": 3}))
    _, ann, _ = smiths()
    assert "private" not in go_to(ann, "Rules").press("space").screen
    editor = go_to(ann.press("escape"), "House rules…").press("enter space")
    assert "private" not in editor.screen and "Save…" not in editor.press("escape end").screen
    editor.press("escape")
    assert not (paths.config_dir() / "settings.toml").exists()


def test_a_familys_saved_rules_show_under_their_name():
    save_set(RuleSet("Nana's", kings, "chips", {"hands": 3}))
    room, host = organiser()
    ann = Guest(room, 0)
    go_to(host, "Rules").press("left")
    assert "Kings in the Corner · Nana's" in ann.screen
    host.press("enter")
    assert "Nana's · hand 1 of 3" in ann.screen


def test_the_organiser_invites_renames_and_removes():
    room, host = organiser()
    host.press("i").paste("[b]Di").press("enter")
    line = room.club.line(room.club.named("[b]Di").id)
    assert "The invitation for [b]Di" in host.screen and line in host.screen
    host.press("r a n n enter")
    assert "has that name" in host.screen
    host.press("e enter")
    assert find_club("Smiths").club.named("Anne") and line in host.screen
    assert line in host.press("x enter").screen
    host.press("d down enter")
    assert [member.name for member in find_club("Smiths").club.members] == ["Ann", "Hal"]
    assert "Anne" not in host.screen


def test_a_link_is_shown_copied_and_drawn_as_a_qr_code_and_follows_its_rows():
    room, host = organiser()
    code = room.club.code_of(1)
    go_to(host, "Page port…").press("enter 8 4 0 0 enter").wait(0.5)
    assert f"http://127.0.0.1:8400/#{code}" in go_to(host, "Ann").screen
    assert "No phone can reach this" in host.press("q").status
    go_to(host.press("q"), "Web address…").press("enter").paste("http://example.org")
    assert "must begin with https" in host.press("enter").words
    host.press("ctrl+u").paste("https://example.org/cards").press("enter")
    link = f"https://example.org/cards/#{code}"
    assert link in go_to(host, "Ann").screen and find_club("Smiths").club.link(1) == link
    assert host.press("l").app.clipboard == link
    host.press("q")
    assert all(row.strip() in host.screen for row in qr_code(link))
    go_to(host.press("q"), "Web address…").press("enter").paste(f"{'long-' * 11}name.example.org")
    assert code in re.sub(r"[\s│]", "", go_to(host.press("enter"), "Ann").screen).split("#")[1]


def test_the_port_and_the_address_have_rows():
    room, host = organiser()
    go_to(host, "Address…").press("enter").paste("a box").press("enter")
    assert "not a host name" in host.words
    host.press("ctrl+u").paste("cards.example.org").press("enter")
    go_to(host, "Port…").press("enter 2 4 0 0 enter").wait(0.5)
    line = f"ssh -p 2400 {room.club.code_of(1)}@cards.example.org"
    go_to(host, "Ann")
    assert line in host.screen and find_club("Smiths").club.line(1) == line


def test_a_table_becomes_a_club_that_the_home_screen_offers():
    host = Player().press("f enter")
    line = host.app.current_game.running.club.line(2)
    go_to(host, "Club name…").press("enter").paste("The Smiths").press("enter escape")
    assert "Open The Smiths" in host.press("f").screen and line in host.press("enter").screen
    assert host.close()[-1].endswith("kcorner host --club 'The Smiths'")


@pytest.mark.parametrize("key", ["ctrl+q", "ctrl+c"])
def test_quitting_asks_before_it_sends_guests_away(key):
    _, host = organiser()
    host.app.hosting.listener.guests = 1
    assert "sent away" in host.press(f"{key} {key} {key}").screen and not host.app.leaving
    assert "Lobby" in host.press("enter").screen and "sent away" not in host.screen
    assert host.press(f"{key} down enter").app.leaving


def test_a_rematch_is_one_key_and_escape_goes_to_the_lobby():
    room, ann, ben = at_kings()
    ann.press("h enter").wait(2)
    for guest in (ann, ben):
        assert "Final standings" in guest.press("enter").wait(2).screen
    assert (
        "Kings in the Corner is over" in ben.press("escape").words
        and "1 Ann at the scores" in ben.words
    )
    assert "You are ready" in ann.press("enter").status
    ben.press("enter")
    assert room.game_number == 2 and "hand 1 of 1" in ann.screen


def test_a_game_is_put_aside_from_the_table_and_taken_up_from_the_lobby():
    room, ann, ben = at_kings()
    path = room.game.path
    ann.press("k enter p up enter down enter")
    assert "Lobby" in ben.screen and "Put aside…" in ben.screen
    assert "Ann and Ben" in go_to(ben, "Put aside…").press("enter").screen
    ben.press("enter")
    assert ann.my_turn and (room.game.path, moves_of(room.game.session)) == (
        path,
        ["p1 play KS NW"],
    )


def test_a_latecomer_is_told_of_their_seat_and_can_decline_it():
    room, ann, _ = smiths()
    ann.press("enter w")
    cy = Guest(room, 2).wait_until(lambda: ann.my_turn).wait(1.5)
    assert cy.status == "You take Otter's seat after this hand. p shows the choices."
    assert "Only watch this game" in cy.press("p").screen
    assert "You take" not in cy.click("Only watch").wait(1.5).status


@pytest.mark.parametrize("page", ["?", "escape", "escape down enter", "escape down down enter"])
def test_chat_and_the_bell_reach_every_screen(page):
    _, ann, ben = at_kings()
    ben.press(page)
    ann.press("c h i enter")
    assert "Ann: “hi”" in ben.screen.split("\n")[0] and rings(ben) == 0
    ann.press("space")
    assert ben.screen.split("\n")[0].endswith(("Your move", "Your turn")) and rings(ben) == 1
    assert "Ann: “hi”" not in ben.wait(10).screen.split("\n")[1]
    ben.press("escape")
    assert ben.my_turn and rings(ben) == 1 and "Your move" not in ben.screen


def test_chat_can_be_sent_and_read_at_a_summary():
    _, ann, ben = at_kings()
    ann.press("h enter").wait(2)
    ben.press("ctrl+t g g enter")
    assert "Summary" in ann.screen and "Ben: “gg”" in ann.screen and "Summary" in ben.screen


def test_the_way_on_past_an_idler_is_offered_and_their_key_only_takes_the_cards_back():
    room, ann, ben = at_kings()
    assert ben.wait(21).status == "Still waiting for Ann. p shows the choices."
    ben.press("p down enter")
    assert "Are you there?" in ann.screen and rings(ann) == 2
    ann.wait(15.1)
    assert ann.status == "A bot plays for you. Any key takes your cards back."
    ann.press("space", gap=0).wait(5)
    moves = load(room.game.path).hands[0]
    assert ann.my_turn and len(moves.stand_in_moves) == len(moves.moves)


def test_a_buy_is_answered_while_the_player_in_turn_thinks_and_holds_under_the_help():
    room = open_room(staged(players=PEOPLE), name="Smiths")
    ann, ben, cy = (Guest(room, seat) for seat in range(3))
    assert ben.status == "Ann is playing. b buys Q♠, and Space passes."
    others = len(ann.app.sent), len(ben.app.sent)
    assert cy.press("b").status == "You have asked for Q♠. Space passes instead."
    assert (len(ann.app.sent), len(ben.app.sent)) == others
    cy.press("?")
    assert ben.press("space").status == "You pass Q♠. b buys it instead."
    ann.press("space")
    assert moves_of(room.game.session)[-3:] == ["p1 draw", "p2 pass", "p3 buy"]


def test_the_standings_lead_to_a_replay_of_any_hand_but_not_for_a_watcher():
    room, ann, _ = smiths()
    give_games(room.club)
    assert "Played Won Avg place" in ann.press("s").words
    assert "Score sheet" in ann.press("enter enter").screen
    assert "Replay" in ann.press("up enter").screen
    assert "Only members" in Guest(room, None).press("s").status


def test_settings_outlast_the_club_being_closed():
    room, ann, _ = smiths()
    go_to(ann, "Settings…").press("enter right end right escape")
    settings = ann.app.preferences.settings
    ann.close()
    within_loop(room.close)
    stored = find_club("Smiths").club.named("Ann").settings
    assert stored == {"theme": settings.theme, "bell": False}


def test_rules_that_the_host_saves_in_the_lobby_are_used_and_stay_on_offer():
    room, host = organiser()
    go_to(go_to(host, "House rules…").press("enter"), "Hands").press("3 end enter")
    host.paste("quick").press("enter enter escape")
    assert "Kings in the Corner · quick" in host.screen
    go_to(host, "Rules").press("right left")
    assert room.club.plan.rules == RuleSet("quick", kings, "chips", {"hands": 3})


def test_enter_after_the_hosts_name_deals_to_nobody():
    host = Player().press("f enter D a d enter")
    assert "1 Dad" in host.words and not host.app.current_game.running.game_in_play


def test_the_host_is_asked_before_they_become_a_member_who_exists():
    change_or_make("Smiths", lambda club: club.invite("Ann"))
    host = Player().press("f enter a n n enter")
    room = host.app.current_game.running
    assert "Are you Ann?" in host.screen and host.press("enter") and room.host is None
    host.press("enter down enter")
    assert room.host == 1


def test_a_key_that_answers_a_warning_makes_no_move():
    room, ann, ben = at_kings()
    ben.press("p down enter")
    assert "Are you there?" not in ann.press("space").screen and moves_of(room.game.session) == []


def test_a_long_name_leaves_room_for_its_mark():
    players = (PEOPLE[0], PEOPLE[1]._replace(name="Grandma Josephine-Marie"))
    assert "… away" in Guest(open_room(dealt(*WAY_OUT, players=players).record), 0).screen
