"""Take pictures of the page, to look at: python -m tests.web.pictures FOLDER [SCENE...]

Each scene gets one picture, with the page at every size side by side. With no arguments, this
remakes the manual's picture instead.
"""

import base64
import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from kcorner.live import background
from tests.false_clock import FalseClockLoop
from tests.web.browser import SIZES, chromium, new_phone, resize, showing
from tests.web.scenes import SCENES

_MANUAL = Path(__file__).parents[2] / "docs" / "phones.png"
_IN_THE_MANUAL = ("kings_card_chosen", "liverpool_swap", "kings_summary")


def frame_of(name):
    loop = FalseClockLoop()
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, KCORNER_HOME=home),
        patch.object(background, "start_thread", lambda run: run()),
    ):
        frame = SCENES[name](loop).frames[-1]
        loop.finish()
    return frame


def shots(browser, frame, sizes):
    with new_phone(browser, reduced_motion="reduce") as phone:
        page = showing(phone, frame)
        for size in sizes:
            resize(page, size)
            yield page.screenshot()


def side_by_side(browser, pictures, path, width):
    sources = (base64.b64encode(picture).decode() for picture in pictures)
    images = "".join(f'<img src="data:image/png;base64,{source}">' for source in sources)
    style = "margin: 0; display: flex; flex-wrap: wrap; align-items: start; gap: 12px"
    with browser.new_context(viewport={"width": width, "height": 100}) as context:
        page = context.new_page()
        page.set_content(f'<body style="{style}">{images}</body>')
        page.screenshot(path=path, full_page=True, omit_background=True)


def main(folder=None, *names):
    frames = {name: frame_of(name) for name in (names or SCENES if folder else _IN_THE_MANUAL)}
    with chromium() as browser:
        if folder is None:
            size = (360, 700)
            pictures = [shot for frame in frames.values() for shot in shots(browser, frame, [size])]
            side_by_side(browser, pictures, _MANUAL, 3 * size[0] + 24)
            return
        for name, frame in {**({} if names else {"join": None}), **frames}.items():
            pictures = list(shots(browser, frame, SIZES))
            side_by_side(browser, pictures, Path(folder) / f"{name}.png", 2120)


if __name__ == "__main__":
    main(*sys.argv[1:])
