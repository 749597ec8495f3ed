"""The keys of a Kings turn: selecting a card or a pile, and sending it somewhere."""

from collections.abc import Sequence
from enum import IntEnum

from kcorner.controls.base import Answer, Controls, step_round
from kcorner.controls.keys import Keymap
from kcorner.controls.kings.choices import (
    GRID,
    GRID_SIDE,
    STOCK,
    Piece,
    by_piece,
    describe,
    fills_side,
    move_of,
    piece_of,
    real_choices,
)
from kcorner.controls.kings.passing import Passing
from kcorner.core.cards import Card, by_rank, by_suit, labels
from kcorner.core.errors import Illegal
from kcorner.core.text import as_sentence, count
from kcorner.games.kings.legality import closing_move, must_move, needs, owed_cards, refusal
from kcorner.games.kings.model import CORNERS, PLACES, SIDES, Move
from kcorner.games.kings.views import View
from kcorner.live import Update

_LONGEST_LISTED_PILE = 5  # Of a longer one, the status line names only the ends.


class _Use(IntEnum):
    """What a piece can do. The cursor starts on the piece with the lowest."""

    BUILDS = 0
    ONLY_FILLS_A_SIDE = 1
    NONE = 2


class KingsControls(Controls[View, Move, Piece]):
    """The cursor at the Kings table, which is on a card in the hand or on a place."""

    moves: dict[Piece, list[Move]]
    """The legal moves of each piece that has any."""
    aim: Move | None = None
    """The move that Enter makes, once a question or a hint has settled its place."""

    def __init__(self, keymap: Keymap | None, names: Sequence[str]) -> None:
        super().__init__(keymap, names)
        self.passing = Passing()

    def see(self, update: Update[View, Move]) -> None:
        self.update = update
        self.passing.follow(update)
        self.moves = by_piece(update.view)
        self.aim = None
        self.selected_by_player = False
        if self.my_turn and self.has_keys:
            pieces: list[Piece] = [*self.cards, *SIDES]
            self.selected = min(pieces, key=self._use_of)
            if update.guidance and update.guidance.move:
                self.point_at(update.guidance.move)
        elif self.selected not in self.view.hand or not self.has_keys:
            self.selected = None

    def answer_for(self, update: Update[View, Move]) -> Answer[Move] | None:
        move = self.passing.pass_for(update, self.assisted)
        return Answer(move, after_pause=True) if move else None

    def waiting_for(self, seat: int) -> tuple[str, str]:
        note, sentence = super().waiting_for(seat)
        if self.auto_answering:
            sentence = f"Nothing fits, so you {self._passing_words()}."
        return note, sentence

    # What can be played

    @property
    def cards(self) -> list[Card]:
        order = by_rank if self.settings().sort == "rank" else by_suit
        return sorted(self.view.hand, key=order)

    def of_rank(self, rank: int) -> list[Piece]:
        return sorted((card for card in self.cards if card.rank == rank), key=self._use_of)

    def _use_of(self, piece: Piece) -> _Use:
        if piece not in self.marked:
            return _Use.NONE
        best = self.marked[piece][0]
        return _Use.ONLY_FILLS_A_SIDE if fills_side(self.view, best) else _Use.BUILDS

    @property
    def marked(self) -> dict[Piece, list[Move]]:
        """The moves that the table may point out, which is none if assists are off."""
        return self.moves if self.assisted else {}

    @property
    def must_play(self) -> bool:
        """Whether the table may say that the turn can't end yet."""
        table = self.view.table
        owes_cards = self.assisted and bool(owed_cards(table, self.view.hand))
        return table.must_play_drawn or must_move(table, self.view.hand) or owes_cards

    @property
    def piles_to_try(self) -> list[int]:
        """The sides whose piles can move or, with no assists, all the sides that have a pile."""
        if self.assisted:
            return [side for side in SIDES if side in self.moves]
        return [side for side in SIDES if self.view.table.piles[side]]

    @property
    def _selected_moves(self) -> list[Move]:
        return [] if self.selected is None else self.moves.get(self.selected, [])

    def choices(self) -> list[Move]:
        """Return the selection's moves that Enter chooses among."""
        return real_choices(self.view, self._selected_moves)

    def targets(self) -> tuple[int, ...]:
        """Return every place that takes the selection, or none if assists are off."""
        moves = self._selected_moves if self.assisted else []
        return tuple(move.target for move in moves)

    def asking(self) -> bool:
        """Return whether the arrow keys are choosing a place."""
        choices = self.choices()
        return self.aim in choices and len(choices) > 1 and not self.hinted

    def offered(self) -> Move | None:
        if self.aim:
            return self.aim
        choices = self.choices() if self.assisted else []
        return choices[0] if len(choices) == 1 else None

    # Words

    def prompt(self) -> str:
        """Return the status line: what Enter will do, or why it will do nothing."""
        enter = self.key("any.confirm")
        if move := self.offered():
            more = f" {self.key('any.left any.right')} other place." if self.asking() else ""
            return f"{enter} {describe(self.view, move)}.{more}"
        if not self.assisted:
            return self._unassisted_prompt()
        if choices := self.choices():
            places = " or ".join(PLACES[move.target] for move in choices)
            return f"{enter} asks where this goes: {places}."
        obstacle = as_sentence(self.obstacle())
        if self.moves or self.selected is None:
            return obstacle
        return f"{obstacle} {self.nothing_fits()}"

    def nothing_fits(self) -> str:
        return "Nothing else fits." if self.view.table.moved else "Nothing fits."

    def _unassisted_prompt(self) -> str:
        """Return a status line that doesn't tell whether the selection fits."""
        piece = self.selected
        enter = self.key("any.confirm")
        if isinstance(piece, Card):
            return f"{enter} plays {piece}, if it fits."
        if piece in self.piles_to_try:
            return f"{enter} moves the {PLACES[piece]} pile, if it fits."
        return as_sentence(self.obstacle())

    def obstacle(self) -> str:
        """Return why the selection goes nowhere."""
        piece = self.selected
        if self.view.table.must_play_drawn:
            return f"the {self.view.hand[-1]} just drawn must be played"
        if isinstance(piece, Card):
            return needs(piece)
        if piece is None:
            cost = self.cost_of_closing()
            price = f", for {cost}" if cost else ""
            return f"nothing is selected; {self.key('kings.end_turn')} ends the turn{price}"
        return self.about_place(piece)

    def about_place(self, place: int) -> str:
        """Return what is at a place, and what it takes or why it can't move."""
        if place == STOCK:
            return f"the stock has {count(self.view.stock_size, 'card')}"
        pile = self.view.table.piles[place]
        if not pile:
            return f"{PLACES[place]} takes {'a king' if place in CORNERS else 'any card'}"
        cards = labels(pile) if len(pile) <= _LONGEST_LISTED_PILE else f"{pile[0]} to {pile[-1]}"
        why_stuck = "a corner never moves" if place in CORNERS else f"to move, {needs(pile[0])}"
        return f"{cards}: {why_stuck}"

    def cost_of_closing(self) -> str:
        """Return the price of ending the turn now, such as "1 chip", or "" if it is free."""
        table = self.view.table
        if table.moved or not table.rules.pass_cost:
            return ""
        return count(table.rules.pass_cost, "chip")

    def describe_hint(self, move: Move) -> str:
        words = super().describe_hint(move)
        cost = self.cost_of_closing()
        return f"{words}, which costs {cost}" if cost and move.kind in ("end", "draw") else words

    def _passing_words(self) -> str:
        """Return what a pass does, in words that follow "you", such as "pass and pay 1 chip"."""
        draws = closing_move(self.view.table, self.view.stock_size).kind == "draw"
        action = "draw to fit" if draws else "pass"
        cost = self.cost_of_closing()
        return f"{action} and pay {cost}" if cost else action

    def closing_words(self) -> str:
        """Return a few words for what ends the turn. With no footer to fit, they say more."""
        table = self.view.table
        stock_size = self.view.stock_size
        draws_until_fit = closing_move(table, stock_size).kind == "draw"
        draws_one = stock_size > 0 and table.rules.draw != "start"
        if table.moved:
            draw = "draw" if self.has_keys else "draw, end turn"
            return draw if draws_one else "end turn"
        action = "draw to fit" if draws_until_fit else "pass"
        if table.rules.pass_cost:
            price = table.rules.pass_cost if self.has_keys else self.cost_of_closing()
            return f"{action}, pay {price}"
        if draws_one and not draws_until_fit:
            return "pass, draw"
        return action

    # Moving the cursor

    def select(self, piece: Piece) -> None:
        self.selected = piece
        self.aim = None
        self.selected_by_player = True

    def point_at(self, move: Move | None) -> None:
        if not move:
            self.aim = None
        elif move.kind in ("end", "draw"):
            self.aim = None
            self.selected = None
        else:
            self.aim = move
            self.selected = piece_of(move)
            # A piece's marker names its first move, which must not be at odds with this one.
            self._selected_moves.sort(key=lambda other: other != move)

    def step_back(self, pane: str) -> bool:
        was_asking = self.asking()
        self.aim = None
        if was_asking:
            return True
        if pane == "hand" and isinstance(self.selected, int):  # The cursor goes back to the hand.
            self.selected = min(self.cards, key=self._use_of, default=None)
            return True
        return False

    def next_pile(self) -> None:
        """Aim at the next pile move or, with no assists, select the next pile."""
        if not self.assisted and self.piles_to_try:
            self.select(step_round(self.piles_to_try, self.selected))
            return
        moves: list[Move] = []
        for side in SIDES:
            moves += real_choices(self.view, self.moves.get(side, ()))
        if not moves:
            raise Illegal("no pile can move: its base card must fit on another pile")
        move = step_round(moves, self.aim if self.selected_by_player else None)
        self.select(move.source)
        self.aim = move

    def enter(self, pane: str) -> None:
        """Bring the cursor into a pane that has just got the focus."""
        if pane == "layout" and not isinstance(self.selected, int):
            self.selected = min(SIDES, key=self._use_of)
        elif pane == "hand" and self.cards and not isinstance(self.selected, Card):
            self.selected = min(self.cards, key=self._use_of)

    def steer(self, across: int, down: int, pane: str) -> bool:
        if self.asking():
            self.aim = step_round(self.choices(), self.aim, across + down)
            return True
        if pane == "layout" and isinstance(self.selected, int):
            row, column = divmod(GRID.index(self.selected), GRID_SIDE)
            row = (row + down) % GRID_SIDE
            column = (column + across) % GRID_SIDE
            self.select(GRID[row * GRID_SIDE + column])
            return True
        return False

    # Making moves

    def confirm(self) -> Move | None:
        if move := self.offered():
            return move
        choices = self.choices()
        if not choices:
            raise Illegal(self.prompt() if self.assisted else self.obstacle())
        if len(choices) == 1:
            return choices[0]
        self.aim = choices[0]
        return None

    def send_to(self, place: int) -> Move:
        """Return the move that takes the selection to that place."""
        if self.selected is None or self.selected == STOCK:
            raise Illegal("select a card first")
        return self._checked(move_of(self.view.table.turn, self.selected, place))

    def end_turn(self) -> Move:
        return self._checked(closing_move(self.view.table, self.view.stock_size))

    def _checked(self, move: Move) -> Move:
        """Return the move if it is legal. Checking here puts the rules' reason before a guide's."""
        if reason := refusal(self.view.table, self.view.hand, self.view.stock_size, move):
            raise Illegal(reason)
        return move

    def click_card(self, card: Card) -> Move | None:
        """Select a card, or play it on a second click."""
        if card == self.selected and self.selected_by_player and self.my_turn:
            return self.confirm()
        self.select(card)
        return None

    def click_place(self, place: int) -> Move | None:
        """Send the selection to a place, or else select the pile there. The stock ends the turn."""
        if place == STOCK:
            return self.end_turn()
        if place == self.selected and self.selected_by_player:
            return self.confirm()
        moves = self._selected_moves if self.selected_by_player else []
        takes_selection = any(move.target == place for move in moves)
        if place in self.piles_to_try and not takes_selection:
            self.select(place)
            return None
        return self.send_to(place)
