"""A player's preferences, in settings.toml."""

from kcorner.settings.store import load_settings, save_settings, settings_path
from kcorner.settings.values import PACES, SORTS, SYMBOLS, Settings

__all__ = [
    "PACES",
    "SORTS",
    "SYMBOLS",
    "Settings",
    "load_settings",
    "save_settings",
    "settings_path",
]
