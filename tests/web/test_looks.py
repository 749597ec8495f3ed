"""Every state of the page in Chromium, at every size: nothing is small, cut or inaccessible."""

import pytest

from tests.web.browser import (
    SIZES,
    chromium,
    faults_of_layout,
    new_phone,
    resize,
    serious_findings,
    showing,
)
from tests.web.pictures import frame_of
from tests.web.scenes import SCENES

pytestmark = pytest.mark.slow

LARGE_TEXT = "document.documentElement.style.fontSize = '24px'"
# For each card of the hand, how much of its width and of its height no other card covers.
UNCOVERED = """() => [...document.querySelectorAll(".held")].map((card) => {
  const box = card.getBoundingClientRect();
  const shows = (x, y) => document.elementFromPoint(x, y)?.closest(".held") === card;
  const count = (size, test) => Array.from({ length: size }, (_, at) => at).filter(test).length;
  return [
    count(box.width + 1, (at) => shows(box.x + at, box.y + 20)),
    count(box.height + 1, (at) => shows(box.x + 12, box.y + at)),
  ];
})"""


@pytest.mark.parametrize("part", range(6))
def test_every_scene_fits_every_size_and_axe_finds_nothing_serious(part):
    frames = {name: name and frame_of(name) for name in ["", *SCENES][part::6]}
    found = {}
    with chromium() as browser:
        for name, frame in frames.items():
            with new_phone(browser, reduced_motion="reduce") as phone:
                page = showing(phone, frame)
                for size in SIZES:
                    resize(page, size)
                    found[name, size] = faults_of_layout(page)
                    if size in (SIZES[0], SIZES[-1]):
                        found[name, size] += serious_findings(page)
                page.evaluate(LARGE_TEXT)
                resize(page, SIZES[0])
                found[name, "large text"] = faults_of_layout(page)
    faults = [f"{where}: {each}" for where, faults in found.items() for each in faults]
    assert not faults, "\n".join(faults)


def test_the_checks_notice_a_button_that_is_small_wide_and_nameless():
    frame = frame_of("menu")
    with chromium() as browser:
        page = showing(new_phone(browser), frame)
        page.locator("#leave").evaluate(
            "e => { e.textContent = ''; e.style.cssText = 'width: 900px; min-height: 20px' }"
        )
        assert faults_of_layout(page) == ["leave is small", "leave sticks out"]
        assert [rule for rule, _ in serious_findings(page)] == ["button-name"]


def test_a_card_shows_a_fingers_width_unless_the_hand_is_huge():
    frames = {44: frame_of("liverpool_going_down"), 28: frame_of("liverpool_29_cards")}
    with chromium() as browser:
        for narrowest, frame in frames.items():
            page = showing(new_phone(browser, reduced_motion="reduce"), frame)
            for size in SIZES:
                resize(page, size)
                widths, heights = zip(*page.evaluate(UNCOVERED), strict=True)
                assert min(widths) >= narrowest and min(heights) >= 44, size
                assert page.locator("#felt").bounding_box()["height"] >= 220
                assert page.evaluate("document.documentElement.scrollHeight") <= size[1]
