"""The log's entries, the marks' explanations, the price of a pass, and the coach's sentences."""

from kcorner.core.game import Line
from kcorner.core.record import default_players
from kcorner.games import kings, liverpool
from kcorner.presentation.log import newest_first
from kcorner.presentation.wording import as_steps
from kcorner.storage.settings import save_settings
from kcorner.storage.settings.themes import shipped_theme
from kcorner.ui.draw.look import Abilities, Look
from kcorner.ui.draw.rows import in_sentences
from kcorner.ui.table.legend import TURNS_EXPLAINED
from tests.ui.harness import Player, dealt
from tests.ui.liverpool_driver import TO_LAYING_OFF, seated, staged

HAND, CROSS = "KS QH 9D 7S 5C 3S AD", "8H 7C 10S 2D"


def entries(record):
    lines = record.game.narrate(record.view(0), record.names)
    return [entry.text for entry in newest_first(lines)][::-1]


def test_a_turn_is_one_entry_and_a_run_of_passes_another():
    record = dealt(HAND, CROSS, "4D", default_players(4)).record
    moves = (
        "p1 play KS NW, p1 play QH NW, p1 play 9D S, p1 move E N, p1 end, p2 end, p3 end, p4 end"
    )
    assert entries(record.play(*map(kings.read_move, moves.split(",")))) == [
        "Hare deals.",
        "You corner K♠, play Q♥ on K♠ and 9♦ on 10♠, move 7♣ onto 8♥, and draw 4♦.",
        "Otter, Finch and Hare pass.",
    ]


def test_laps_of_passes_are_counted_and_a_remark_is_never_folded():
    passes = [Line.action(seat, name, f"{name} passes.", "pass") for seat, name in enumerate("AB")]
    lines = [*passes, *passes, Line(None, "B: “hm”"), passes[0]]
    assert [entry.text for entry in newest_first(lines)] == [
        "A passes.",
        "B: “hm”",
        "4 passes in a row.",
    ]


def test_a_liverpool_turn_is_one_entry_with_its_melds():
    record = staged(TO_LAYING_OFF).play(liverpool.read_move("p1 lay 8C m4"))
    told = entries(record)
    assert "Gull draws a card, goes down with 9♠ 9♠ 9♣ / 10♦ Jk=J♦ Q♦ K♦ and discards 7♣." in told
    assert told[-1] == "You draw 7♠ and lay off 8♣."


def test_marks_are_explained_while_they_are_new():
    save_settings(pace="instant")
    player = Player(dealt(HAND, CROSS, players=default_players(2, "hoarder")), (100, 24))
    assert all(words in player.screen for words in ("→NW plays there", "can't play", "▲ fits"))
    player.press("space " * TURNS_EXPLAINED)
    assert player.my_turn and "can't play" not in player.screen


def test_only_marks_that_are_shown_are_explained():
    assisted = seated(staged(TO_LAYING_OFF), size=(120, 40)).screen
    save_settings(assists="none")
    player = seated(staged(TO_LAYING_OFF), size=(120, 40))
    for words in ("fits that meld", "frees a joker"):
        assert words in assisted and words not in player.screen
    assert "★ joker" in player.screen and "fits meld 3" not in player.press("? end").screen


def test_every_line_that_names_space_gives_the_price_of_a_pass():
    save_settings(assists="none")  # Otherwise the turn would pass by itself.
    player = Player(dealt("2S 2C 4S 4C 6S 6C 8S", "AS AC AH AD"), (100, 60))
    screens = [player.press("h").screen, player.press("?").screen]
    lines = [line for screen in screens for line in screen.split("\n") if "Space" in line]
    assert len(lines) == 3 and all("pay 1" in line or "1 chip" in line for line in lines)
    assert "which costs 1 chip" in screens[0]


def test_the_coach_breaks_lines_between_sentences_and_then_between_moves():
    moves = ["play 2♦ to W", "move S to W", "play 7♥ to S", "play 6♣ to S", "end the turn"]
    look = Look(shipped_theme("felt"), Abilities())

    def lines(width):
        rows = in_sentences(look, [as_steps(moves)], width, look.text)
        return ["".join(text for text, _ in row) for row in rows]

    last = "Then play 6♣ to S and end the turn."
    assert lines(60) == ["Play 2♦ to W, move S to W and play 7♥ to S.", last]
    assert lines(36) == ["Play 2♦ to W,", "move S to W and play 7♥ to S.", last]
