"""One player's settings, and the keys and the look that follow from them."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, cast

from kcorner.controls.keys import Keymap
from kcorner.storage.files import failure_reason
from kcorner.storage.settings import Settings, load_settings, save_settings
from kcorner.storage.settings.themes import (
    DEFAULT_THEME,
    PLAIN_THEME,
    BadTheme,
    Theme,
    load_theme,
    shipped_theme,
)
from kcorner.storage.settings.values import guest_settings
from kcorner.ui.draw.look import Abilities, Depth, Look


class GuestSettings(NamedTuple):
    """The settings that a guest has changed so far, and the way to have the club keep more."""

    changed: Mapping[str, Any]
    store: Callable[[Mapping[str, object]], None]


class Preferences:
    """A player's settings, keymap and look, and any problems that came up in reading them.

    A `guest` touches none of this machine's settings or themes.
    """

    def __init__(
        self, abilities: Abilities, force_ascii: bool = False, guest: GuestSettings | None = None
    ) -> None:
        self._abilities = abilities
        self._force_ascii = force_ascii
        self._guest = guest
        self.settings: Settings
        if guest is None:
            self.settings, problems = load_settings()
        else:
            self.settings = guest_settings(guest.changed)
            problems = []
        self.keymap = Keymap(self.settings.keys)
        self.look, theme_problems = self._make_look()
        self.problems = [*problems, *self.keymap.problems, *theme_problems]

    def change(self, **changes: Any) -> str:
        """Apply and save new values of some settings. Return what went wrong, or ""."""
        self.settings = replace(self.settings, **changes)
        self.look, problems = self._make_look()
        if self._guest:
            self._guest.store(changes)
            return ""
        try:
            save_settings(**changes)
        except OSError as error:
            return f"The settings were not saved: {failure_reason(error)}."
        return " ".join(problems)

    def stop_offering_guide(self, game: str) -> None:
        """Note that the player has seen this game's guided hand."""
        if game not in self.settings.guided:
            self.change(guided=(*self.settings.guided, game))

    def _make_look(self) -> tuple[Look, list[str]]:
        """Return the look that the settings ask for, and any problems with its theme."""
        abilities = Abilities(self._depth(), self._is_ascii_only())
        theme, problems = self._read_theme()
        has_shades = any("#" in colour for colour in theme.colours.values())
        if abilities.depth == "16" and has_shades:
            theme = shipped_theme(PLAIN_THEME)  # Sixteen colours would turn its shades to mud.
        return Look(theme, abilities, self.settings.four_colour), problems

    def _depth(self) -> Depth:
        if self.settings.colour_depth == "auto":
            return self._abilities.depth
        return cast(Depth, self.settings.colour_depth)

    def _is_ascii_only(self) -> bool:
        if self._force_ascii or self.settings.symbols == "ascii":
            return True
        if self.settings.symbols == "unicode":
            return False
        return self._abilities.ascii_only

    def _read_theme(self) -> tuple[Theme, list[str]]:
        """Return the chosen theme and its warnings, or the default one and why."""
        read = shipped_theme if self._guest else load_theme
        try:
            theme = read(self.settings.theme)
        except BadTheme as error:
            return shipped_theme(DEFAULT_THEME), [str(error)]
        return theme, list(theme.warnings)
