"""One player's settings, and the keys and the look that follow from them."""

from dataclasses import replace
from typing import Any, cast

from kcorner.controls.keys import Keymap
from kcorner.games.catalog import GAMES
from kcorner.storage.files import why
from kcorner.storage.settings import Settings, load_settings, save_settings
from kcorner.storage.settings.themes import (
    DEFAULT_THEME,
    PLAIN_THEME,
    BadTheme,
    load_theme,
    shipped_theme,
)
from kcorner.ui.draw.look import Abilities, Depth, Look


class Preferences:
    """A guest's are kept only in `unsaved`, and touch none of this machine's settings or themes."""

    def __init__(
        self, abilities: Abilities, force_ascii: bool = False, unsaved: dict[str, Any] | None = None
    ) -> None:
        self._abilities = abilities
        self._force_ascii = force_ascii
        self._unsaved = unsaved
        self.settings: Settings
        if unsaved is None:
            self.settings, problems = load_settings()
        else:
            self.settings = unsaved.get("settings") or Settings(guided=GAMES)
            problems = []
        self.keymap = Keymap(self.settings.keys)
        self.look, theme_problems = self._make_look()
        self.problems = [*problems, *self.keymap.problems, *theme_problems]

    def change(self, **changes: Any) -> str:
        """Apply and keep them. Returns what went wrong, if anything did."""
        self.settings = replace(self.settings, **changes)
        self.look, problems = self._make_look()
        if self._unsaved is not None:
            self._unsaved["settings"] = self.settings
            return ""
        try:
            save_settings(**changes)
        except OSError as error:
            return f"The settings were not saved: {why(error)}."
        return " ".join(problems)

    def stop_offering_guide(self, game: str) -> None:
        if game not in self.settings.guided:
            self.change(guided=(*self.settings.guided, game))

    def _make_look(self) -> tuple[Look, list[str]]:
        settings = self.settings
        abilities = self._abilities
        if settings.colour_depth != "auto":
            abilities = abilities._replace(depth=cast(Depth, settings.colour_depth))
        try:
            theme = (load_theme if self._unsaved is None else shipped_theme)(settings.theme)
            problems = list(theme.warnings)
        except BadTheme as error:
            theme = shipped_theme(DEFAULT_THEME)
            problems = [str(error)]
        if abilities.depth == "16" and any("#" in name for name in theme.colours.values()):
            theme = shipped_theme(PLAIN_THEME)  # Sixteen colours would turn its shades to mud.
        wanted = {"ascii": True, "unicode": False}.get(settings.symbols, abilities.ascii_only)
        abilities = abilities._replace(ascii_only=wanted or self._force_ascii)
        return Look(theme, abilities, settings.four_colour), problems
