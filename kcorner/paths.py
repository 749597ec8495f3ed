"""Where kcorner keeps its files. Nothing here creates a folder."""

import os
from pathlib import Path


def _folder(kind: str) -> Path:
    if home := os.environ.get("KCORNER_HOME"):
        return Path(home).expanduser().absolute()
    import platformdirs  # Only here: it costs start-up time.

    folder: Path = getattr(platformdirs, f"user_{kind}_path")("kcorner", appauthor=False)
    return folder


def data_dir() -> Path:
    return _folder("data")


def config_dir() -> Path:
    return _folder("config")


def cache_dir() -> Path:
    return _folder("cache")


def saves_dir() -> Path:
    return data_dir() / "saves"


def shipped(name: str) -> Path:
    """A data folder that ships with kcorner: inside a wheel, or beside the package in a clone."""
    package = Path(__file__).parent
    packed = package / "_data" / name
    return packed if packed.is_dir() else package.parent / name
