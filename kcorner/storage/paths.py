"""Where kcorner keeps its files. Nothing here creates a folder."""

import os
import sys
from pathlib import Path


def _former_folder() -> Path | None:
    """Where games and settings were on macOS, before platformdirs followed the XDG variables."""
    if sys.platform == "darwin" and not os.environ.get("KCORNER_HOME"):
        return Path(os.path.expanduser("~/Library/Application Support/kcorner"))
    return None


def _folder(kind: str) -> Path:
    if home := os.environ.get("KCORNER_HOME"):
        return Path(home).expanduser().absolute()
    import platformdirs  # Only here: it costs start-up time.

    folder: Path = getattr(platformdirs, f"user_{kind}_path")("kcorner", appauthor=False)
    former = _former_folder()
    if former and kind != "cache" and not os.path.isdir(folder) and os.path.isdir(former):
        return former
    return folder


def data_dir() -> Path:
    return _folder("data")


def config_dir() -> Path:
    return _folder("config")


def cache_dir() -> Path:
    return _folder("cache")


def saves_dir() -> Path:
    return data_dir() / "saves"


def former_saves_dir() -> Path | None:
    """A second folder of games, on a Mac that has played under both kinds of platformdirs."""
    former = _former_folder()
    if former and os.path.realpath(former / "saves") != os.path.realpath(saves_dir()):
        return former / "saves"
    return None


def hosting_dir() -> Path:
    return data_dir() / "hosting"


def shipped(name: str) -> Path:
    """A data folder that ships with kcorner: inside a wheel, or beside the package in a clone."""
    package = Path(__file__).parents[1]
    packed = package / "_data" / name
    return packed if packed.is_dir() else package.parent / name
