"""Where kcorner keeps its files. Nothing here creates a folder."""

import os
import sys
from pathlib import Path
from typing import Literal

_OLDER_MAC_FOLDER = "~/Library/Application Support/kcorner"
"""Where games and settings were on macOS, before platformdirs followed the XDG variables there."""


def _folders(kind: Literal["data", "config", "cache"]) -> list[Path]:
    """Return the folders that hold one kind of file. New files go in the first.

    There are two only on a Mac that has both the usual folder and the older one.
    """
    if home := os.environ.get("KCORNER_HOME"):
        return [Path(home).expanduser().absolute()]
    import platformdirs  # Only here: it costs start-up time.

    usual: Path = getattr(platformdirs, f"user_{kind}_path")("kcorner", appauthor=False)
    if sys.platform != "darwin" or kind == "cache":
        return [usual]
    older = Path(os.path.expanduser(_OLDER_MAC_FOLDER))
    existing = [folder for folder in (usual, older) if os.path.isdir(folder)]
    return existing or [usual]


def data_dir() -> Path:
    return _folders("data")[0]


def config_dir() -> Path:
    return _folders("config")[0]


def cache_dir() -> Path:
    return _folders("cache")[0]


def saves_dir() -> Path:
    return data_dir() / "saves"


def other_saves_dirs() -> list[Path]:
    """Return any folder besides `saves_dir` whose games are listed, as on some Macs."""
    usual, *others = [folder / "saves" for folder in _folders("data")]
    return [other for other in others if os.path.realpath(other) != os.path.realpath(usual)]


def hosting_dir() -> Path:
    return data_dir() / "hosting"


def shipped(name: str) -> Path:
    """Return a data folder that ships with kcorner: in a wheel, or beside a clone's package."""
    package = Path(__file__).parents[1]
    in_wheel = package / "_data" / name
    return in_wheel if in_wheel.is_dir() else package.parent / name
