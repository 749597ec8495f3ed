"""Every action with its keys, and a person's rebinding of them.

An action's id is `context.name`. Screens make their `BINDINGS` from this one list, so that a
rebinding can be checked, and the help written, without loading every screen. A new action goes in
both `ACTIONS` and `ADDED_LATER`.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kcorner.core.text import quote
from kcorner.games.catalog import GAMES


class Action(NamedTuple):
    """An action's default keys, and its line in the help. One with no line is left out."""

    keys: tuple[str, ...]
    about: str


def _action(keys: str, about: str = "") -> Action:
    return Action(tuple(keys.split()), about)


# The rank that each key selects. Capital A is left out, since it is one of `_ARROW_FRAGMENTS`.
RANK_KEYS = {key: rank for rank, key in enumerate("a23456789tjqk", 1)}
RANK_KEYS |= {"0": 10, "1": 10}
RANK_KEYS |= {key.upper(): RANK_KEYS[key] for key in "tjqk"}

ACTIONS = {
    "any.left": _action("left"),
    "any.right": _action("right"),
    "any.up": _action("up"),
    "any.down": _action("down"),
    "any.first": _action("home"),
    "any.last": _action("end"),
    "any.page_up": _action("pageup"),
    "any.page_down": _action("pagedown"),
    "any.wheel_up": _action("wheel_up"),
    "any.wheel_down": _action("wheel_down"),
    "any.confirm": _action("enter"),
    "any.help": _action("? f1", "Help"),
    "any.back": _action("escape", "Back out"),
    "any.quit": _action("ctrl+q ctrl+c", "Quit at once; the game is saved"),
    "any.suspend": _action("ctrl+z", "Suspend to the shell"),
    "any.redraw": _action("ctrl+l", "Draw the screen afresh"),
    "any.chat": _action("ctrl+t", "Say something to the table, from any screen"),
    "table.rank": Action(tuple(RANK_KEYS), ""),
    "table.undo": _action("u", "Take back a move in this turn"),
    "table.hint": _action("h", "Hint"),
    "table.view": _action("v", "See everything that is known"),
    "table.next_pane": _action("tab", "Next pane"),
    "table.previous_pane": _action("shift+tab"),
    "table.guide": _action("g", "Play a short guided hand"),
    "friends.chat": _action("c", "Say something to the table"),
    "friends.people": _action("p", "Who is here; stand-ins, standings, and putting the game aside"),
    "lobby.invite": _action("i", "Invite somebody"),
    "lobby.copy": _action("c", "Copy a friend's line; on any other row, chat"),
    "lobby.link": _action("l", "Copy a friend's link, for a phone"),
    "lobby.qr_code": _action("q", "Show that link as a QR code"),
    "lobby.rename": _action("r", "Rename the member"),
    "lobby.revoke": _action("x", "Revoke the line, and make a new one"),
    "lobby.remove": _action("d delete", "Remove the member"),
    "lobby.without": _action("w", "Start without those who are awaited"),
    "lobby.standings": _action("s", "The standings, and every game to replay"),
    "table.skip": _action("f"),
    "kings.pile": _action("m", "Select a pile that can move; again for the next"),
    "kings.end_turn": _action("space", "End the turn"),
    "kings.north": _action("n"),
    "kings.east": _action("e"),
    "kings.south": _action("s"),
    "kings.west": _action("w"),
    "kings.north_west": _action("i"),
    "kings.north_east": _action("o"),
    "kings.south_east": _action("x"),
    "kings.south_west": _action("z"),
    "liverpool.draw": _action("space", "Draw, pass a buy or a call, or after the draw pick a card"),
    "liverpool.discard": _action("d", "Discard the selected card"),
    "liverpool.buy": _action("b", "Buy the discard, or ask for it in a bot's turn"),
    "liverpool.no_buys": _action(
        "n", "Decline all buys for the rest of the deal; again to be asked"
    ),
    "liverpool.good_buys": _action("i", "Be stopped for every buy; again for only those that help"),
    "liverpool.other_way": _action("m", "The next way to go down or lay off"),
    "liverpool.lay_all": _action("l", "Lay off everything that fits"),
    "liverpool.joker": _action("w *", "Select a wild card"),
    "liverpool.sort": _action("s", "Sort by meld, by rank or by suit"),
    "liverpool.move_left": _action(", < shift+left", "Move the selected card left"),
    "liverpool.move_right": _action(". > shift+right", "Move the selected card right"),
    "liverpool.group": _action("/", "Group the picked cards, or open or close a gap at the cursor"),
    "form.list": _action("space", "Open the list of a row marked ▼"),
    "home.new": _action("n"),
    "home.host": _action("f"),
    "home.guide": _action("g"),
    "home.puzzle": _action("p", "A puzzle: go out in one turn, or win by force (kcorner puzzle)"),
    "home.daily": _action("d", "The daily deal, scored against expert (kcorner daily)"),
    "home.ladder": _action("l", "The ladder: a lesson and a match on each rung (kcorner ladder)"),
    "home.history": _action("h"),
    "home.stats": _action("t"),
    "home.settings": _action("s"),
    "result.replay": _action("r", "Replay the hand"),
    "result.coach": _action("c", "Ask the coach about the hand"),
    "result.verdict": _action("v", "The coach's verdict on the session"),
    "result.sheet": _action("s", "Score sheet"),
    "result.skip": _action("f"),
    "replay.play": _action("space", "Play or pause"),
    "replay.faster": _action("+ =", "Faster"),
    "replay.slower": _action("-", "Slower"),
    "replay.next_hand": _action("n", "Next hand"),
    "replay.previous_hand": _action("p", "Previous hand"),
    "replay.seat": _action("v tab", "All hands face up, or one seat's view"),
    "replay.coach": _action("c", "Ask the coach"),
    "replay.practise": _action(
        "r", "Retry a marked turn, or else play from here as a practice game"
    ),
    "replay.export": _action("x", "Export the hand"),
    "history.search": _action("/", "Search by name, date, rules, level or result"),
    "history.game": _action("g", "Show one game only"),
    "history.state": _action("s", "Show one state only"),
    "history.replay": _action("r", "Replay the session"),
    "history.resume": _action("p", "Play on from where it stopped"),
    "history.delete": _action("d delete", "Move the session to the trash"),
    "history.undo": _action("u", "Bring back the session just deleted"),
    "history.trash": _action("t", "Open the trash"),
    "sheet.replay": _action("r", "Replay the hand"),
    "sheet.coach": _action("c", "Ask the coach about the hand"),
    "sheet.export": _action("x", "Export the hand"),
    "sheet.chart": _action("v tab", "The chart alone, or the scores again"),
    "sheet.resume": _action("p", "From the history: play on from where it stopped"),
    "sheet.delete": _action("d delete", "From the history: move the session to the trash"),
    "stats.section": _action("v tab", "Progress, wins or opponents"),
    "coach.practise": _action("r", "Retry the turn, and hear whether that is better"),
    "coach.seat": _action("v tab", "Review another seat"),
    "verdict.retry": _action("r", "Retry the turn"),
    "verdict.seat": _action("v tab", "The verdict on another seat"),
    "daily.copy": _action("c", "Copy the line to share"),
    "daily.replay": _action("r", "Replay your hands"),
    "daily.expert": _action("e", "Watch expert play the same hands"),
    "daily.again": _action("a", "Play them again; your first result stands"),
    "daily.verdict": _action("v", "The coach's verdict on your play"),
    "ladder.lesson": _action("l", "Play the rung's lesson"),
    "ladder.match": _action("m", "Play the rung's match"),
    "ladder.results": _action("r", "Your matches on the rung, to replay"),
    "ladder.game": _action("tab v", "The other game's ladder"),
    "match.verdict": _action("v", "The coach's verdict on your play"),
    "match.replay": _action("r", "Replay your hands"),
    "match.par": _action("e", "Watch the bot that set par play the same hands"),
}

# These actions can't be rebound.
_FIXED = ("table.rank", "any.back", "any.quit", "any.suspend")
# A slow link can split an arrow key into Esc and these, so they must never do anything.
_ARROW_FRAGMENTS = frozenset("[ABCDOHF")
_NAMED_KEYS = {"enter", "space", "tab", "backspace", "delete", "insert", "home", "end"}
_NAMED_KEYS |= {"left", "right", "up", "down", "pageup", "pagedown", "wheel_up", "wheel_down"}
_NAMED_KEYS |= {f"f{number}" for number in range(1, 13)}
_LABELS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "escape": "Esc", "delete": "Del"}
_LABELS |= {"pageup": "PgUp", "pagedown": "PgDn", "backspace": "Bksp"}
# These are the actions that the first release lacked. Add every new one here too.
# Their default keys give way to a person's stored bindings, which may be older than they are.
ADDED_LATER = (
    "form.list",
    "stats.section",
    "friends.chat",
    "friends.people",
    "home.host",
    "home.puzzle",
    "home.daily",
    "daily.copy",
    "daily.replay",
    "daily.expert",
    "daily.again",
    "any.redraw",
    "result.verdict",
    "verdict.retry",
    "verdict.seat",
    "daily.verdict",
    "home.ladder",
    "ladder.lesson",
    "ladder.match",
    "ladder.results",
    "ladder.game",
    "match.verdict",
    "match.replay",
    "match.par",
    "any.chat",
    "lobby.invite",
    "lobby.rename",
    "lobby.remove",
    "lobby.without",
    "lobby.standings",
    "lobby.link",
    "lobby.qr_code",
)
# Most terminals send these keys just the same with Ctrl, Shift or Alt held.
_IGNORE_MODIFIERS = ("enter", "space", "tab", "backspace")
# With Ctrl, the missing letters h, i, j and m are sent as Backspace, Tab and Enter.
_CTRL_LETTERS = "abcdefgklnopqrstuvwxyz"
# The Latin key in the place of each letter of the Russian and Ukrainian layouts.
_LATIN = dict(zip("йцукенгшщзфывапролдячсмитьбюі", "qwertyuiopasdfghjklzxcvbnm,.s", strict=True))


def key_in_place_of(letter: str) -> str:
    """Return the key in that letter's place on a Latin keyboard, with Caps Lock off."""
    return _LATIN.get(letter.lower(), letter.lower())


def key_label(key: str) -> str:
    """Return a key as it is shown, such as "Ctrl+Q" or "PgDn"."""
    if len(key) == 1:
        return key
    return "+".join(_LABELS.get(part, part.title()) for part in key.split("+"))


def _is_key(key: str) -> bool:
    """Return whether this is a key's name or a printable character, with at most one modifier."""
    modifier, _, base = key.partition("+")
    if modifier in ("ctrl", "shift", "alt"):
        key = base
    if len(key) == 1:
        return key.isprintable() and key != " "
    return key in _NAMED_KEYS


def _can_be_sent(key: str) -> bool:
    """Return whether most terminals can tell this key from others. Shift+p, say, comes as P."""
    modifier, _, base = key.partition("+")
    if not base or key == "shift+tab":
        return True
    if len(base) > 1:
        return base not in _IGNORE_MODIFIERS and not base.startswith("wheel")
    if modifier == "ctrl":
        return base in _CTRL_LETTERS
    return modifier == "alt"


def _share_a_page(action: str, other: str) -> bool:
    """Return whether some page listens to both of these actions."""
    contexts = {action.partition(".")[0], other.partition(".")[0]}
    if len(contexts) == 1 or "any" in contexts:
        return True
    if contexts <= set(GAMES):  # No table has two games.
        return False
    return contexts <= {"table", "friends", *GAMES}


def _fault(action: str, keys: Sequence[str]) -> str | None:
    """Return why the action can't have these keys, whatever the other actions have."""
    if action not in ACTIONS:
        return "there is no such action"
    if action in _FIXED:
        return "its keys are fixed"
    if not keys:
        return "it needs a key"
    for key in keys:
        if key in _ARROW_FRAGMENTS or key == "escape":
            return f"a slow link can send {quote(key)} as part of an arrow key"
        if not _is_key(key):
            return f"{quote(key)} is not a key"
    return None


class Keymap:
    """The keys of every action, after a person's rebinding.

    A rebinding that is wrong or clashes is reported in `problems`, and that action alone keeps
    its default keys.
    """

    def __init__(self, rebound: Mapping[str, Sequence[str]]) -> None:
        self.problems: list[str] = []
        self.rebound: dict[str, tuple[str, ...]] = {}
        """The rebindings that took effect."""
        for action, given in rebound.items():
            if keys := self._usable_keys(action, given):
                self.rebound[action] = keys
        defaults = self._default_keys()
        # Dropping a rebinding brings its default keys back, and those may clash in their turn.
        while clashing := self._report_a_clash(defaults | self.rebound):
            del self.rebound[clashing]
        self.keys = defaults | self.rebound

    def _usable_keys(self, action: str, given: Sequence[str]) -> tuple[str, ...]:
        """Return those of the given keys that the action can have, and report the rest."""
        keys = [key if len(key) == 1 else key.strip().lower() for key in given]
        if fault := _fault(action, keys):
            self._report(action, fault)
            return ()
        for key in keys:
            if not _can_be_sent(key):
                self.problems.append(
                    f"{quote(key)} is not used for {quote(action)}: most terminals send it "
                    "as another key."
                )
        return tuple(filter(_can_be_sent, keys))

    def _default_keys(self) -> dict[str, tuple[str, ...]]:
        """Return each action's default keys, less any that a newer action has had to give up."""
        defaults = {action: entry.keys for action, entry in ACTIONS.items()}
        for action in ADDED_LATER:
            for other, taken in self.rebound.items():
                if _share_a_page(action, other):
                    defaults[action] = tuple(key for key in defaults[action] if key not in taken)
        return defaults

    def _report_a_clash(self, keys: Mapping[str, Sequence[str]]) -> str | None:
        """Report and return the first rebound action that shares a key with another on its page."""
        for action in self.rebound:
            for other in keys:
                shared = set(keys[action]) & set(keys[other])
                if other != action and shared and _share_a_page(action, other):
                    self._report(action, f"{quote(min(shared))} is taken by {other}")
                    return action
        return None

    def _report(self, action: str, fault: str) -> None:
        self.problems.append(f"The keys for {quote(action)} were not changed: {fault}.")

    def label(self, actions: str) -> str:
        """Return the first key of each of these space-separated actions, as the footer shows it."""
        keys_of_each = [self.keys[action] for action in actions.split()]
        labels = [key_label(keys[0]) for keys in keys_of_each if keys]
        all_signs = set("".join(labels)) <= set("←→↑↓+-")
        separator = "" if all_signs else "/"
        return separator.join(labels)
