"""A guest with a phone at a real host, and a link between them that can be cut."""

import re
import select
import socket
import threading
from contextlib import suppress

from tests.web.browser import new_phone
from tests.web.play import next_tap
from tests.web.reader import parse

PATIENCE = 30_000  # In ms.


class Relay:
    """A port on the loopback that leads to the host's page. Use it in a `with`."""

    def __init__(self, port):
        self._port = port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._links = []
        self._silenced = []
        self.is_down = False
        self.received = 0
        """The bytes that have come from the host."""
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.cut()
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._pass_on, args=(near,), daemon=True).start()

    def _pass_on(self, near):
        with suppress(OSError), near, socket.create_connection(("127.0.0.1", self._port)) as far:
            self._links.append(near)
            is_refused = self.is_down
            while not is_refused:
                [source, *_], _, _ = select.select([near, far], [], [])
                if not (data := source.recv(65536)):
                    return
                self.received += len(data) * (source is far)
                if near not in self._silenced:
                    (far if source is near else near).sendall(data)

    def cut(self):
        """Close every connection, and refuse new ones until `is_down` is cleared."""
        self.is_down = True
        for link in self._links:
            with suppress(OSError):
                link.shutdown(socket.SHUT_RDWR)

    def fall_silent(self):
        """Do as `cut` does, but leave the connections open and deaf, as a lost Wi-Fi does."""
        self.is_down = True
        self._silenced = list(self._links)

    def link(self, link):
        return re.sub(r":\d+/", f":{self.port}/", link)


class Phone:
    def __init__(self, browser, link, joins=True, **options):
        self.page = new_phone(browser, **options).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.errors = []
        self.page.on("pageerror", self.errors.append)
        self.page.on("console", self._note_any_violation)
        self.page.goto(link)
        if joins:
            self.tap("Join").page.wait_for_selector("#page")

    def _note_any_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def tap(self, name):
        """Tap the button of that name, as a screen reader has it, once it has been seen."""
        button = self.page.get_by_role("button", name=name, exact=isinstance(name, str)).first
        button.wait_for()
        return self._tap(button)

    def _tap(self, element, **more):
        self.page.wait_for_timeout(300)  # A final tap doesn't count any sooner.
        element.tap(position={"x": 14, "y": 22}, **more)
        return self

    def wait_for(self, text):
        self.page.get_by_text(text).locator("visible=true").first.wait_for()
        return self

    def wait_for_screen(self, name):
        self.page.wait_for_selector(f"#page[data-screen={name}]")
        return self

    @property
    def root(self):
        return parse(self.page.inner_html("#screen"))

    @property
    def place(self):
        """What tells where the guest is: the screen, the prompt, the cards and the buttons."""
        last, now = None, self._snapshot()
        while now != last or "data-resting" in self.page.inner_html("#screen"):
            self.page.wait_for_timeout(900)  # Advice may be on its way.
            last, now = now, self._snapshot()
        return now

    def _snapshot(self):
        parts = self.page.locator("h1:visible, #prompt, #hand, #bar, #layout, #piles")
        return self.root.get("data-screen"), [each.aria_snapshot() for each in parts.all()]

    def play(self):
        """Make the next tap of a simple player, if one is due. Returns whether it was."""
        target = next_tap(self.root)
        if target:
            self.page.wait_for_timeout(300)
        if not target or target != next_tap(self.root):
            return False
        self.page.locator(f"#{target}").tap(position={"x": 14, "y": 22}, force=True)
        self.page.wait_for_timeout(60)
        return True
