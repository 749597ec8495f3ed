"""Not waiting, alone against bots: passes that need no key, a stand-in, and giving up."""

from datetime import date
from pathlib import Path

import pytest

from kcorner.controls.kings.passing import what_changed
from kcorner.core.record import HUMAN, Record, default_players
from kcorner.core.record import Player as Seated
from kcorner.games.catalog import find_game
from kcorner.live.base_runner import BEATS
from kcorner.live.session import Session
from kcorner.practice.requests import DailyRequest, PuzzleRequest
from kcorner.storage.saves import GameFile, latest_unfinished, load
from kcorner.storage.settings import save_settings
from kcorner.ui.widgets.messages import ShowSheet
from tests.ui.harness import Player, dealt, moves_of, resumed, started

CASE = Path(__file__).with_name("cases") / "forty-three-passes.toml"
GIVEN_UP = Path(__file__).parents[1] / "fixtures" / "format3" / "kings-given-up.toml"
BEAT = BEATS["normal"]
STUCK = ("2S 2C 3S 3C 4S 4C 5S", "AS AC AH AD")
GAMES = ["kings", "liverpool"]


class Scripted(Session):
    """The case, from after that many of its moves. Its bot plays as it did then."""

    def __init__(self, moves):
        whole = load(CASE)
        record = whole.rewound(0, moves)
        super().__init__(record, GameFile.create(record))
        self.script = whole.hands[0].moves

    @property
    def made(self):
        return len(self.record.hands[0].moves)

    def planner(self, seat, level=None):
        return lambda cancelled: [self.script[self.made]]


def sit_in_case(moves):
    session = Scripted(moves)
    return Player(session), session


def new_game(game, **rules):
    return started(Record.new(find_game(game), rules, default_players(3, "easy")))


def at_own_turn(opening):
    player = Player(opening)
    return player.wait_until(lambda: player.my_turn)


def choose(player, label):
    return player.press("escape").click(label)


def play_out(player):
    return choose(player, "Let a bot finish").click("Let the bot play")


def give_up(player):
    return choose(player, "Give up the").press("down enter").wait(0.1)


# A turn with no choice


def test_turns_with_no_choice_take_no_key_and_are_the_persons_own():
    player, session = sit_in_case(95)
    assert player.status.startswith("Nothing fits, so you pass and pay 1 chip.")
    assert player.wait(BEAT / 2).session.made == 95
    player.wait_until(lambda: player.my_turn)
    assert session.record.hands[0].moves == session.script[:100]
    assert "Nothing fitted, so you passed 2 times, for 2 chips." in player.words
    assert not load(session.file.path).hands[0].stand_in_moves
    assert "Nothing fitted" not in player.press("right").words


def test_a_forced_draw_is_made_too_and_the_card_is_left_to_the_player():
    session = dealt(*STUCK, stock="9H KH", draw="until-playable")
    player = at_own_turn(session)
    assert moves_of(session) == ["p1 draw"] and "K♥" in player.status


@pytest.mark.parametrize("table", ["assists off", "two people", "after a move"])
def test_the_turn_waits_for_its_key(table):
    if table == "assists off":
        save_settings(assists="none")
    people = [Seated("Ann", HUMAN), Seated("Bob", HUMAN)] if table == "two people" else None
    hand = "KS 2C 3S 3C 4S 4C 5S" if table == "after a move" else STUCK[0]
    session = dealt(hand, STUCK[1], players=people)
    player = Player(session)
    if table != "assists off":
        player.press("enter")
    assert player.wait(5).my_turn and "p1 end" not in moves_of(session)


def test_a_late_space_does_not_pass_the_next_turn_too():
    save_settings(pace="fast")
    player, session = sit_in_case(89)
    player.wait_until(lambda: session.made == 97)
    player.app.current_game.running.pace = "instant"
    player.wait_until(lambda: player.my_turn).press("space", gap=0.5)
    assert session.made == 100
    assert player.press("space").session.made > 100


def test_a_turn_does_not_pass_behind_the_menu():
    player, _ = sit_in_case(95)
    assert player.press("escape", gap=0.1).wait(5).session.made == 95
    assert player.press("escape").wait(BEAT + 0.1).session.made == 96


# A run of passes


@pytest.mark.parametrize(
    ("first", "last", "why"),
    [(3, 19, "you drew K♣"), (27, 42, "the piles have changed"), (77, 79, "you must move")],
)
def test_a_run_of_chosen_passes_takes_one_key(first, last, why):
    player, session = sit_in_case(first)
    assert player.press("f").status == "Passing until something changes, at 1 chip a turn."
    player.wait_until(lambda: player.my_turn).wait(5)
    assert session.record.hands[0].moves == session.script[:last]
    assert f"Stopped passing: {why}." in player.words
    assert not session.record.hands[0].stand_in_moves


@pytest.mark.parametrize(
    ("hand", "why"),
    [
        ("QH 2S 2C 3S 3C 4S 4C", ""),
        ("QH JS 10H 9S 8H 4S 4C", "you drew Q♦"),
        ("2S 2C 3S 3C 4S 4C 5S", "you drew Q♦"),
    ],
    ids=["holding back", "nearly out", "nothing fitted before"],
)
def test_a_run_stops_only_for_a_drawn_card_that_matters(hand, why):
    session = dealt(hand, "KS AC AH AD", stock="QD")
    before = session.look(0)
    record = session.record.play(*map(session.record.game.read_move, ["p1 end", "p2 end"]))
    assert what_changed(before, record.view(0)) == why


@pytest.mark.parametrize("key", ["space", "enter", "escape", "f", "n"])
@pytest.mark.parametrize("when", [1.1, 1.7], ids=["own turn", "bot's turn"])
@pytest.mark.slow
def test_any_key_stops_a_run_and_does_nothing_else(key, when):
    player, session = sit_in_case(3)
    player.press("f").wait(when)
    passes = moves_of(session).count("p1 end")
    player.press(key, gap=0).wait(5)
    assert player.my_turn and moves_of(session).count("p1 end") == passes
    assert session.record.hands[0].moves == session.script[: session.made]


def test_holding_the_key_down_neither_stops_a_run_nor_starts_another():
    player, session = sit_in_case(77)
    player.press("f").press("f", gap=0.5).press("f " * 30, gap=0.05)
    assert session.made == 79 and "you must move" in player.words


def test_the_footer_names_the_key_after_a_pass():
    player, _ = sit_in_case(3)
    assert "auto-pass" not in player.footer
    player.press("space").wait_until(lambda: player.my_turn)
    assert "f auto-pass" in player.footer


def test_with_other_people_there_is_no_run_and_nothing_in_the_menu():
    session = dealt(*STUCK, players=[Seated("Ann", HUMAN), Seated("Bob", HUMAN)])
    player = Player(session).press("enter f")
    assert moves_of(session) == [] and "each pass takes its own key" in player.words
    assert "Score sheet" in player.press("escape").words
    assert "bot" not in player.words and "Give up" not in player.words


def test_a_puzzle_never_passes_by_itself():
    player = Player(PuzzleRequest("kings"))
    player.wait_until(lambda: player.my_turn)
    serial = player.page.update.serial
    assert player.press("f").wait(5).page.update.serial == serial


# A bot plays out the hand


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_bot_plays_out_one_hand_and_the_file_says_which_moves(game):
    session = new_game(game)
    player = play_out(at_own_turn(session))
    made = len(moves_of(session))
    assert player.status == "A bot plays for you. Enter skips to the end. Esc stops it."
    player.glancing().press("enter", gap=0.3).wait_until(lambda: session.record.finished_hands, 1)
    hand = load(session.file.path).hands[0]
    own = {index for index, move in enumerate(hand.moves) if move.seat == 0 and index >= made}
    assert own and hand.stand_in_moves == own
    player.press("enter").wait_until(lambda: player.my_turn)
    assert not player.wait(5).record.hands[1].stand_in_moves


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("how", ["escape", "a kill"])
@pytest.mark.slow
def test_the_hand_comes_back(game, how):
    session = new_game(game)
    player = play_out(at_own_turn(session))
    player.wait_until(lambda: session.record.hands[0].stand_in_moves)
    marked = session.record.hands[0].stand_in_moves
    if how == "escape":
        assert "playing your own" in player.press("escape", gap=0).words
    else:
        player.close()
        player = Player(resumed(session.file.path))
    player.wait_until(lambda: player.my_turn).wait(5)
    assert player.my_turn and player.record.hands[0].stand_in_moves == marked


# Giving up


def test_giving_up_is_asked_first_and_the_safe_answer_comes_first():
    session = new_game("kings")
    player = choose(at_own_turn(session), "Give up the session")
    assert "You lose it, whatever the score" in player.words
    assert player.press("enter").my_turn and not session.record.finished


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", [(60, 20), (160, 50)])
@pytest.mark.slow
def test_a_session_given_up_in_its_first_hand_goes_to_the_standings(game, size):
    session = new_game(game)
    player = give_up(at_own_turn(session).resize(*size))
    assert "Final standings" in player.words
    assert load(session.file.path).given_up_by == 0 and latest_unfinished() is None
    player.close()
    assert "Final standings" in Player(resumed(session.file.path), size).wait(0.1).words


@pytest.mark.slow
def test_a_session_can_be_given_up_between_hands():
    record = load(GIVEN_UP)
    session = started(record.rewound(0, len(record.hands[0].moves) - 1))
    player = Player(session).press("enter")
    player.wait_until(lambda: "Summary" in player.words)
    assert "A bot played for you." in player.words
    player.press("escape escape")
    assert "Let a bot" not in player.words
    player.click("Give up the").press("down enter")
    assert "Final standings" in player.words and len(load(session.file.path).hands) == 1


@pytest.mark.slow
def test_a_daily_deal_can_be_played_out_and_given_up():
    player = play_out(at_own_turn(DailyRequest("kings", date(2027, 1, 4)))).press("enter")
    player.wait_until(lambda: "Summary" in player.words)
    player.press("enter").wait_until(lambda: player.my_turn)
    record = load(give_up(player).session.file.path)
    assert record.hands[0].had_stand_in(0) and record.given_up_by == 0
    assert "Daily deal" in player.words and "Result" in player.words


# Afterwards, and beforehand


def test_the_replay_says_who_really_played():
    player = Player((load(GIVEN_UP), 0)).burst("right " * 10)
    assert player.status.startswith("Next (a bot, for you): play 9♠")
    assert "hand over" not in player.words
    assert "You hand over to a bot." in player.press("right").words
    assert player.press("end").status.startswith("You go out. You then gave up.")


def test_the_score_sheet_marks_the_bots_hand_and_the_one_given_up():
    player = Player()
    player.do(player.app.post_message, ShowSheet(load(GIVEN_UP)))
    for words in ("You gave up", "+19•*", "* a bot played", "2 given up"):
        assert words in player.words


@pytest.mark.slow
def test_setting_up_two_players_points_to_must_play_until_it_is_on():
    tip = "With two, turn on Must play in House rules"
    player = Player().press("n down down left")
    assert tip not in player.words
    assert tip in player.press("left").words
    player.page.draft.set("must_play", True)
    assert tip not in player.press("up").words
