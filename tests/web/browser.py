"""Debian's Chromium as a phone, and the checks that any state of the page must pass."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

import kcorner.web

STATIC = Path(kcorner.web.__file__).parent / "static"
AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
SIZES = ((360, 640), (390, 844), (844, 390), (820, 1180), (1280, 800))
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-quic")

# What is too small to tap, sticks out of the window, or is cut off by the felt.
_FAULTS_OF_LAYOUT = """() => {
  const faults = [];
  const root = document.documentElement;
  if (root.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const element of document.querySelectorAll("button, input, select")) {
    const box = element.getBoundingClientRect();
    const name = element.id || element.textContent;
    if (!box.width) continue;
    if (Math.min(box.width, box.height) < 43.5) faults.push(`${name} is small`);
    const isOut = box.left < -1 || box.right > innerWidth + 1;
    if (isOut && !element.closest("#sheet")) faults.push(`${name} sticks out`);
    if (element.closest("#bar") && element.scrollWidth > element.clientWidth + 1) {
      faults.push(`${name} is cut`);
    }
  }
  const prompt = document.querySelector("#prompt");
  if (prompt?.scrollHeight > prompt?.clientHeight + 1) faults.push("the prompt is cut");
  const felt = document.querySelector("#felt")?.getBoundingClientRect();
  for (const card of document.querySelectorAll("#layout .card, #piles .card")) {
    const box = card.getBoundingClientRect();
    if (box.top < felt.top || box.bottom > felt.bottom) faults.push("a pile is cut");
    if (box.width < 32) faults.push("a pile is small");
  }
  for (const label of document.querySelectorAll("#layout small")) {
    if (label.offsetWidth > label.parentElement.offsetWidth + 6) faults.push("labels collide");
  }
  const bar = document.querySelector("#bar")?.getBoundingClientRect();
  if (bar?.bottom > innerHeight + 1) faults.push("the buttons are out of sight");
  return [...new Set(faults)];
}"""


def require(thing, name):
    """Skip the test if something isn't installed, except in CI."""
    if not thing:
        assert not os.environ.get("KCORNER_REQUIRE_BROWSER"), f"{name} is not installed"
        pytest.skip(f"{name} is not installed")
    return thing


@contextmanager
def chromium():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        require(False, "playwright")
    program = require(shutil.which("chromium"), "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        try:
            yield browser
        finally:
            browser.close()


def new_phone(browser, size=SIZES[1], **options):
    viewport = dict(zip(("width", "height"), size, strict=True))
    return browser.new_context(viewport=viewport, has_touch=True, is_mobile=True, **options)


def showing(context, frame):
    """Open the real page on a mock of the host, which sends that one frame. None stays at Join."""

    def serve(route):
        route.fulfill(path=STATIC / (route.request.url.rpartition("/")[2] or "index.html"))

    def talk(socket):
        socket.on_message(
            lambda message: socket.send(json.dumps([frame]) if "code" in message else "")
        )

    page = context.new_page()
    page.route("**/*", serve)
    page.route_web_socket("**/socket", talk)
    page.goto("http://127.0.0.1/#code")
    if frame:
        page.get_by_role("button", name="Join").tap()
        page.wait_for_selector("#page")
    return page


def resize(page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def faults_of_layout(page):
    return page.evaluate(_FAULTS_OF_LAYOUT)


def serious_findings(page):
    """Return what axe-core calls serious or critical."""
    require(AXE.exists(), "axe-core")
    page.evaluate(AXE.read_text())
    violations = page.evaluate("axe.run()")["violations"]
    return [
        (each["id"], [node["html"] for node in each["nodes"]][:3])
        for each in violations
        if each["impact"] in ("serious", "critical")
    ]
