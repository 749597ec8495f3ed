"""A player's preferences, in settings.toml."""

from kcorner.storage.settings.store import load_settings, save_settings, settings_path
from kcorner.storage.settings.values import PACES, SORTS, SYMBOLS, Settings

__all__ = [
    "PACES",
    "SORTS",
    "SYMBOLS",
    "Settings",
    "load_settings",
    "save_settings",
    "settings_path",
]
