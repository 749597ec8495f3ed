"""Chromium as a phone, by taps, beside an `ssh` guest and a bot, through naps and a killed host."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import pytest

from tests.server.table import ClubTable, Table, club_command, key_for
from tests.terminal.window import KCORNER, environment
from tests.web.browser import require
from tests.web.phone import Phone, Relay

pytestmark = pytest.mark.slow

MANUAL = Path(__file__).parents[2] / "docs" / "phones.md"
LOST = "The table can't be reached"


class Sleeper(Phone):
    """A phone that loses its page and its link by turns, and must come back as it was."""

    def __init__(self, browser, table, link):
        self.relay = table.enter_context(Relay(table.facts["web_port"]))
        super().__init__(browser, self.relay.link(link))
        self._naps = cycle([self.reload, self.lose_the_link])

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("#page")

    def lose_the_link(self):
        self.relay.cut()
        self.wait_for(LOST)
        self.relay.is_down = False
        self.page.wait_for_selector("#lost", state="hidden")

    def nap(self):
        before = self.place
        next(self._naps)()
        assert self.place == before


def play_until(done, phones, terminal, before_each=lambda: None):
    deadline = time.monotonic() + 240
    while not done():
        assert time.monotonic() < deadline, terminal.text
        before_each()
        for phone in phones:
            if not done():
                phone.play()
        if key := key_for(terminal):
            terminal.press(f"pagedown {key}")
            terminal.read(0.3)


def test_a_kings_hand_from_the_lobby_to_the_standings(browser):
    game = ("--players", "3", "--rule", "hands=1", "--level", "easy", "--seed", "4")
    with ClubTable(("Ann", "Ben"), *game) as table:
        ann = Sleeper(browser, table, club_command("invite", "Ann")["link"])
        ann.nap()
        ben = table.join(table.codes[1], "says that you are ready")
        ann.page.get_by_label("Your message").fill("<b>hello</b>")
        ann.tap("Send").tap("I'm ready").wait_for("Waiting for Ben").nap()
        ben.wait_for("Ann: “<b>hello</b>”")
        ben.send("\r")
        ann.wait_for_screen("kings_table")
        watcher = Phone(browser, table.facts["watch_link"], size=(844, 390))

        play_until(lambda: table.record.to_act == 1 and table.moves, [ann], ben)
        ann.nap()
        play_until(lambda: table.record.to_act == 0, [], ben)
        ann.nap()
        assert "Ann is away" not in ben.text and ann.page.title() == "● Your move · kcorner"

        before, moves = ann.tap("Menu").tap("How to play").place, table.moves
        table.process.kill()
        ann.wait_for(LOST)
        table.kill_and_restart()
        ben = table.join(table.codes[1])
        ann.page.wait_for_selector("#lost", state="hidden")
        assert (ann.place, table.moves) == (before, moves)
        ann.page.go_back()
        ann.wait_for_screen("menu").tap("Back")

        play_until(lambda: table.record.finished, [ann], ben)
        assert sum(move.startswith("p1 play") for move in table.moves) > 1
        watcher.wait_for_screen("summary")
        ann.wait_for_screen("summary").tap("Final standings").wait_for_screen("final").nap()
        ann.tap("Replay the hand").tap("Next turn").tap("Next move").nap()
        ann.page.get_by_role("slider").focus()
        for key in ["ArrowRight", "ArrowLeft"] * 100 + ["End"]:  # More than the limit on input.
            ann.page.keyboard.press(key)
        ann.wait_for("End of the hand")
        ann.tap("Back").tap("To the lobby").tap("Standings").wait_for("Average place").nap()
        assert ann.errors == watcher.errors == []


def test_a_liverpool_deal_with_a_contested_buy(browser):
    game = ("--game", "liverpool", "--guests", "3", "--rule", "deals=2", "--level", "easy")
    with Table(*game, "--seed", "1") as table:
        links = [seat["link"] for seat in table.facts["seats"]]
        ann, cy = Sleeper(browser, table, links[0]), Sleeper(browser, table, links[1])
        ann.nap()
        for phone, name in ((ann, "Ann"), (cy, "Cy")):
            phone.page.get_by_label("What is your name?").fill(name)
            phone.tap("Sit down").tap("I'm ready")
        ben = table.join(table.codes[2], "Your name")
        ben.send("Ben\r")
        ann.wait_for_screen("liverpool_table")
        phones = {0: ann, 1: cy}
        napped_in = set()

        def state():
            return table.record.hands[-1].state

        def nap_in_each_new_phase():
            now = state().table
            if now.phase not in napped_in and now.to_act in phones:
                napped_in.add(now.phase)
                phones[now.to_act].nap()

        def both_phones_are_asked():
            return state().table.phase == "buy" and {0, 1} <= set(state().table.asked)

        play_until(both_phones_are_asked, phones.values(), ben, nap_in_each_new_phase)
        card, asked_at = state().table.discards[-1], len(table.moves)
        first, second = (seat for seat in state().table.asked if seat in phones)
        bought_before = state().table.bought[second]
        phones[second].tap(re.compile("^Buy")).wait_for("You have asked for").nap()
        phones[first].nap()
        phones[first].tap(re.compile("^Buy"))
        play_until(lambda: len(table.moves) > asked_at, [], ben)
        assert table.moves[asked_at] == f"p{first + 1} buy"
        assert card in state().hands[first] and state().table.bought[second] == bought_before

        play_until(lambda: table.record.to_act is None, phones.values(), ben, nap_in_each_new_phase)
        assert napped_in >= {"cut", "draw", "play"}
        assert any(move.startswith(("p1 down", "p2 down")) for move in table.moves)
        ann.wait_for_screen("summary").nap()
        ann.tap("Next deal").wait_for("Waiting for Cy and Ben").nap()
        cy.tap("Next deal")
        ben.wait_for("Summary")
        ben.act("enter")
        ann.wait_for("deal 2 of 2")
        assert ann.errors == cy.errors == []


@contextmanager
def caddy(folder, port, web_port):
    """Run the manual's Caddyfile on the loopback, with a certificate of its own and a log."""
    program = require(shutil.which("caddy"), "caddy")
    site = re.search(r"(?s)```caddyfile\n(.*?)```", MANUAL.read_text(encoding="utf-8"))[1]
    own = f"localhost:{port} {{\nbind 127.0.0.1\ntls internal\nlog"
    site = site.replace("example.org {", own).replace("8222", str(web_port))
    options = "admin off\nauto_https disable_redirects\nskip_install_trust"
    (folder / "Caddyfile").write_text(f"{{\n{options}\n}}\n{site}")
    log = folder / "caddy.log"
    with (
        log.open("w") as output,
        subprocess.Popen(
            [program, "run"], cwd=folder, env={"HOME": str(folder)}, stderr=output
        ) as process,
    ):
        try:
            while "certificate obtained" not in log.read_text():
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            yield log
        finally:
            process.terminate()


def test_a_hand_through_a_proxy_with_tls_under_a_path(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"https://localhost:{port}/cards"
    game = ("--guests", "2", "--players", "3", "--rule", "hands=1", "--seed", "4", "--url", url)
    with Table(*game) as table, caddy(tmp_path, port, table.facts["web_port"]) as log:
        link = table.facts["seats"][0]["link"]
        assert link == f"{url}/#{table.codes[0]}"
        ann = Phone(browser, link, joins=False, ignore_https_errors=True)
        requests = []
        ann.page.on("request", lambda request: requests.append(request.url))
        ann.page.on("websocket", lambda link: requests.append(link.url))
        ann.page.reload()
        ann.tap("Join").page.get_by_label("What is your name?").fill("Ann")
        ann.tap("Sit down").tap("I'm ready")
        ben = table.join(table.codes[1], "Your name")
        ben.send("Ben\r")
        ann.wait_for_screen("kings_table")
        play_until(lambda: table.record.finished, [ann], ben)
        ann.wait_for_screen("summary")
        assert ann.errors == ann.page.context.cookies() == []
    assert f"wss://localhost:{port}/cards/socket" in requests
    assert all(f"s://localhost:{port}/cards/" in request for request in requests)
    assert "/cards/main.js" in log.read_text() and table.codes[0] not in log.read_text()


def two_at_kings(browser, table):
    """Seat Ann's phone and Ben's terminal, at a position in which Ann can play a card."""
    ann = Sleeper(browser, table, table.facts["seats"][0]["link"])
    ann.page.get_by_label("What is your name?").fill("Ann")
    ann.tap("Sit down").tap("I'm ready")
    ben = table.join(table.codes[1], "Your name")
    ben.send("Ben\r")
    ann.wait_for_screen("kings_table")
    play_until(lambda: table.record.to_act == 0, [], ben)
    ann.wait_for("Tap a card").page.wait_for_selector("[data-resting]", state="detached")
    return ann, ben


TWO = ("--guests", "2", "--players", "2", "--seed", "1")


def test_nothing_is_taken_before_join_and_two_tabs_do_not_fight(browser):
    with Table(*TWO) as table:
        old, ben = two_at_kings(browser, table)
        new = Phone(browser, table.facts["seats"][0]["link"], joins=False)
        new.page.wait_for_timeout(1000)
        assert new.page.locator("#page").count() == 0 and old.page.is_visible("#page")
        new.tap("Join").wait_for("Your turn")
        old.wait_for("taken over").page.reload()
        old.page.wait_for_timeout(1500)
        assert old.page.is_visible("#join") and new.page.is_visible("#page")

        old.tap("Join").wait_for("Your turn")
        old.relay.cut()  # It sleeps through the next takeover.
        new.wait_for("taken over").tap("Join").wait_for("Your turn")
        old.relay.is_down = False
        old.wait_for("taken over")
        assert new.page.is_visible("#page") and "away" not in ben.text

        subprocess.run([*KCORNER, "revoke", "--seat", "1"], env=environment(), check=True)
        new.wait_for("The host has revoked this link.").tap("Join").wait_for("not for this table")


def test_a_silent_link_is_noticed_and_the_others_are_told_only_after_a_while(browser):
    with Table(*TWO) as table:
        ann, ben = two_at_kings(browser, table)
        ann.relay.fall_silent()
        ann.tap(re.compile("^Pass"))
        ann.wait_for(LOST).relay.is_down = False
        ann.page.wait_for_selector("#lost", state="hidden")
        assert table.record.to_act == 0  # The tap that was lost is never sent again.
        ann.relay.cut()
        ann.wait_for(LOST)
        ben.read(3)
        assert "away" not in ben.text
        ben.wait_for("Ann is away")


def test_a_double_tap_a_drag_a_keyboard_and_motion(browser):
    with Table(*TWO) as table:
        ann, ben = two_at_kings(browser, table)
        page = ann.page
        card = page.locator(".held:not(:has(.dull))").first
        card.focus()
        page.keyboard.press("Enter")
        target = page.locator(".place.fits").first
        page.evaluate(
            """window.flown = [];
            new MutationObserver((changes) => {
              flown.push(...changes.filter((each) => each.addedNodes.length).map(() => 1));
            }).observe(document.getElementById("flights"), { childList: true })"""
        )
        made = len(table.moves)
        target.focus()
        page.wait_for_timeout(300)
        page.keyboard.press("Space")
        ann.tap("Undo").wait_for("Pass, pay")
        assert len(table.moves) == made and len(page.evaluate("flown")) >= 2

        card.tap(position={"x": 14, "y": 22})
        start, end = card.bounding_box(), target.bounding_box()
        touch = page.context.new_cdp_session(page)
        for kind, box in (("touchStart", start), ("touchMove", end), ("touchEnd", None)):
            points = [{"x": box["x"] + 14, "y": box["y"] + 22}] if box else []
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.wait_for_timeout(200)
        ann.wait_for("Draw, end turn")
        assert len(table.moves) == made + 1

        # The second half of a double tap lands on Pass, in the very moment that it comes up.
        page.evaluate(
            """new MutationObserver((_, observer) => {
              const button = document.getElementById("button-3");
              if (button.textContent.startsWith("Pass")) {
                observer.disconnect();
                button.click();
              }
            }).observe(document.getElementById("bar"), { subtree: true, characterData: true })"""
        )
        ann.tap("Undo").wait_for("Pass, pay").page.wait_for_timeout(1000)
        assert len(table.moves) == made

        page.emulate_media(reduced_motion="reduce")
        page.evaluate("flown.length = 0")
        ann.tap(re.compile("^Pass"))
        ben.wait_for("Your turn")
        assert page.evaluate("flown") == ann.errors == []
