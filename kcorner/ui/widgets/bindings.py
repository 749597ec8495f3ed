"""Our action ids as Textual's bindings, and finding the action that a key means on a screen."""

from typing import Any, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.screen import Screen

from kcorner.controls.keys import ACTIONS, Keymap, key_in_place_of
from kcorner.ui.terminal.internals import bindings_in_force

ALWAYS_ON = ("any.quit", "any.suspend", "any.redraw", "any.chat")
"""The actions that work on any screen, at any time."""


def bindings(ids: str, **actions: str) -> list[BindingType]:
    """Return the bindings for space-separated action ids, or for whole contexts such as "kings".

    `any.up` runs `action_up`, or else the action given as `up=`. The wheel follows up and down.
    """
    wanted = ids.split()
    found: list[BindingType] = []
    for action_id, (keys, about) in ACTIONS.items():
        context, _, name = action_id.partition(".")
        if action_id not in wanted and context not in wanted:
            continue
        plain_name = name.removeprefix("wheel_")
        action = actions.get(name) or actions.get(plain_name, plain_name)
        priority = action_id in ALWAYS_ON
        found.append(Binding(_key_list(keys), action, about, priority=priority, id=action_id))
    return found


def textual_keymap(keymap: Keymap) -> dict[str, str]:
    """Return a player's changes to the default keys, as `App.set_keymap` takes them."""
    # An action whose keys have all been taken is bound to its own id, which no key sends.
    keyless = {action: (action,) for action, keys in keymap.keys.items() if not keys}
    changed = keyless | keymap.rebound
    return {action: _key_list(keys) for action, keys in changed.items()}


def _key_list(keys: tuple[str, ...]) -> str:
    """Return keys as a `Binding` takes them."""
    return ",".join("comma" if key == "," else key for key in keys)


def _key_event(char: str) -> events.Key:
    """Return the event for typing a character, with Textual's name for its key."""
    (binding,) = Binding.make_bindings([(_key_list((char,)), "")])
    return events.Key(binding.key, char)


class BoundAction(NamedTuple):
    """An action, and the widget, screen or app that binds it."""

    action: str
    node: DOMNode


def action_for_key(screen: Screen[Any], key: str) -> BoundAction | None:
    """Return the action that a key would run on this screen now, if any."""
    for node, bound in bindings_in_force(screen):
        for binding in bound.key_to_bindings.get(key, ()):
            return BoundAction(binding.action, node)
    return None


def action_with_id(screen: Screen[Any], action_id: str) -> BoundAction | None:
    """Return the action that an id such as "any.back" stands for on this screen now, if any."""
    for node, bound in bindings_in_force(screen):
        for _, binding in bound:
            if binding.id == action_id:
                return BoundAction(binding.action, node)
    return None


def keys_meant_by(screen: Screen[Any], event: events.Key) -> list[events.Key]:
    """Return the key itself if it is bound or is text, or else what the player likely meant."""
    if event.key[:-1] == "alt+" and not action_for_key(screen, event.key):
        # A terminal sends Alt+x just as it sends Esc and then x.
        return [events.Key("escape", None), *keys_meant_by(screen, _key_event(event.key[-1]))]
    if is_unused_letter(screen, event):
        # Caps Lock may be on, or the keyboard set to another alphabet.
        same_place = _key_event(key_in_place_of(event.character or ""))
        if action_for_key(screen, same_place.key):
            return [same_place]
    return [event]


def is_unused_letter(screen: Screen[Any], event: events.Key) -> bool:
    """Return whether the key is a letter that is neither bound nor typed into a field."""
    if not (event.character or "").isalpha() or action_for_key(screen, event.key):
        return False
    return not (screen.focused and screen.focused.check_consume_key(event.key, event.character))
