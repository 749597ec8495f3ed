"""Remake the README's picture from the real app: python -m tests.ui.screenshot"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from kcorner.ui.opening import begin

from kcorner.saves import load
from kcorner.session import Session
from kcorner.ui.app import KcornerApp
from kcorner.ui.draw.look import Abilities
from tests.ui.harness import SAMPLES

PICTURE = Path(__file__).parents[2] / "docs" / "table.svg"


async def take():
    session = Session(load(SAMPLES / "chips-mid-turn.toml").rewound(1, 9))
    app = KcornerApp(lambda shell: begin(shell, session), Abilities())
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        picture = app.export_screenshot()
    # Some viewers drop leading spaces unless told, and none should fetch a font for this.
    picture = picture.replace("<svg ", '<svg xml:space="preserve" ', 1)
    return re.sub(r"\s*@font-face {.*?}", "", picture, flags=re.DOTALL)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["KCORNER_HOME"] = home
        PICTURE.write_text(asyncio.run(take()), encoding="utf-8")
