"""The keys of a Liverpool turn: cutting, drawing, buying, calling, tabling and discarding.

Enter and Space also skip ahead, so buying and discarding have keys of their own.
"""

from collections.abc import Callable, Sequence
from random import Random

from kcorner.controls.base import Answer, Controls
from kcorner.controls.keys import Keymap
from kcorner.controls.liverpool.advice import Advice, without_taking_sides
from kcorner.controls.liverpool.arranging import Slot, match
from kcorner.controls.liverpool.buying import Buying, buyer_on_the_side
from kcorner.controls.liverpool.hand_analysis import HandAnalysis
from kcorner.controls.liverpool.holding import Holding
from kcorner.controls.liverpool.meld_choice import Ways, tabled_by
from kcorner.controls.liverpool.memos import SeatChoices
from kcorner.controls.liverpool.wording import asked_for, waiting_with_friends, waiting_words
from kcorner.core.errors import Illegal
from kcorner.core.text import possessive
from kcorner.games.liverpool.legality import check_may_lay_off, check_turn, may_take
from kcorner.games.liverpool.model import Move, Table, as_played
from kcorner.games.liverpool.views import View
from kcorner.live import Memo, Update

_CUT_STRIDE = 8  # Cards by which Up and Down move the cut.


def first_depth(table: Table) -> int:
    """Return where the cut starts. It varies, so that counting key presses is no use."""
    depths = table.cut_depths
    middle = depths[len(depths) // 6 : -len(depths) // 3]
    return Random(str(table)).choice(middle)


class LiverpoolControls(Controls[View, Move, Slot]):
    """The cursor, the picked cards and the half-made move at the Liverpool table."""

    ways: Ways

    def __init__(self, keymap: Keymap | None, names: Sequence[str]) -> None:
        super().__init__(keymap, names)
        self.holding = Holding()
        self.depth = 0
        """How many cards deep the cut is aimed."""
        self.is_challenge: Callable[[], bool] = lambda: False
        """Whether this is a puzzle, a retry or a lesson, in which the assists take no side."""
        self.has_adviser: Callable[[], bool] = lambda: False
        """Whether anybody is there to call `take_advice`. If not, the assists keep to facts."""
        self.advice = Advice(lambda: self.has_adviser() and self.assisted and self.hints_allowed())
        self.buying = Buying(self.advice)
        self.warned = False
        """Whether the selected card's discard has been questioned."""
        self._deal = 0

    @property
    def cards(self) -> Sequence[Slot]:
        return self.holding.slots

    @property
    def seat(self) -> int:
        """The viewer's seat. Only read it while cards are shown."""
        assert self.view.seat is not None
        return self.view.seat

    @property
    def phase(self) -> str:
        """What the viewer is being asked, or "" while somebody else is."""
        return self.view.table.phase if self.my_turn else ""

    @property
    def discarding(self) -> bool:
        """Whether the viewer may discard now."""
        return self.phase in ("play", "shed")

    @property
    def is_down(self) -> bool:
        return self.view.table.is_down(self.view.seat)

    @property
    def asking(self) -> bool:
        """Whether the arrow keys are choosing among several ways to lay off."""
        aim = self.ways.aim
        if self.hinted or not aim:
            return False
        return bool(aim.plays) and len(self.ways.all) > 1

    @property
    def told_to_decline(self) -> bool:
        """Whether a hint says to leave the discard, which Enter then does."""
        return self.hinted is not None and self.hinted.kind in ("draw", "pass")

    # Following the game

    def see(self, update: Update[View, Move]) -> None:
        self.update = update
        holding = self.holding
        self._enter_deal(update.number)
        if update.view.table.phase == "cut":
            self.depth = first_depth(update.view.table)
        advice = self.advice.on(update)
        if self.assisted and self.is_challenge():
            advice = without_taking_sides(update.view)
        cards_gone = holding.follow(update.view, self.discarding, self.assisted, advice)
        if cards_gone:
            self.selected_by_player = False
        holding.arrange(self.settings().sort)
        if not self.selected_by_player:
            has_cursor = self.discarding and self.has_keys
            self.selected = min(self.cards, key=holding.cursor_order) if has_cursor else None
        self.ways = Ways(update.view, holding.analysis)
        self._find_ways()
        if update.guidance and update.guidance.move and self.discarding:
            self.point_at(update.guidance.move)
            self.selected_by_player = False  # The key of its rank must stay on the guide's card.
            self.ways.aim = None
        self._store_choices(update.view.seat)

    def take_advice(self, update: Update[View, Move], advice: HandAnalysis) -> None:
        """Take in what `advise` made of that position, keeping any half-made move."""
        self.advice.store(update, advice)
        if self.advice.on(self.update):
            aim, warned = self.ways.aim, self.warned
            self.selected_by_player |= warned  # The same key again must discard the same card.
            self.see(self.update)
            self.ways.aim, self.warned = aim, warned

    def _enter_deal(self, number: int) -> None:
        if number != self._deal:
            self._deal = number
            self.holding.start_deal()

    def _store_choices(self, seat: int | None) -> None:
        if seat is None:
            return
        arrangement = self.holding.arrangement_of(seat)
        groups = arrangement.groups if arrangement.by_hand else None
        choices = SeatChoices(arrangement.order, groups, self.buying.declines(seat, self._deal))
        self.store_memo(seat, choices.to_memo(self._deal))

    def restore_memo(self, update: Update[View, Move], memo: Memo) -> None:
        seat = update.view.seat
        assert seat is not None
        self._enter_deal(update.number)
        choices = SeatChoices.from_memo(memo, update.number)
        arrangement = self.holding.arrangement_of(seat)
        arrangement.order = choices.order
        if choices.groups is not None:
            wilds = update.view.table.rules.wilds
            arrangement.restore([as_played(group, wilds) for group in choices.groups])
        self.buying.set_declining(seat, update.number, choices.no_buys)

    def _find_ways(self, trying: bool = False) -> None:
        """Work out what Enter would table, after a change of position or of selection."""
        slots = self._slots_to_table(trying) if self.phase == "play" else ()
        cards = tuple(sorted(slot.card for slot in slots))
        self.ways.consider(cards, picked=bool(self.holding.picked))
        self.warned = False

    def _slots_to_table(self, trying: bool) -> Sequence[Slot]:
        """Return the cards that Enter is about. With no assists, unpicked ones need `trying`."""
        if self.holding.picked:
            return self.holding.picked
        if self.is_down and self.selected and (self.assisted or trying):
            return [self.selected]
        if trying and self.view.table.contract.whole:
            return self.cards
        return ()

    # Selecting and arranging the hand

    def of_rank(self, rank: int) -> list[Slot]:
        """Return the cards for a rank's key. A wild two answers to that of a joker too."""
        slots = [slot for slot in self.cards if rank in (slot.rank, slot.card.printed.rank)]
        return sorted(slots, key=self.holding.cursor_order)

    def select(self, piece: Slot) -> None:
        self.selected = piece
        self.selected_by_player = True
        self._find_ways()

    def let_go(self) -> None:
        """Leave no card selected or picked."""
        self.selected = None
        self.selected_by_player = False
        self.holding.picked = []
        self._find_ways()

    def toggle_pick(self) -> None:
        picked = self.holding.picked
        if self.selected in picked:
            picked.remove(self.selected)
        elif self.selected:
            picked.append(self.selected)
        self.selected_by_player = True
        self._find_ways()

    def click_card(self, slot: Slot) -> None:
        """Select a card. A second click picks it, and so does any click once picking has begun."""
        again = slot == self.selected and self.selected_by_player
        self.select(slot)
        if self.phase == "play" and (again or self.holding.picked):
            self.toggle_pick()

    def sort(self) -> str:
        """Sort the hand in the next order, and return that order's name."""
        arrangement = self.holding.arrangement
        arrangement.next_order()
        if arrangement.order == "meld" and not self.assisted:
            arrangement.next_order()
        self.holding.arrange(self.settings().sort)
        self._store_choices(self.view.seat)
        return arrangement.order

    def shift(self, step: int) -> None:
        """Move the selected card one place right (+1) or left (-1)."""
        self.holding.arrangement.move(self._card_to_arrange(), step)
        self._store_choices(self.view.seat)

    def move_card(self, slot: Slot, other: Slot) -> None:
        """Put one card in the place of another, which makes room."""
        self.holding.arrangement.move_to(slot, other)
        self._store_choices(self.view.seat)

    def group(self) -> None:
        """Make a group of the picked cards, or else toggle the gap before the selected one."""
        holding = self.holding
        if holding.picked:
            holding.arrangement.gather(holding.picked)
            holding.picked = []
            self._find_ways()
        else:
            holding.arrangement.toggle_gap(self._card_to_arrange())
        self._store_choices(self.view.seat)

    def _card_to_arrange(self) -> Slot:
        if self.selected is None:
            raise Illegal("select a card first")
        self.selected_by_player = True
        return self.selected

    # Choosing a cut or a way

    def steer(self, across: int, down: int, pane: str) -> bool:
        if self.phase == "cut":
            self.aim_cut(self.depth + across - down * _CUT_STRIDE)
        elif self.asking:
            self.ways.step(across + down)
        return self.phase == "cut" or self.asking

    def aim_cut(self, depth: int) -> None:
        """Aim the cut at that depth, or at the nearest that is allowed."""
        depths = self.view.table.cut_depths
        self.depth = max(depths[0], min(depth, depths[-1]))

    def step_back(self, pane: str) -> bool:
        if self.ways.aim:
            self.ways.aim = None
            return True
        if self.holding.picked:
            self.holding.picked = []
            self._find_ways()
            return True
        return False

    def point_at(self, move: Move | None) -> None:
        if move:
            self.holding.picked = []
            cards = move.cards or tabled_by(self.view, move)
            likeliest = sorted(self.cards, key=self.holding.cursor_order)
            if slots := match(likeliest, cards[:1]):
                self.select(slots[0])
        tables_cards = move and (move.melds or move.plays)
        self.ways.aim = move if tables_cards else None

    def offered(self) -> Move | None:
        if self.ways.move or self.ways.all:
            return self.ways.move
        if self.discarding and self.selected:
            return Move(self.seat, "discard", (self.selected.card,))
        return None

    def may_play_through(self, moves: Sequence[Move]) -> bool:
        return moves[-1].kind != "discard"  # Enter never discards, not even to go out.

    # Making moves

    def _commit(self, move: Move) -> Move:
        """Note which cards the move was made with, release the cursor, and return the move."""
        leaving = list(self.holding.picked)
        if self.selected:
            leaving.append(self.selected)
        self.holding.arrangement.leaving = leaving
        self.selected_by_player = False
        return move

    def confirm(self) -> Move | None:
        """Return Enter's move. With several ways to play, aim at the first and return None."""
        if self.told_to_decline:
            return self.draw_pass_or_pick()
        if self.phase == "cut":
            return Move(self.seat, "cut", number=self.depth)
        if self.phase == "draw":
            return self._commit(Move(self.seat, "take"))
        self._try_selection()
        if self.ways.move:
            return self._commit(self.ways.move)
        if not self.ways.all:
            # The reason is empty when the status line already gives it, and then no notice shows.
            raise Illegal(self.ways.obstacle)
        self.ways.aim = self.ways.all[0]
        return None

    def _try_selection(self) -> None:
        """With no assists, look for the selection's ways only now that the player asks."""
        if not self.assisted and not self.ways.aim:
            self._find_ways(trying=True)

    def draw_pass_or_pick(self) -> Move | None:
        """Do what Space does: draw, pass a buy or a call, or pick a card after the draw."""
        if self.phase == "play":
            self.toggle_pick()
            return None
        move = Move(self.seat, "pass" if self.phase in ("buy", "call") else "draw")
        check_turn(self.view.table, self.seat, move.kind)
        return self._commit(move)

    def buy(self) -> Move:
        if self.phase != "buy":
            raise Illegal("there is nothing to buy just now")
        return self._commit(Move(self.seat, "buy"))

    def lay_all(self) -> Move:
        if move := self.holding.analysis.lay_all:
            return self._commit(move)
        self._check_may_lay_off()
        raise Illegal("nothing can be laid off" if self.assisted else "assists are off")

    def discard(self) -> Move | None:
        """Discard the selected card. One that looks like a mistake is refused the first time."""
        check_turn(self.view.table, self.seat, "discard")
        if not self.selected:
            return None
        card = self.selected.card
        may_warn = self.assisted and not self.warned and not self.update.guidance
        warning = self.holding.discard_warning(card, self.key) if may_warn else ""
        if warning:
            self.warned = True
            raise Illegal(warning)
        return self._commit(Move(self.seat, "discard", (card,)))

    def _check_may_lay_off(self) -> None:
        check_turn(self.view.table, self.seat, "lay")
        check_may_lay_off(self.view.table, self.seat)

    def click_seat(self, seat: int) -> Move | None:
        """Go down or make a meld, on a click in the viewer's own part of the table."""
        if seat != self.seat or self.phase != "play":
            return None
        move = self.ways.move
        makes_melds = not self.is_down or (move and move.melds)
        return self.confirm() if makes_melds else None

    def click_meld(self, index: int) -> Move | None:
        """Put the selection on the meld with that index."""
        if index >= len(self.view.table.melds):  # It is part of the preview of new melds.
            return self.click_seat(self.view.table.turn)
        if self.phase != "call":
            self._check_may_lay_off()
            self._try_selection()
        move = self.ways.choose_meld(index)
        return self._commit(move) if move else None

    # Buys, and other seats' turns

    @property
    def helpful_buys_only(self) -> bool:
        """Whether a lone person is stopped only for a buy that helps."""
        return self.assisted and self.settings().buy_offers == "helpful"

    @property
    def side_buyer(self) -> int | None:
        """The person whom the buy key speaks for outside the viewer's turn, if anybody."""
        seat = None if self.my_turn else buyer_on_the_side(self.update)
        if seat is None or self.buying.declines(seat, self._deal):
            return None
        return seat

    def toggle_buys(self, seat: int) -> str:
        """Have a seat decline every buy in this deal, or stop doing so. Returns a notice."""
        declining = not self.buying.declines(seat, self.update.number)
        self.buying.set_declining(seat, self.update.number, declining)
        self._store_choices(seat)
        if not declining:
            return "Buys are offered again."
        whom = "" if self.view.seat == seat else f" for {self.names[seat]}"
        undo = f" {self.key('liverpool.no_buys')} undoes that." if self.has_keys else ""
        return f"No more buys{whom} in this deal.{undo}"

    def other_buy_offers(self) -> tuple[str, str]:
        """Return the other value of `buy_offers`, and a notice. Raises Illegal if it is no use."""
        if self.update.guidance:
            raise Illegal("the guide offers every buy")
        if not self.update.plays_alone:
            raise Illegal("a quick pass would tell friends about your hand")
        if not self.assisted:
            raise Illegal("with assists off, every buy is offered")
        undo = f"{self.key('liverpool.good_buys')} undoes that."
        if self.helpful_buys_only:
            return "all", f"You will be offered every buy. {undo}"
        return "helpful", f"Only buys that help. {undo}"

    def answer_for(self, update: Update[View, Move]) -> Answer[Move] | None:
        table = update.view.table
        must_draw = table.phase == "draw" and not may_take(table)
        if must_draw and update.plays_alone and self.assisted:
            return Answer(Move(table.turn, "draw"), after_pause=True)
        return self.buying.answer_for(update, self.helpful_buys_only)

    def asks_in_the_open(self, public: View) -> bool:
        return public.table.phase == "buy"

    def open_prompt(self, seat: int) -> str:
        if self.side_buyer is None:
            return super().open_prompt(seat)
        buy = self.key("liverpool.buy")
        space = self.key("liverpool.draw")
        return f"{self.names[seat]}: {buy} buys {self.view.discard}. {space} passes."

    def has_secrets(self) -> bool:
        return self.view.table.phase != "cut"

    def is_mid_turn(self, public: View, seat: int) -> bool:
        return public.table.phase == "buy" and public.table.turn == seat

    def asked_of(self, seat: int) -> str:
        phase = self.view.table.phase
        name = self.names[seat]
        if phase in ("buy", "call"):
            return f"{name} may {phase} {self.view.discard}"
        return f"{possessive(name)} {'cut' if phase == 'cut' else 'turn'}"

    @property
    def _buy_keys(self) -> tuple[str, str] | None:
        """The keys that buy and pass, if the viewer may answer before they are asked."""
        if self.side_buyer is None or not self.has_keys:
            return None
        return self.key("liverpool.buy"), self.key("liverpool.draw")

    def waiting_for(self, seat: int) -> tuple[str, str]:
        table = self.view.table
        buyer = self.side_buyer
        # The title names who is asked to buy or call only if they are asked in the open.
        if table.phase in ("buy", "call") and buyer in (None, self.view.seat):
            note = f"{possessive(self.names[table.turn])} turn"
        else:
            note = self.asked_of(seat)
        if friends := self.update.friends:
            return note, waiting_with_friends(self.view, self.names, friends.answer, self._buy_keys)
        if buyer is not None and self.buying.early_answer(buyer, self.update):
            return note, asked_for(self.view.discard)
        if self.auto_answering and table.phase == "draw":
            return note, "After three laps of taking, you draw."
        analysis = self.holding.analysis
        # Naming the key would urge a buy of a card to look for, before `expert` has weighed it.
        is_unweighed = self.advice.enabled() and not analysis.opinion
        would_urge = is_unweighed and analysis.wanted.asks_for(self.view.discard)
        buy_key = "" if buyer is None or would_urge else self.key("liverpool.buy")
        if buy_key and analysis.overruled:
            return note, f"{self.view.discard} isn't worth a buy. {buy_key} buys it."
        return note, waiting_words(self.view, self.names, buy_key)
