"""Remake the README's picture from the real app: python -m tests.ui.screenshot"""

import os
import tempfile
from pathlib import Path

from kcorner.saves import load
from kcorner.session import Session
from tests.ui.harness import SAMPLES, Player, false_clock
from tests.ui.snapshots import picture

PICTURE = Path(__file__).parents[2] / "docs" / "table.svg"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, false_clock():
        os.environ["KCORNER_HOME"] = home
        session = Session(load(SAMPLES / "chips-mid-turn.toml").rewound(1, 9))
        PICTURE.write_text(picture(Player(session)), encoding="utf-8")
