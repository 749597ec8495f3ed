"""Finding where a Liverpool table's assists are at odds with the hint or with the coach's marks.

The assists are read as a player sees them, and the hint and the marks are asked for afresh.
"""

import re
from collections import Counter
from functools import cache

from kcorner.bots import Thinking
from kcorner.bots import liverpool as brain
from kcorner.bots.liverpool.turns import after
from kcorner.coach import hint
from kcorner.controls.keys import Keymap
from kcorner.controls.liverpool import prompts
from kcorner.controls.liverpool.advice import advise
from kcorner.controls.liverpool.controls import LiverpoolControls
from kcorner.controls.liverpool.meld_choice import tabled_by
from kcorner.core.cards import PACK, RANK_WORDS, RANKS
from kcorner.core.record import Record, default_players
from kcorner.games import liverpool
from kcorner.games.liverpool.legality import may_take
from kcorner.games.liverpool.model import Move, wilds_in
from kcorner.live.published import PublishedState
from kcorner.live.session import Session
from kcorner.ui.draw.look import Abilities
from kcorner.ui.liverpool.hand import hand_display
from kcorner.ui.preferences import Preferences
from tests.rules.liverpool_positions import cards

WIDTH = 78


def controls_at(record, hints=True):
    """The controls of the person to act, once any advice has come."""
    update = PublishedState(record).update_for(record.to_act)
    controls = LiverpoolControls(Keymap({}), record.names)
    controls.has_adviser = lambda: True
    controls.hints_allowed = lambda: hints
    controls.see(update)
    if controls.advice.is_awaited(update):
        controls.take_advice(update, advise(update.view))
    return controls


def choices(preset, seed, level, players=4, **rules):
    """Yield a session's record at each choice of seat 1, which that level plays."""
    record = Record.new(liverpool, {"preset": preset, **rules}, default_players(players))
    session = Session(record, seed=seed)
    while not session.record.finished:
        session.advance()
        while (seat := session.record.to_act) is not None:
            if seat == 0 and session.look(0).table.phase in ("draw", "buy", "play", "shed"):
                yield session.record
            plan = session.planner(seat, level if seat == 0 else None)(None)
            session.submit(seat, *(plan[:1] if seat == 0 else plan))


@cache
def _look():
    return Preferences(Abilities("truecolor", False)).look


def line_over_hand(controls, width=WIDTH):
    display = hand_display(_look(), controls, print, "")
    return "".join(text for text, _ in display.progress_line(width))


def named_in(line):
    """The cards that a line asks for, read as a player would."""
    found = set(cards(" ".join(re.findall(r"(\S+) helps", line))))
    for word in re.findall(r"(\w+)s(?: need|:) \d more", line):
        found |= {card for card in PACK if RANK_WORDS[card.rank] == word}
    for listed in re.findall(r"(?:look for|run needs|run:) ([^·]*)", line):
        for part in listed.strip().split(", "):
            first, *rest = part.replace("/", " ").split()
            if part == "any pair" or first == "or":
                continue
            if first != "any" and first not in "♠♥♣♦":
                found |= set(cards(" ".join([first, *rest])))
                continue
            for stretch in (word.split("–") for word in rest):
                ranks = range(RANKS.index(stretch[0]), RANKS.index(stretch[-1]) + 1)
                found |= {c for c in PACK if c.rank in ranks and first in ("any", str(c)[-1])}
    return found


class Hearing:
    """One position's assists, held against its hint and against a mark for each move they offer."""

    def __init__(self, record, hints=True):
        self.controls = controls_at(record, hints)
        self.view = self.controls.view
        self.plan = hint(liverpool, self.view).moves
        self.line = line_over_hand(self.controls)
        self.status = prompts.prompt(self.controls, WIDTH)
        self.marks = 0
        """How many of the moves that were put to the coach got a mark."""
        is_offer = self.view.table.phase in ("draw", "buy")
        checks = self._offer() if is_offer else self._turn()
        self.at_odds = [fault for fault, found in checks if found]

    def _is_marked(self, *plan):
        marked = brain.judge(self.view, plan, Thinking(0)) is not None
        self.marks += marked
        return marked

    def _offer(self):
        controls, view = self.controls, self.view
        card = view.discard
        buying = view.table.phase == "buy"
        if not buying and not may_take(view.table):
            return
        picks_up = self.plan[0].kind in ("take", "buy")
        pickup_marked = self._is_marked(Move(view.seat, "buy" if buying else "take"))
        leaving_marked = self._is_marked(Move(view.seat, "pass" if buying else "draw"))
        praised = ", which" in self.status and "close call" not in self.status
        held_ranks = {held.rank for held in view.hand}
        asked_for = card in named_in(self.line) or (
            "any pair" in self.line and card.rank in held_ranks
        )
        yield "the status praises a card that the hint leaves", praised and not picks_up
        yield "the status is silent on a card that the hint picks up", picks_up and not praised
        yield "a close call is marked", "close call" in self.status and pickup_marked
        yield "the pile is lit, and the hint leaves it", prompts.urges_offer(controls) > picks_up
        yield "the line asks for a card that the hint leaves", asked_for and not picks_up
        may_name = " short" in self.line and not card.wild
        yield "the line omits a card that the hint picks up", may_name and picks_up > asked_for
        if buying:
            stops = controls.answer_for(controls.update) is None
            yield "a stop for a buy that is marked", stops and pickup_marked
            yield "no stop for the hint's buy", not stops and (picks_up or leaving_marked)

    def _turn(self):
        controls = self.controls
        holding = controls.holding
        dull = Counter(slot.card for slot in controls.cards if slot not in holding.useful)
        dull -= Counter(wilds_in(self.view.hand))
        first, last = self.plan[0], self.plan[-1]
        if last.kind == "discard":
            yield "the hint discards a lit card, not a dull one", dull and last.card not in dull
        if first.kind == "discard":
            marked = {
                card
                for card in set(self.view.hand)
                if self._is_marked(first._replace(cards=(card,)))
            }
            yield "a dull card's discard is marked", marked & set(dull)
            yield "the cursor starts on a marked discard", controls.selected.card in marked
            yield "the hint's discard is questioned", holding.discard_warning(first.card, str)
            yield "the line asks for the hint's discard", first.card in named_in(self.line)
            yield "the line lays off what the hint keeps", "lays off" in self.line
            return
        lit = Counter(self.view.hand) - dull
        yield "the hint tables a dull card", Counter(tabled_by(self.view, first)) - lit
        analysis = holding.analysis
        offered = {"down": controls.offered(), "meld": analysis.extra, "lay": analysis.lay_all}
        move = offered[first.kind]
        yield "the table offers no such move as the hint's", not move or move.kind != first.kind
        if move and move != first:
            tabled = after(self.view, move)
            rest = hint(liverpool, tabled).moves if tabled.hand else ()
            yield "the table's own way of tabling is marked", self._is_marked(move, *rest)
