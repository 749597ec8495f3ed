"""Playing set deals against *par*: the score that a bot, the *yardstick*, makes on the same cards.

The daily deal and the ladder's matches are both judged this way, so that luck decides little.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, MutableSequence, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from kcorner.core.record import Record, bot
from kcorner.core.text import count
from kcorner.live.background import in_thread
from kcorner.live.session import Session
from kcorner.storage.files import failure_reason, make_folder, set_aside, write_atomic
from kcorner.storage.saves import BadFile, GameFile, dumps, load

SEAT = 0
"""The player's seat, which the yardstick takes in its own game."""

_Item = TypeVar("_Item")


class PortableRandom(Random):
    """A generator that deals the same cards on every version of Python.

    Python promises that only of `random()`, so the methods that dealing uses are rebuilt on it.
    """

    def shuffle(self, x: MutableSequence[_Item]) -> None:
        for index in reversed(range(1, len(x))):
            other = int(self.random() * (index + 1))
            x[index], x[other] = x[other], x[index]

    def sample(
        self, population: Sequence[_Item], k: int, *, counts: Iterable[int] | None = None
    ) -> list[_Item]:
        assert counts is None
        items = list(population)
        self.shuffle(items)
        return items[:k]


class SetDealsSession(Session):
    """A session whose deals follow from their `name` alone, so they are the same after a resume.

    `seed` is for the bots. `on_finish` is called once the session's last move has been saved.
    """

    def __init__(
        self,
        record: Record,
        file: GameFile | None,
        name: str,
        seed: int,
        on_finish: Callable[[Record], object] = lambda record: None,
    ) -> None:
        super().__init__(record, file, seed)
        self._name = name
        self._on_finish = on_finish

    def _commit(self, record: Record) -> None:
        was_finished = self.record.finished
        super()._commit(record)
        if record.finished and not was_finished:
            self._on_finish(record)

    def _rng(self, purpose: str) -> Random:
        generator = PortableRandom()
        generator.seed(f"{self._name} {self.record.game.KEY} {purpose}", version=2)
        return generator


def with_yardstick(record: Record, level: str) -> Record:
    """Return a game that has no hands yet, with a bot of that level in the player's seat."""
    players = list(record.players)
    players[SEAT] = bot(level, SEAT)
    return replace(record, players=tuple(players))


def why_not_credited(record: Record) -> str:
    """Return why a go earns its player nothing, or "" if they played all of it themselves."""
    if record.given_up_by is not None:
        return "you gave up"
    if record.had_stand_in(SEAT):
        return "a bot played some of it for you"
    return ""


class ParResult(NamedTuple):
    """The player's score in each hand, and the yardstick's in those that it has played so far."""

    record: Record
    yours: list[int]
    par: list[int]

    @classmethod
    def of(cls, record: Record, par: Record) -> "ParResult":
        return cls(record, scores_of(record), scores_of(par))

    @property
    def leads(self) -> list[int]:
        """The margin over par in each hand that both have played. Above 0, the player leads."""
        sign = -1 if self.record.game.lowest_wins(self.record.rules) else 1
        return [sign * (own - par) for own, par in zip(self.yours, self.par, strict=False)]

    @property
    def complete(self) -> bool:
        """Whether par is known for every hand that the player has finished."""
        return len(self.par) >= len(self.yours)

    @property
    def credited(self) -> bool:
        """Whether the player played every hand to its end, and made every move."""
        return self.record.finished and not why_not_credited(self.record)

    def outcome(self, rival: str) -> str:
        """Describe the overall margin, as in "3 chips ahead of expert"."""
        lead = sum(self.leads)
        noun = self.record.game.score_noun(self.record.rules)
        if not lead:
            return f"level with {rival}"
        side = "ahead of" if lead > 0 else "behind"
        return f"{count(abs(lead), noun)} {side} {rival}"


def mark_for(lead: int) -> str:
    """Return the symbol for a hand that was won, lost or level."""
    if lead == 0:
        return "="
    return "▲" if lead > 0 else "▼"


def scores_of(record: Record) -> list[int]:
    """Return the score of the player's seat in each finished hand."""
    return [hand.result.scores[SEAT] for hand in record.hands if hand.result]


def _rival_levels(record: Record) -> list[str]:
    return [player.level for seat, player in enumerate(record.players) if seat != SEAT]


def may_replace(path: Path) -> bool:
    """Whether a file may be overwritten. One that is newer or unreadable may be sound, so no."""
    try:
        load(path)
    except BadFile as error:
        return error.trouble in ("damaged", "missing")
    return True


class SetDeals(ABC):
    """Some deals, with their par. Each playing of them, the yardstick's too, is a game file.

    `new_record` is the player's game before the first deal, and `yardstick` the bot's level.
    """

    def __init__(self, new_record: Record, yardstick: str, par_path: Path) -> None:
        self.game = new_record.game
        self.new_record = new_record
        self.notice = ""
        """What became of a damaged file."""
        self._par_path = par_path
        stored_par = self.read(par_path, people=())
        self._par_session = self.play(stored_par or with_yardstick(new_record, yardstick), None)

    @abstractmethod
    def play(self, record: Record, file: GameFile | None) -> Session:
        """Return the session that goes on with a game of these deals."""

    @property
    def par(self) -> Record:
        """The yardstick's game, as far as it has got."""
        return self._par_session.record

    def fits(self, record: Record, people: Sequence[int] = (SEAT,)) -> bool:
        """Whether a game has these deals' rules and rivals, with people in just those seats."""
        return (
            record.rules == self.new_record.rules
            and record.opening == self.new_record.opening
            and record.humans == people
            and _rival_levels(record) == _rival_levels(self.new_record)
        )

    def read(self, path: Path, people: Sequence[int] = (SEAT,)) -> Record | None:
        """Return the game in a file, or None if that is missing, bad or of other deals."""
        with suppress(BadFile):
            record = load(path)
            return record if self.fits(record, people) else None
        return None

    def open(self, path: Path) -> Session:
        """Open the player's game in that file where it was left, or begin it.

        A damaged file is put aside, and play goes on from its last good move. Raises BadFile for
        one that may be sound: it is newer, or can't be read just now.
        """
        self._make_folder()
        try:
            file, record = GameFile.open(path)
        except BadFile as error:
            if error.trouble == "missing":
                return self._in_new_file(path, self.new_record)
            if error.trouble != "damaged":
                raise
            self._set_aside(path, "was damaged")
            good = error.good if error.good and self.fits(error.good) else self.new_record
            return self._in_new_file(path, good)
        if not self.fits(record):
            self._set_aside(path, "held another game")
            return self._in_new_file(path, self.new_record)
        return self.play(record, file)

    def _make_folder(self) -> None:
        with suppress(OSError):  # The first save will report it.
            make_folder(self._par_path.parent)

    def _in_new_file(self, path: Path, record: Record) -> Session:
        return self.play(record, GameFile.create(record, path))

    def _set_aside(self, path: Path, fault: str) -> None:
        """Rename a bad file out of the way, and say so in `notice`."""
        try:
            self.notice = f"Its file {fault}, and is kept as {set_aside(path).name}."
        except OSError as error:
            raise BadFile(
                path, f"it {fault}, and can't be put aside: {failure_reason(error)}"
            ) from None

    async def work_out_par(self, on_hand: Callable[[], object]) -> None:
        """Play the yardstick's game in the background. After each hand, save and call `on_hand`."""
        session = self._par_session
        while not session.record.finished:
            session.advance()
            while (seat := session.record.to_act) is not None:
                session.submit(seat, *await in_thread(session.planner(seat), "advice"))
            self._save_par()
            on_hand()

    def _save_par(self) -> None:
        if may_replace(self._par_path):
            with suppress(OSError):  # It can be worked out again.
                write_atomic(self._par_path, dumps(self.par).encode(), durable=False)

    def compare(self, record: Record) -> ParResult:
        """Set one of the player's games beside par."""
        return ParResult.of(record, self.par)
