"""Where the games of the ladder's matches are kept."""

from pathlib import Path

from kcorner.practice.ladder.rungs import Rung
from kcorner.storage import paths
from kcorner.storage.saves.rescues import current_file


def ladder_dir() -> Path:
    """Return the matches' folder. Like the daily deals', it is apart from the saves folder."""
    return paths.data_dir() / "ladder"


def _prefix(rung: Rung) -> str:
    return f"{rung.game}-rung-{rung.number}"


def par_path(rung: Rung, deals: int) -> Path:
    return ladder_dir() / f"{_prefix(rung)}-par-{deals}.toml"


def current_match_file(rung: Rung, number: int) -> Path:
    """Return the file that a match is in now, which may be a rescued copy."""
    return current_file(ladder_dir() / f"{_prefix(rung)}-match-{number}.toml")


def last_match_number(rung: Rung) -> int:
    """Return the highest number among the rung's match files, or 0."""
    files = ladder_dir().glob(f"{_prefix(rung)}-match-*.toml")
    numbers = (path.stem.partition("-match-")[2] for path in files)
    return max((int(number) for number in numbers if number.isdecimal()), default=0)
