"""Every state of the page, each as a function that takes a false clock and returns a `Reader`."""

from dataclasses import replace

from kcorner.core.record import default_players
from tests.clubs.evening import Evening, new_club, rules
from tests.ui import liverpool_driver as deals
from tests.ui.harness import dealt
from tests.ui.past_games import played, with_live_hand
from tests.web.reader import Reader, seated

EIGHT = ("Ann", "Grandma Josephine-Louise", "Cy", "Dee", "Uncle Ferdinand", "Flo", "Gus", "祖父")
SCENES = {}


def scene(make):
    SCENES[make.__name__] = make
    return make


def kings_deal(seats=4, hand="KS QH JC 9D 5C 3S AD", **more):
    players = default_players(seats, "greedy")
    return dealt(hand, "8H 7C 10S 2D", players=players, **more).record


def part_played(game, seats, moves, **more):
    """The first hand of a game, at the first move of seat 1's after that many."""
    record = played(game, seats, count=1, level="greedy", **more)
    own = [at for at, move in enumerate(record.hands[0].moves) if move.seat == 0]
    return record.rewound(0, next(at for at in own if at >= moves))


def at_the_summary(loop, record, *names):
    """People in every seat make the record's last move. Returns the first one's page."""
    *earlier, last = record.hands[-1].moves
    readers = seated(loop, record.rewound(len(record.hands) - 1, len(earlier)), *names)
    seat = readers[last.seat].visit.seats()[last.seat]
    readers[0].evening.do(seat.submit, seat.latest.serial, [last])
    return readers[0].wait(4)


def club_after_a_game(loop):
    evening = Evening.at(loop, new_club(EIGHT[:3]))
    evening.start(*EIGHT[:3])
    evening.finish()
    for visit in evening.visits.values():
        evening.do(visit.leave_results, False)
    return Reader(evening, "Ann")


# The lobby


@scene
def naming(loop):
    return Reader(Evening.at(loop, replace(new_club(()), name="").invite_guest()), member=1)


@scene
def lobby(loop):
    evening = Evening.at(loop, new_club(EIGHT[:4]), headless=False)
    grandma, _ = evening.come(*EIGHT[1:3])
    evening.do(grandma.set_ready, True)
    evening.do(grandma.say, "Shall we try <b>Liverpool</b> tonight? 🎉")
    return Reader(evening, "Ann").type("say", "Kings first!")


@scene
def lobby_of_eight(loop):
    club = new_club(EIGHT)
    evening = Evening.at(loop, club.with_plan(club.plan.with_rules(rules("liverpool"))))
    evening.come(*EIGHT[1:])
    return Reader(evening, "Ann").tap("I'm ready")


@scene
def next_game(loop):
    return lobby_of_eight(loop).tap("Change the game")


@scene
def house_rules(loop):
    return next_game(loop).tap("field-houserules")


@scene
def wild_cards(loop):
    ann = house_rules(loop).tap("field-wildcards")
    return ann.type("field-aces", "red only").type("field-twos", "wild")


@scene
def card_costs(loop):
    ann = wild_cards(loop).tap("Back", "field-cardcosts")
    return ann.type("field-aces", "20").type("field-ah", "25")


@scene
def house_rules_changed(loop):
    return card_costs(loop).type("field-kings", "15").type("field-queens", "12").tap("Back")


@scene
def lobby_of_a_watcher(loop):
    return Reader(Evening.at(loop, new_club()))


@scene
def standings(loop):
    return club_after_a_game(loop).tap("Standings")


@scene
def past_games(loop):
    return standings(loop).tap("Games")


@scene
def putting_aside(loop):
    return people(loop).tap("Put the game aside")


@scene
def taking_up(loop):
    return putting_aside(loop).tap("Put it aside", "Change the game", "field-putaside")


# Kings


@scene
def kings_turn(loop):
    return seated(loop, kings_deal())


@scene
def kings_card_chosen(loop):
    return kings_turn(loop).tap("King of spades")


@scene
def kings_refusal(loop):
    return kings_turn(loop).tap("5 of clubs", "North side")


@scene
def kings_hint(loop):
    return kings_turn(loop).tap("Hint")


@scene
def kings_of_six(loop):
    return seated(loop, part_played("kings", 6, 20), *EIGHT[:6])[0]


@scene
def kings_with_somebody_away(loop):
    ann, ben = seated(loop, kings_deal(), "Ann", "Ben")
    ann.close()
    return ben.wait()


@scene
def kings_warning(loop):
    ann, ben = seated(loop, kings_deal(), "Ann", "Ben")
    ben.tap("Chat").type("say", "Your go, Ann! Are you still making the tea?").tap("Back")
    ben.evening.do(ben.visit.warn_idlers)
    return ann.wait()


@scene
def kings_of_a_watcher(loop):
    return Reader(kings_of_six(loop).evening)


@scene
def kings_going_out(loop):
    ann = seated(loop, kings_deal(hand="KS QH JC 10D 9S 8D 7S"))
    return ann.tap("Hint", "Play them all, and go out")


@scene
def kings_summary(loop):
    return kings_going_out(loop).wait(2)


@scene
def kings_cards_seen(loop):
    return kings_of_six(loop).tap("Menu", "Cards seen so far")


@scene
def kings_replay(loop):
    ann = at_the_summary(loop, played("kings", count=1), *EIGHT[:4])
    return ann.tap("Replay the hand").type("move", "9")


# Liverpool


@scene
def liverpool_cut(loop):
    return seated(loop, deals.played_until(lambda view: view.table.phase == "cut"))


@scene
def liverpool_draw(loop):
    return seated(loop, deals.staged())


@scene
def liverpool_early_buy(loop):
    return seated(loop, deals.staged(), "Ann", "Ben")[1]


@scene
def liverpool_buy(loop):
    return seated(loop, deals.staged(deals.TO_THE_BUY), chosen_answer_time=10)


@scene
def liverpool_going_down(loop):
    return seated(loop, deals.staged(deals.TO_GOING_DOWN))


@scene
def liverpool_picking(loop):
    return liverpool_going_down(loop).tap("Pick", "7 of spades", "7 of hearts")


@scene
def liverpool_swap(loop):
    return seated(loop, deals.staged(deals.TO_LAYING_OFF)).tap("Jack of diamonds")


@scene
def liverpool_wild_twos(loop):
    return seated(loop, deals.twos_wild()).tap("Jack of diamonds")


@scene
def liverpool_call(loop):
    return seated(loop, deals.to_call())


@scene
def liverpool_of_eight(loop):
    return seated(loop, deals.full_table(), *EIGHT)[0].tap("9 of spades")


@scene
def liverpool_29_cards(loop):
    return seated(loop, deals.big_hand(29))


@scene
def liverpool_arranging(loop):
    ann = liverpool_29_cards(loop)
    return ann.tap("Arrange", ann.hand[12], "Gap")


@scene
def liverpool_hint(loop):
    return liverpool_29_cards(loop).tap("Hint")


@scene
def liverpool_of_a_watcher(loop):
    return Reader(liverpool_of_eight(loop).evening)


@scene
def liverpool_summary(loop):
    return at_the_summary(loop, played("liverpool", 8, count=2), *EIGHT)


@scene
def liverpool_replay(loop):
    return liverpool_summary(loop).tap("Replay the deal").type("move", "200")


@scene
def liverpool_cards_seen(loop):
    return seated(loop, part_played("liverpool", 4, 60)).tap("Menu", "Cards seen so far")


# What the menu opens, and the end


@scene
def menu(loop):
    return liverpool_draw(loop).tap("Menu")


@scene
def how_to_play(loop):
    return menu(loop).tap("How to play")


@scene
def settings(loop):
    return menu(loop).tap("Settings")


@scene
def people(loop):
    return kings_with_somebody_away(loop).tap("Menu", "Who is here")


@scene
def chat(loop):
    ann, ben = seated(loop, kings_deal(), "Ann", "Ben")
    ann.tap("Chat").type("say", "Who has all the kings?")
    return ben.tap("chat").type("say", "Not me. " + "Honestly, " * 12)


@scene
def log(loop):
    return seated(loop, part_played("liverpool", 4, 60)).tap("Menu", "What has happened")


@scene
def score_sheet(loop):
    record = with_live_hand(played("liverpool", 8, count=2, level="greedy"))
    return seated(loop, record, *EIGHT)[0].tap("Menu", "Score sheet")


@scene
def final_standings(loop):
    ann = seated(loop, kings_deal(hand="KS QH JC 10D 9S 8D 7S", hands=1))
    return ann.tap("Hint", "Play them all, and go out").wait(2).tap("Final standings")
