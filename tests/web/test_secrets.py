"""No byte of a page depends on a card that it can't see, and nobody's words become markup."""

from random import Random

import pytest

from kcorner.web.markup import with_cards
from tests.clubs.evening import Evening, new_club, rules
from tests.random_games import dealt_otherwise
from tests.ui import liverpool_driver as deals
from tests.web import scenes
from tests.web.reader import Reader, parse, seated

SHEETS = ("Score sheet", "What has happened", "Cards seen so far", "How to play", "Who is here")


def all_that_is_sent(loop, record):
    """Ann asks for a hint and selects a card. She and a watcher then open every sheet."""
    ann, *_ = seated(loop, record, "Ann", "Ben", "Cy")
    watcher = Reader(ann.evening)
    ann.tap("Hint", ann.hand[0])
    for reader in (ann, watcher):
        reader.tap("Menu")
        for sheet in SHEETS:
            reader.tap(sheet, "Back")
    return ann.frames, watcher.frames


@pytest.mark.parametrize(("game", "moves"), [("kings", 8), ("liverpool", 9), ("liverpool", 40)])
def test_changing_the_unseen_cards_changes_no_byte(game, moves, loop):
    record = scenes.part_played(game, 3, moves)
    frames = all_that_is_sent(loop, record)
    assert all_that_is_sent(loop, dealt_otherwise(record, Random(1))) == frames
    assert len(frames[0]) > 2 * len(SHEETS) and 'class="held' in frames[0][0]


def test_no_byte_tells_whether_or_how_another_has_answered_a_buy(loop):
    def sent(answer):
        ann, ben, cy = seated(loop, deals.staged(), "Ann", "Ben", "Cy")
        watcher = Reader(ann.evening)
        ann.tap("Draw")
        cy.tap(answer) if answer else cy.wait()
        return ann.frames, ben.frames, watcher.frames

    assert sent("Buy Q♠") == sent("Pass") == sent(None)


def test_names_and_chat_stay_text_on_every_screen(loop):
    name, line = "<i x=\"'>&lt;{{7*7}}K♠", '"><script>alert(1)</script> Q♥ &amp;'
    club = new_club([name, "Ben"], name="<u>Smiths")
    evening = Evening.at(loop, club.with_plan(club.plan.with_rules(rules(name="<s>", hands=1))))
    ben = Reader(evening, "Ben")
    [other] = evening.come(name)
    evening.do(other.say, line)
    assert f"{name}: “{line}”" in ben.wait().text
    evening.do(other.set_ready, True)
    ben.tap("I'm ready").wait(5).tap("Menu")
    for sheet in SHEETS:
        ben.tap(sheet, "Back")
    evening.come("Ben")
    evening.finish()
    ben.tap("Back").wait(3).tap("Replay the hand", "Back", "Final standings", "To the lobby")
    assert name in ben.tap("Standings").text and name in ben.tap("Games").text
    for frame in ben.frames:
        for element in parse(frame).walk():
            assert element.tag not in ("script", "u", "s") and "x" not in element.attributes
        assert "{49}" not in frame and "49K" not in frame


def test_a_card_in_a_sentence_is_shown_as_text_and_said_in_words():
    sentence = parse(f"<p>{with_cards('Lay 10♥ & Jk on 6–9♣ <b>')}</p>")
    assert sentence.text == "Lay 10♥ & Joker on 6–9♣ <b>"
    said = [each.children for each in sentence.walk() if each.has_class("unseen")]
    assert said == [["10 of hearts"], ["Joker"], ["6 to 9 of clubs"]]
