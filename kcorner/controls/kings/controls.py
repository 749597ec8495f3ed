"""The keys of a Kings turn: selecting a card or a pile, and sending it somewhere."""

from kcorner.controls.base import Controls
from kcorner.controls.kings.choices import (
    GRID,
    STOCK,
    Piece,
    by_piece,
    describe,
    fills_side,
    move_of,
    piece_of,
    real_choices,
)
from kcorner.core.cards import Card, by_rank, by_suit, labels
from kcorner.core.errors import Illegal
from kcorner.core.text import as_sentence, count
from kcorner.games.kings.legality import closing_move, needs, refusal
from kcorner.games.kings.model import CORNERS, PLACES, SIDES, Move
from kcorner.games.kings.views import View
from kcorner.live import Update


class KingsControls(Controls[View, Move, Piece]):
    aim: Move | None = None
    """The move that Enter makes, once a question or a hint has settled its place."""

    @property
    def cards(self) -> list[Card]:
        by = by_rank if self.settings().sort == "rank" else by_suit
        return sorted(self.view.hand, key=by)

    def see(self, update: Update[View, Move]) -> None:
        self.update = update
        self.moves = by_piece(update.view)
        self.aim = None
        self.chosen = False
        if self.my_turn:
            pieces: list[Piece] = [*self.cards, *SIDES]
            self.selected = min(pieces, key=self.promise)
            if update.guidance and update.guidance.move:
                self.point_at(update.guidance.move)
        elif self.selected not in self.view.hand:
            self.selected = None

    def of_rank(self, rank: int) -> list[Piece]:
        return sorted((card for card in self.cards if card.rank == rank), key=self.promise)

    def promise(self, piece: Piece) -> int:
        """0 for a piece that builds, 1 for one that can only fill a side, 2 for the rest."""
        return int(fills_side(self.view, self.marked[piece][0])) if piece in self.marked else 2

    @property
    def marked(self) -> dict[Piece, list[Move]]:
        """The moves that the table may point out."""
        return self.moves if self.assisted else {}

    @property
    def piles_to_try(self) -> list[int]:
        """Those that can move or, with no assists, any that could if it fitted."""
        piles = self.view.table.piles
        return [side for side in SIDES if (side in self.moves if self.assisted else piles[side])]

    def choices(self) -> list[Move]:
        if self.selected is None or self.selected not in self.moves:
            return []
        return real_choices(self.view, self.moves[self.selected])

    def asking(self) -> bool:
        """Whether the arrow keys are choosing a place."""
        choices = self.choices()
        return self.aim in choices and len(choices) > 1 and not self.hinted

    def offered(self) -> Move | None:
        choices = self.choices() if self.assisted else []
        return self.aim or (choices[0] if len(choices) == 1 else None)

    def _obstacle(self) -> str:
        """Why the selection goes nowhere."""
        table = self.view.table
        piece = self.selected
        if table.must_play_drawn:
            return f"the {self.view.hand[-1]} just drawn must be played"
        if isinstance(piece, Card):
            return needs(piece)
        if piece is None:
            price = f", for {cost}" if (cost := self.cost_of_closing()) else ""
            return f"nothing is selected; {self.key('kings.end_turn')} ends the turn{price}"
        if piece == STOCK:
            return f"the stock has {count(self.view.stock_size, 'card')}"
        if not (pile := table.piles[piece]):
            return f"{PLACES[piece]} takes {'a king' if piece in CORNERS else 'any card'}"
        stuck = "a corner never moves" if piece in CORNERS else f"to move, {needs(pile[0])}"
        return f"{labels(pile) if len(pile) < 6 else f'{pile[0]} to {pile[-1]}'}: {stuck}"

    def cost_of_closing(self) -> str:
        """Such as "1 chip", if ending the turn now would be a pass that has a price."""
        table = self.view.table
        return (
            "" if table.moved or not table.rules.pass_cost else count(table.rules.pass_cost, "chip")
        )

    def closing_words(self) -> str:
        table = self.view.table
        stock = self.view.stock_size
        digs = closing_move(table, stock).kind == "draw"
        draws = stock and table.rules.draw != "start"
        if table.moved:
            return "draw" if draws else "end turn"
        if table.rules.pass_cost:
            return f"{'draw to fit' if digs else 'pass'}, pay {table.rules.pass_cost}"
        return "draw to fit" if digs else "pass, draw" if draws else "pass"

    def prompt(self) -> str:
        enter = self.key("any.confirm")
        if move := self.offered():
            more = f" {self.key('any.left any.right')} other place." if self.asking() else ""
            return f"{enter} {describe(self.view, move)}.{more}"
        if not self.assisted and (isinstance(self.selected, Card) or self.selected in SIDES):
            return self._unassisted_prompt()
        if choices := self.choices():
            places = " or ".join(PLACES[move.target] for move in choices)
            return f"{enter} asks where this goes: {places}."
        obstacle = as_sentence(self._obstacle())
        if self.moves or self.selected is None or not self.assisted:
            return obstacle
        return f"{obstacle} Nothing {'else ' if self.view.table.moved else ''}fits."

    def _unassisted_prompt(self) -> str:
        piece = self.selected
        enter = self.key("any.confirm")
        if isinstance(piece, Card):
            return f"{enter} plays {piece}, if it fits."
        if piece in self.piles_to_try:
            return f"{enter} moves the {PLACES[piece]} pile, if it fits."
        return as_sentence(self._obstacle())

    def targets(self) -> tuple[int, ...]:
        """Every place that takes the selection."""
        moves = () if self.selected is None else self.marked.get(self.selected, ())
        return tuple(move.target for move in moves)

    def select(self, piece: Piece) -> None:
        self.selected = piece
        self.aim = None
        self.chosen = True

    def confirm(self) -> Move | None:
        if move := self.offered():
            return move
        if not (choices := self.choices()):
            raise Illegal(self.prompt() if self.assisted else self._obstacle())
        if len(choices) == 1:
            return choices[0]
        self.aim = choices[0]
        return None

    def send_to(self, place: int) -> Move:
        if self.selected is None or self.selected == STOCK:
            raise Illegal("select a card first")
        return self._checked(move_of(self.view.table.turn, self.selected, place))

    def end_turn(self) -> Move:
        return self._checked(closing_move(self.view.table, self.view.stock_size))

    def _checked(self, move: Move) -> Move:
        """The rules' own reason comes before a lesson's."""
        if reason := refusal(self.view.table, self.view.hand, self.view.stock_size, move):
            raise Illegal(reason)
        return move

    def point_at(self, move: Move | None) -> None:
        self.aim = move if move and move.kind not in ("end", "draw") else None
        if move:
            self.selected = piece_of(move) if self.aim else None

    def step_back(self, pane: str) -> bool:
        asking = self.asking()
        self.aim = None
        if not asking and pane == "hand" and isinstance(self.selected, int):
            self.selected = min(self.cards, key=self.promise, default=None)
            return True
        return asking

    def next_pile(self) -> None:
        if not self.assisted and (sides := self.piles_to_try):
            at = sides.index(self.selected) + 1 if self.selected in sides else 0
            self.select(sides[at % len(sides)])
            return
        moves = [m for side in SIDES for m in real_choices(self.view, self.moves.get(side, ()))]
        if not moves:
            raise Illegal("no pile can move: its base card must fit on another pile")
        at = moves.index(self.aim) + 1 if self.chosen and self.aim in moves else 0
        move = moves[at % len(moves)]
        self.select(move.source)
        self.aim = move

    def enter(self, pane: str) -> None:
        if pane == "layout" and not isinstance(self.selected, int):
            self.selected = min(SIDES, key=self.promise)
        elif pane == "hand" and self.cards and not isinstance(self.selected, Card):
            self.selected = min(self.cards, key=self.promise)

    def steer(self, across: int, down: int, pane: str) -> bool:
        if self.aim and self.asking():
            choices = self.choices()
            self.aim = choices[(choices.index(self.aim) + across + down) % len(choices)]
        elif pane == "layout" and isinstance(self.selected, int):
            row, column = divmod(GRID.index(self.selected), 3)
            self.select(GRID[(row + down) % 3 * 3 + (column + across) % 3])
        else:
            return False
        return True

    def click_card(self, card: Card) -> Move | None:
        if card == self.selected and self.chosen and self.my_turn:
            return self.confirm()
        self.select(card)
        return None

    def click_place(self, place: int) -> Move | None:
        if place == STOCK:
            return self.end_turn()
        if place == self.selected and self.chosen:
            return self.confirm()
        moves = (
            self.moves.get(self.selected, ()) if self.chosen and self.selected is not None else ()
        )
        if place in self.piles_to_try and all(move.target != place for move in moves):
            self.select(place)
            return None
        return self.send_to(place)
