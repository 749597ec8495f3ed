"""A club's evening with no screens: who is dealt in, who comes and goes, and what is next."""

import asyncio
import json

import pytest

from kcorner.clubs.opening import Host, new_table, room_for_club, with_guests
from kcorner.clubs.room_runner import RoomRunner
from kcorner.clubs.store import ClubStore, find_club, with_name
from kcorner.clubs.visit import Visit
from kcorner.core.errors import Illegal
from kcorner.core.record import Record, default_players
from kcorner.games import kings, liverpool
from kcorner.history import export_hand, practice_from, trash
from kcorner.storage import paths
from kcorner.storage.saves import dumps, load
from kcorner.storage.saves.hosted import is_hosted
from tests.clubs.evening import Evening, new_club, rules


def people(record):
    return [record.names[seat] for seat in record.humans]


def nameless_table(loop, guests=2, **given):
    record = Record.new(kings, {"hands": 1, **given}, default_players(4, "greedy"))
    room = new_table(with_guests(record, None, range(guests), ""), Host("instant", True, seed=1))
    return Evening(loop, room)


def introduce(evening, member, name):
    visit = evening.visits[name] = evening.do(Visit, evening.room, member)
    evening.do(visit.introduce, name)
    evening.do(visit.set_ready, True)
    return visit


def play_into_second_hand(evening):
    evening.play_until(lambda: len(evening.record.hands) == 2 and evening.moves)
    assert evening.record.current_hand


# The lobby


def test_it_deals_five_seconds_after_all_who_came_are_ready(loop):
    evening = Evening.at(loop, new_club())
    ann, ben = evening.come("Ann", "Ben")
    evening.do(ann.set_ready, True)
    evening.wait(60)
    evening.do(ben.set_ready, True)
    evening.wait(4.9)
    assert (ann.place, evening.do(lambda: ann.seconds_to_deal)) == (None, 1)
    evening.wait(0.4)
    assert evening.record.names == ("Ann", "Ben", "Boar", "Shrew") and ben.place == (1, 1)


def test_somebody_who_arrives_or_a_change_of_rules_stops_the_countdown(loop):
    evening = Evening.at(loop, new_club())
    (ann,) = evening.come("Ann")
    evening.do(ann.set_ready, True)
    evening.wait(4)
    (ben,) = evening.come("Ben")
    evening.wait(10)
    evening.do(ben.set_ready, True)
    evening.do(ben.choose, ben.plan.with_rules(rules("liverpool")))
    evening.wait(10)
    assert not (evening.room.game or ann.is_ready)


def test_one_who_sits_out_is_not_awaited_and_takes_no_bots_seat(loop):
    evening = Evening.at(loop, new_club(hands=2))
    (cy,) = evening.come("Cy")
    evening.do(cy.set_sitting_out, cy.member, True)
    evening.start("Ann")
    assert cy.place == (1, None) and people(evening.finish()) == ["Ann"]


def test_those_who_are_ready_can_start_without_an_idler(loop):
    evening = Evening.at(loop, new_club(hands=2))
    ann, _ = evening.come("Ann", "Ben")
    evening.do(ann.set_ready, True)
    evening.do(ann.start_without_the_rest)
    assert people(evening.finish()) == ["Ann"]


def test_a_table_with_no_name_waits_for_every_guest_unless_told_not_to(loop):
    evening = nameless_table(loop, hands=2)
    ann = introduce(evening, 1, "Ann")
    evening.wait(60)
    assert not ann.in_play and [person.name for person in ann.awaited] == ["Guest 2"]
    path = evening.room.game.path
    evening.do(ann.start_without_the_rest)
    assert people(load(path)) == ["Ann"]
    ben = evening.visits["Ben"] = evening.do(Visit, evening.room, 2)
    evening.do(ben.introduce, "Ben")
    assert people(evening.finish()) == ["Ann", "Ben"] and len([*paths.saves_dir().iterdir()]) == 1


def test_it_can_be_named_afterwards_and_keeps_its_lines_and_results(loop, run):
    evening = nameless_table(loop)
    introduce(evening, 1, "Ann"), introduce(evening, 2, "Ben")
    evening.finish()
    before = evening.room.club
    evening.do(evening.room.change_club, with_name("Smiths"))
    club = find_club("smiths").club
    assert (club.line(1), before.answer_time, club.answer_time) == (before.line(1), 0, 10)
    assert len(json.loads(run("club", "show", "Smiths", "--json")[1])["standings"]) == 2


def test_the_table_grows_for_more_people_as_far_as_the_rules_allow(loop):
    names = [f"Cousin {number}" for number in range(7)]
    evening = Evening.at(loop, new_club(names))
    first, *_, last = visits = evening.come(*names)
    for visit in visits:
        evening.do(visit.set_ready, True)
    evening.wait(10)
    assert first.fault == "only 6 can play chips, so somebody must sit out" and not first.in_play
    evening.do(first.set_sitting_out, last.member, True)
    evening.wait(5.3)
    assert list(evening.record.names) == names[:6]


def test_no_bot_has_a_members_name(loop):
    evening = Evening.at(loop, new_club(["Boar"]))
    evening.start("Boar")
    assert len(set(evening.record.names)) == 4


def test_only_the_host_chooses_at_a_window_and_a_watcher_never_does(loop):
    evening = Evening.at(loop, new_club().with_organiser("Ann"), headless=False)
    host = evening.do(Visit, evening.room, 1, True)
    (ben,) = evening.come("Ben")
    watcher = evening.do(Visit, evening.room, None)
    for visit in (ben, watcher):
        for refused in (
            lambda v=visit: v.choose(v.plan.with_size(2)),
            lambda v=visit: v.set_sitting_out(1, True),
            visit.start_without_the_rest,
            visit.put_aside,
            visit.deal,
            lambda v=visit: v.introduce("Zed"),
        ):
            with pytest.raises(Illegal):
                evening.do(refused)
    for refused in (
        lambda: watcher.archive,
        watcher.warn_idlers,
        lambda: watcher.set_stand_in(3, True),
    ):
        with pytest.raises(Illegal):
            evening.do(refused)
    assert evening.do(watcher.say, "hi") and not any("hi”" in line for line in evening.remarks)
    evening.do(host.set_sitting_out, ben.member, True)
    with pytest.raises(Illegal, match="sit this one out"):
        evening.do(ben.set_ready, True)
    evening.do(host.deal)
    assert (
        people(evening.record) == ["Ann"] and load(evening.room.game.path).extras["own_seat"] == 1
    )


# From game to game


def test_a_rematch_keeps_the_seats_and_leaves_out_whoever_has_gone(loop):
    evening = Evening.at(loop, new_club())
    _, ben, cy = evening.start("Ann", "Ben", "Cy")
    first = evening.finish()
    evening.go("Ann")
    assert ben.place == (1, 1)
    for visit in (ben, cy):
        evening.do(visit.leave_results, True)
    assert ben.place is None
    evening.wait(5.3)
    assert evening.record.names == ("Tapir", "Ben", "Cy", "Shrew")
    assert evening.record.chosen == first.chosen and ben.place == (2, 1)


def test_asking_for_a_rematch_is_no_yes_to_another_game(loop):
    evening = Evening.at(loop, new_club())
    ann, ben = evening.start("Ann", "Ben")
    evening.finish()
    evening.do(ann.leave_results, False)
    evening.do(ann.choose, ann.plan.with_rules(rules("liverpool", "nana", deals=1)))
    evening.do(ben.leave_results, True)
    assert not ben.is_ready
    evening.visits.clear()
    for visit in (ann, ben):
        evening.do(visit.set_ready, True)
    evening.wait(5.3)
    assert evening.record.game is liverpool
    assert ann.seats()[0].latest.record.rules_title == "nana"


def test_a_game_is_put_aside_and_taken_up_on_another_evening(loop):
    evening = Evening.at(loop, new_club(hands=2))
    ann, _ = evening.start("Ann", "Ben")
    play_into_second_hand(evening)
    path, moves, late = evening.room.game.path, evening.moves, evening.seat("Ann")
    evening.do(ann.put_aside)
    assert ann.place is None and not is_hosted(path)
    any_move = kings.legal_moves(load(path).hands[-1].state)[:1]
    assert evening.do(late._runner.submit, any_move[0].seat, late.latest.serial, any_move)
    evening.kill()

    evening = Evening.at(loop)
    ann, _ = evening.come("Ann", "Ben")
    assert evening.room.game is None
    (waiting,) = evening.do(ann.archive.put_aside)
    evening.do(ann.take_up, waiting)
    assert (evening.room.game.path, evening.moves) == (path, moves) and is_hosted(path)
    assert evening.finish().finished and ann.games_put_aside == 0


def test_after_a_kill_it_goes_on_unless_another_game_is_asked_for(loop):
    evening = Evening.at(loop, new_club(hands=2))
    evening.start("Ann")
    play_into_second_hand(evening)
    moves, club = evening.moves, evening.room.club
    evening.kill()
    evening = Evening.at(loop)
    assert (evening.moves, evening.room.club.roll) == (moves, club.roll)
    evening.kill()
    other = Record.new(liverpool, {}, default_players(5, "easy"))
    room = Evening(loop, room_for_club(find_club("Smiths"), Host("fast", True), other)).room
    assert (room.game, room.club.put_aside) == (None, club.games)
    assert room.lobby.record.game is liverpool and len(room.lobby.record.players) == 5


def test_a_named_club_outlives_an_edit_to_its_game(loop):
    evening = Evening.at(loop, new_club())
    (ann,) = evening.start("Ann")
    path = evening.room.game.path
    path.write_text(path.read_text() + "# A note.\n")
    evening.wait(1.5)
    assert (ann.place, ann.games_put_aside) == (None, 1) and path.read_text().endswith("note.\n")
    assert "edited outside" in evening.room.warnings[0]


def test_a_member_keeps_their_order_of_cards_across_games_and_restarts(loop):
    evening = Evening.at(loop, new_club())
    evening.start("Ann")
    memo = {"sort": "suit", "deal": 1, "groups": ["KS"]}
    evening.do(evening.seat("Ann").store_memo, memo)
    evening.wait(0.3)
    evening.kill()
    evening = Evening.at(loop)
    (ann,) = evening.come("Ann")
    assert memo.items() <= evening.seat("Ann").memo.items()
    evening.finish()
    evening.do(ann.leave_results, True)
    evening.wait(5.3)
    assert evening.seat("Ann").memo == {"sort": "suit"}


# Coming and going in play


def test_a_latecomer_takes_a_bots_seat_at_the_next_deal_and_not_before(loop):
    evening = Evening.at(loop, new_club(hands=3))
    evening.start("Ann")
    (cy,) = evening.come("Cy")
    assert cy.place == (1, None) and evening.seat("Cy").latest.friends.promised_seat == 1
    evening.play_until(lambda: len(evening.record.hands) == 2)
    assert cy.place == (1, 1) and "Cy takes Gull's seat." in evening.remarks
    evening.finish()
    stored = load(evening.room.game.path)
    assert stored.players[1].extras == {"member_id": 3, "joined_at": 2, "replaced_bot": "Gull"}
    assert [hand.had_stand_in(1) for hand in stored.hands] == [True, False, False]
    assert not stored.had_stand_in(0) and not stored.warnings
    for own_game in (export_hand(stored, 1), practice_from(stored, 1, 0, 1)):
        assert not any(key in dumps(own_game) for key in ("member_id", "club_id", "joined_at"))


def test_no_seat_is_promised_in_the_last_hand(loop):
    evening = Evening.at(loop, new_club())
    evening.start("Ann")
    evening.come("Cy")
    assert evening.seat("Cy").latest.friends.promised_seat is None


def at_bens_turn(loop, **options):
    evening = Evening.at(loop, new_club(hands=2, **options))
    ann, ben = evening.start("Ann", "Ben")
    evening.play_until(lambda: evening.record.to_act == 1)
    evening.do(ben.note_activity)
    return evening, ann, ben


def test_an_idler_is_warned_and_any_key_keeps_or_takes_back_their_cards(loop):
    evening, ann, ben = at_bens_turn(loop)
    with pytest.raises(Illegal, match="Ben is here"):
        evening.do(ann.set_stand_in, ben.member, True)
    evening.wait(21)
    assert ann.idlers == ["Ben"] and evening.seat("Ann").latest.friends.is_held_up
    evening.do(ann.warn_idlers)
    evening.wait(14)
    assert ben.is_warned and evening.do(ben.note_activity)
    evening.wait(60)
    assert evening.record.to_act == 1 and not ben.is_warned
    evening.do(ann.warn_idlers)
    evening.wait(15.5)
    assert evening.record.had_stand_in(1) and evening.seat("Ben").latest.stand_in
    assert evening.do(ben.note_activity) and not evening.seat("Ben").latest.stand_in


def test_the_turn_timer_does_so_by_itself_and_also_between_hands(loop):
    evening, _, ben = at_bens_turn(loop, turn_time=60)
    evening.wait(44)
    assert not ben.is_warned
    evening.wait(2)
    assert ben.is_warned and not ben.has_stand_in
    evening.wait(15)
    assert ben.has_stand_in
    evening.play_until(lambda: evening.record.to_act is None)
    evening.do(ben.note_activity)
    evening.do(evening.seat("Ann").ready)
    evening.wait(61)
    assert len(evening.record.hands) == 2


def test_the_timer_stops_while_nobody_is_there(loop):
    evening, *_ = at_bens_turn(loop, turn_time=30)
    evening.go("Ann"), evening.go("Ben")
    evening.wait(3600)
    evening.come("Ann")
    evening.wait(10)
    assert evening.record.to_act == 1 and not evening.record.had_stand_in(1)


def test_a_rename_reaches_the_game_and_a_removed_member_holds_nobody_up(loop, run):
    evening, *_ = at_bens_turn(loop)
    run("club", "rename", "Smiths", "Ann", "Annie"), run("club", "remove", "Smiths", "Ben")
    evening.go("Ben")
    evening.wait(0.3)
    assert people(evening.finish()) == people(load(evening.room.game.path)) == ["Annie", "Ben"]


def test_whoever_takes_over_a_revoked_seat_gives_their_own_name(loop, run):
    evening = nameless_table(loop)
    introduce(evening, 1, "Ann"), introduce(evening, 2, "Ben")
    evening.go("Ben")
    code = json.loads(run("revoke", "--seat", "2", "--json")[1])["code"]
    evening.wait(0.3)
    di = evening.do(Visit, evening.room, evening.room.club.admits(code))
    assert di.needs_name and di.place is None
    evening.do(di.introduce, "Di")
    assert di.place == (1, 1) and people(load(evening.room.game.path)) == ["Ann", "Di"]


def test_a_person_added_to_a_file_by_hand_is_not_taken_for_a_member(loop):
    evening = Evening.at(loop, new_club())
    evening.start("Ann")
    path = evening.room.game.path
    evening.kill()
    path.write_text(path.read_text().replace('"Gull"\nlevel = "greedy"', '"Di"\nlevel = "human"'))
    room = Evening.at(loop).room
    assert room.game.holders(room.club)[1] == room.club.named("Di") != room.club.named("Ben")


@pytest.mark.parametrize(("successor", "counted"), [("Di", {"Ann"}), ("ben", {"Ann", "ben"})])
def test_a_successor_gets_no_result_for_hands_that_another_played(successor, counted, loop):
    evening = nameless_table(loop, hands=4)
    ann = introduce(evening, 1, "Ann")
    introduce(evening, 2, "Ben")
    evening.play_until(lambda: len(evening.record.hands) == 4)
    evening.go("Ben")
    evening.do(evening.room.shut_out, lambda club: club.revoke(2))
    evening.visits[successor] = evening.do(Visit, evening.room, 3)
    evening.do(evening.visits[successor].introduce, successor)
    evening.finish()
    assert {row.name for row in evening.do(ann.archive.results).standings["tonight"]} == counted


def test_a_game_taken_up_while_its_old_bot_still_thinks_goes_on(loop, monkeypatch):
    evening = nameless_table(loop, guests=1, hands=2)
    think = RoomRunner._think

    async def slowly(runner, seat):
        await asyncio.sleep(3)
        return await think(runner, seat)

    monkeypatch.setattr(RoomRunner, "_think", slowly)
    ann = introduce(evening, 1, "Ann")
    evening.play_until(lambda: evening.record.to_act != 0)
    moves = evening.moves
    evening.do(ann.put_aside)
    evening.do(ann.take_up, *evening.do(ann.archive.put_aside))
    evening.wait(3.1)
    assert ann.in_play and len(evening.moves) > len(moves)


def test_a_game_that_was_put_aside_and_then_deleted_is_forgotten(loop):
    evening = Evening.at(loop, new_club(hands=2))
    (ann,) = evening.start("Ann")
    path = evening.room.game.path
    evening.do(ann.put_aside)
    trash(path)
    assert (evening.do(ann.archive.put_aside), ann.games_put_aside) == ([], 0)


def test_a_flag_changes_only_its_own_part_of_the_next_game(run, monkeypatch):
    club = new_club()
    plan = club.plan.with_rules(rules("liverpool", "nana", deals=2)).with_size(6)
    ClubStore(club.with_plan(plan)).change()
    rooms = []
    monkeypatch.setattr(
        "kcorner.cli.headless.run_headless", lambda room, _: rooms.append(room) or 0
    )
    assert run("host", "--club", "Smiths", "--headless", "--level", "hard")[0] == 0
    assert run("host", "--club", "Smiths", "--headless", "--game", "kings")[0] == 0
    harder, other_game = (room.club.plan for room in rooms)
    assert harder == plan.with_level("hard") and other_game.rules == rules(hands=1)


def test_a_club_keeps_its_costs_and_wilds_through_a_flag_and_takes_any_preset(run, monkeypatch):
    club = new_club()
    ours = rules("liverpool", wilds="AH AD 2", costs=("2-10: pips", "AH: 25"))
    ClubStore(club.with_plan(club.plan.with_rules(ours))).change()
    rooms = []
    monkeypatch.setattr(
        "kcorner.cli.headless.run_headless", lambda room, _: rooms.append(room) or 0
    )
    assert run("host", "--club", "Smiths", "--headless", "--rule", "cutter=dealer")[0] == 0
    assert run("host", "--headless", "--rules", "shanghai")[0] == 0
    changed, shanghai = (room.club.plan.rules for room in rooms)
    assert changed.changed == {**ours.changed, "cutter": "dealer"}
    assert (shanghai.game.KEY, shanghai.preset) == ("liverpool", "shanghai")
