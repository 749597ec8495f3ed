"""The Kings table: selecting a card or a pile, and sending it somewhere."""

from typing import TYPE_CHECKING, Any

from kcorner.cards import Card, by_rank, by_suit, labels
from kcorner.games.kings.legality import closing_move, must_move, needs, refusal
from kcorner.games.kings.model import CORNERS, PLACES, SIDES, Move
from kcorner.games.kings.views import View
from kcorner.session import Session
from kcorner.text import count
from kcorner.ui.draw.canvas import Canvas, Rect
from kcorner.ui.draw.chrome import pane
from kcorner.ui.draw.look import Tint
from kcorner.ui.kings.choices import (
    Piece,
    by_piece,
    describe,
    fills_side,
    move_of,
    piece_of,
    real_choices,
)
from kcorner.ui.kings.layout import GRID, STOCK, Pointers
from kcorner.ui.kings.panes import paint_position
from kcorner.ui.page import FooterKey, as_sentence
from kcorner.ui.shell import Shell
from kcorner.ui.table.hand import Held, hand_height, paint_hand
from kcorner.ui.table.lesson import Lesson
from kcorner.ui.table.selecting import SelectingTable

if TYPE_CHECKING:
    from kcorner.coach import Hint

_PLACE_ACTIONS = (
    *("north", "east", "south", "west"),
    *("north_west", "north_east", "south_east", "south_west"),
)


class KingsTable(SelectingTable):
    CONTEXTS = ("kings", "table")
    PANES = ("Hand", "Layout", "Pool", "Log")
    FINAL_ACTIONS = ("confirm", "end_turn", *_PLACE_ACTIONS)
    TURN_ACTIONS = ("pile",)
    view: View

    def __init__(self, shell: Shell, session: Session, lesson: Lesson | None = None) -> None:
        super().__init__(shell, session, lesson)
        self.selected: Piece | None = None
        self.aim: Move | None = None
        """The move that Enter makes, once a question or a hint has settled its place."""
        self.moves: dict[Piece, list[Move]] = {}

    @property
    def cards(self) -> list[Card]:
        return sorted(
            self.view.hand, key=by_rank if self.shell.settings.sort == "rank" else by_suit
        )

    def seen(self) -> None:
        super().seen()
        self.moves = by_piece(self.view)
        self.aim, self.chosen = None, False
        if self.my_turn:
            pieces: list[Piece] = [*self.cards, *SIDES]
            self.selected = min(pieces, key=self.promise)
            self.pane = "Hand"
            if self.lesson and (scripted := self.lesson.scripted_move(self.record)):
                self._point_at(scripted)
        elif self.selected not in self.view.hand:
            self.selected = None

    def promise(self, piece: Piece) -> int:
        """0 for a piece that builds, 1 for one that can only fill a side, 2 for the rest."""
        return int(fills_side(self.view, self.moves[piece][0])) if piece in self.moves else 2

    def beats_before(self, move: Any) -> float:
        if move.kind != "end":
            return 1
        last = next(event for event in self.view.events[::-1] if event.kind not in ("draw", "end"))
        bot_passed = last.kind == "pass" and not self.record.players[last.seat].human
        return 0 if self.view.table.moved or bot_passed else 1

    def _choices(self) -> list[Move]:
        if self.selected is None or self.selected not in self.moves:
            return []
        return real_choices(self.view, self.moves[self.selected])

    def _asking(self) -> bool:
        """Whether the arrow keys are choosing a place."""
        choices = self._choices()
        return self.aim in choices and len(choices) > 1 and not self.hint

    def offered(self) -> Move | None:
        choices = self._choices()
        return self.aim or (choices[0] if len(choices) == 1 else None)

    def _obstacle(self) -> str:
        """Why the selection goes nowhere."""
        table, piece = self.view.table, self.selected
        if table.must_play_drawn:
            return f"the {self.view.hand[-1]} just drawn must be played"
        if isinstance(piece, Card):
            return needs(piece)
        if piece is None:
            return f"nothing is selected; {self.key('kings.end_turn')} ends the turn"
        if piece == STOCK:
            return f"the stock has {count(self.view.stock_size, 'card')}"
        if not (pile := table.piles[piece]):
            return f"{PLACES[piece]} takes {'a king' if piece in CORNERS else 'any card'}"
        stuck = "a corner never moves" if piece in CORNERS else f"to move, {needs(pile[0])}"
        return f"{labels(pile) if len(pile) < 6 else f'{pile[0]} to {pile[-1]}'}: {stuck}"

    def _closing_words(self) -> str:
        table, stock = self.view.table, self.view.stock_size
        digs = closing_move(table, stock).kind == "draw"
        draws = stock and table.rules.draw != "start"
        if table.moved:
            return "draw" if draws else "end turn"
        if table.rules.pass_cost:
            return f"{'draw to fit' if digs else 'pass'}, pay {table.rules.pass_cost}"
        return "draw to fit" if digs else "pass, draw" if draws else "pass"

    def prompt(self) -> str:
        enter = self.key("any.confirm")
        if self.pane in ("Pool", "Log"):
            what = "opens the score sheet" if self.pane == "Pool" else "goes back to the hand"
            return f"{enter} {what}."
        if move := self.offered():
            more = f" {self.key('any.left any.right')} other place." * self._asking()
            return f"{enter} {describe(self.view, move)}.{more}"
        if choices := self._choices():
            places = " or ".join(PLACES[move.target] for move in choices)
            return f"{enter} asks where this goes: {places}."
        obstacle = as_sentence(self._obstacle())
        if self.moves or self.selected is None:
            return obstacle
        return f"{obstacle} Nothing {'else ' * self.view.table.moved}fits."

    def turn_keys(self) -> list[FooterKey]:
        table = self.view.table
        stuck = table.must_play_drawn or must_move(table, self.view.hand)
        arrows = {"Hand": "place" if self._asking() else "card", "Layout": "pile"}
        across = ("any.left any.right", arrows.get(self.pane, ""))
        return [
            across if self.pane in arrows else ("table.next_pane", "pane"),
            *[("any.up any.down", "scroll")] * (self.pane == "Log"),
            *[("any.confirm", "play")] * bool(self._choices() and self.pane in arrows),
            *[("kings.end_turn", self._closing_words())] * (not stuck),
            *[("kings.pile", "pile")] * any(side in self.moves for side in SIDES),
        ]

    def legend(self) -> list[str]:
        changed = "Blue cards" if self.look.solid else "Cards with a double border"
        return [
            "• A card that can play shows where: →NW. ▲ marks the places that take the selection.",
            f"• {self.key('kings.pile')}→N under a pile means that it can move there.",
            f"• {changed} have landed since your last turn. D marks the dealer.",
        ]

    def key_help(self) -> list[tuple[str, str]]:
        places = " ".join(self.key(f"kings.{name}") for name in _PLACE_ACTIONS)
        skip = [(self.key("table.skip"), "When knocked out, go forward to the result")]
        return [
            *super().key_help(),
            (places, "Play to the place that shows that key"),
            *skip * (self.view.table.rules.scoring == "knockout"),
        ]

    def paint_panes(self, canvas: Canvas, area: Rect) -> None:
        look, view = self.look, self.view
        above, below = area.split_top(area.h - hand_height(area))
        paint_position(
            canvas, look, above, self.record, view, self.log, self._pointers(), self.pane
        )
        note = count(len(view.hand), "card") if view.hand else ""
        if self.my_turn and must_move(view.table, view.hand):
            note = "all have passed: you must move"
        focused = self.pane == "Hand" and self.my_turn
        inside = pane(canvas, look, below, "Hand", note, focused=focused, felt=True)
        cards, new = self.cards, self._new_cards()
        held = [self._held(card, card in new) for card in cards]
        paint_hand(canvas, look, inside, held, lambda at: self._click_card(cards[at]))
        if self.viewer is None and self.record.humans:
            canvas.centre(inside, inside.y + 1, "Hands are hidden between turns.", look.felt_faint)

    def _pointers(self) -> Pointers:
        piece, move = self.selected, self.offered() if self.pane in self.PANES[:2] else None
        return Pointers(
            tuple(self.key(f"kings.{name}") for name in _PLACE_ACTIONS),
            () if piece is None else tuple(move.target for move in self.moves.get(piece, ())),
            move.target if move else None,
            piece if isinstance(piece, int) else None,
            {
                side: f"{self.key('kings.pile')}→{PLACES[self.moves[side][0].target]}"
                for side in SIDES
                if side in self.moves
            },
            self._click_place,
        )

    def _new_cards(self) -> set[Card | None]:
        """Those of the viewer's latest draw, or run of draws."""
        new: set[Card | None] = set()
        for event in reversed(self.view.events):
            if event.kind == "draw" and event.seat == self.viewer:
                new.add(event.card)
            elif new and event.seat != self.viewer:
                break
        return new

    def _held(self, card: Card, new: bool) -> Held:
        moves, here = self.moves.get(card), card == self.selected
        tint: Tint = "selected" if here else "dull" if self.my_turn and not moves else "plain"
        foot = f"→{PLACES[moves[0].target]}" if moves else ""
        return Held(card, tint, foot, "new" * new, here)

    def select(self, piece: Piece) -> None:
        self.selected, self.aim, self.chosen = piece, None, True
        if isinstance(piece, Card) or self.pane != "Layout":
            self.pane = "Hand"

    def confirm(self) -> None:
        if self.pane == "Pool":
            self.open_sheet()
        elif self.pane == "Log":
            self.pane = "Hand"
        elif move := self.offered():
            self.make(move)
        elif choices := self._choices():
            self.aim = choices[0]
        else:
            self.refuse(self.prompt())

    def send_to(self, place: int) -> None:
        if self.selected is None or self.selected == STOCK:
            self.refuse("select a card first")
        else:
            self._attempt(move_of(self.view.table.turn, self.selected, place))

    def _attempt(self, move: Move) -> None:
        # The rules' own reason comes before a lesson's.
        if reason := refusal(self.view.table, self.view.hand, self.view.stock_size, move):
            self.refuse(reason)
        else:
            self.make(move)

    def follow_hint(self, hint: "Hint") -> None:
        self._point_at(hint.moves[0])

    def _point_at(self, move: Any) -> None:
        closes = move.kind in ("end", "draw")
        self.selected, self.aim = (None, None) if closes else (piece_of(move), move)

    def step_back(self) -> bool:
        asking, self.aim = self._asking(), None
        if not asking and self.pane == "Hand" and isinstance(self.selected, int):
            self.selected = min(self.cards, key=self.promise, default=None)
            return True
        return asking

    def perform(self, name: str) -> None:
        if self.hint and name in ("left", "right", "up", "down"):
            self.aim = None
        if name in _PLACE_ACTIONS and self.my_turn:
            self.send_to(_PLACE_ACTIONS.index(name))
        else:
            super().perform(name)

    def do_end_turn(self) -> None:
        self._attempt(closing_move(self.view.table, self.view.stock_size))

    def do_pile(self) -> None:
        moves = [m for side in SIDES for m in real_choices(self.view, self.moves.get(side, ()))]
        if not moves:
            self.refuse("no pile can move: its base card must fit on another pile")
            return
        at = moves.index(self.aim) + 1 if self.chosen and self.aim in moves else 0
        move = moves[at % len(moves)]
        self.select(move.source)
        self.aim = move

    def do_view(self) -> None:
        from kcorner.ui.kings.piles import PilesPage

        self.shell.open(PilesPage(self.shell, self.view))

    def do_next_pane(self, step: int = 1) -> None:
        super().do_next_pane(step)
        if self.pane == "Layout" and not isinstance(self.selected, int):
            self.selected = min(SIDES, key=self.promise)
        elif self.pane == "Hand" and self.cards and not isinstance(self.selected, Card):
            self.selected = min(self.cards, key=self.promise)

    def arrow(self, across: int, down: int) -> None:
        if self.aim and self._asking():
            choices = self._choices()
            self.aim = choices[(choices.index(self.aim) + across + down) % len(choices)]
        elif self.pane == "Layout" and isinstance(self.selected, int):
            row, column = divmod(GRID.index(self.selected), 3)
            self.select(GRID[(row + down) % 3 * 3 + (column + across) % 3])
        else:
            super().arrow(across, down)

    def _click_card(self, card: Card) -> None:
        if card == self.selected and self.chosen and self.my_turn:
            self.confirm()
        else:
            self.drop_hint()
            self.select(card)

    def _click_place(self, place: int) -> None:
        if not self.my_turn:
            return
        self.drop_hint()
        if place == STOCK:
            self.do_end_turn()
        elif place == self.selected and self.chosen:
            self.confirm()
        elif place in self.moves and not (self.chosen and place in self._pointers().targets):
            self.select(place)
        else:
            self.send_to(place)
