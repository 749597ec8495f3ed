"""The page against its budgets, in Markdown: python -m tests.benchmarks.phones

The first load is Chromium's. The 40 guests are WebSocket clients in this process, which offer
compression as browsers do. Bytes are counted on the wire, by a relay. The exit status is 1 if a
budget is missed.
"""

import asyncio
import sys
import time
from statistics import median

import aiohttp

from tests.benchmarks.friends import CONNECTED, new_club, p95, resident_mib
from tests.benchmarks.table import Results
from tests.web.browser import chromium
from tests.web.phone import Phone, Relay
from tests.web.play import next_tap
from tests.web.reader import parse, patched

_MOVES = 300
_QUIET_SECONDS = 0.1


class Guest:
    """A page with no browser, which notes when each frame comes."""

    def __init__(self, link):
        self.link = link
        self.frame = ""
        self.arrivals = []
        self._clock = 0
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def join(cls, http, port, code):
        guest = cls(await http.ws_connect(f"http://127.0.0.1:{port}/socket", compress=15))
        await guest.link.send_json({"code": code, "tab": "", "is_automatic": False, "bookmark": ""})
        return guest

    async def _read(self):
        async for message in self.link:
            self.frame = patched(self.frame, message.data)
            self.arrivals.append(time.perf_counter())

    async def tap(self, target):
        self._clock += 5000
        root = parse(self.frame)
        stamp = next(each.get("data-tap") for each in root.walk() if each.get("id") == target)
        question = int(root.get("data-question"))
        tap = {"target": target, "source": "", "text": stamp, "question": question}
        message = {**tap, "asked_at": self._clock - 1000, "at": self._clock}
        start = time.perf_counter()
        await self.link.send_json(message)
        return start


async def _settle(guests):
    """Wait until no frame has come for a moment."""
    seen = -1
    while seen != (seen := sum(len(guest.arrivals) for guest in guests)):
        await asyncio.sleep(_QUIET_SECONDS)


def _due_tap(players):
    for guest in players:
        is_asked = "data-asked" in guest.frame or 'data-screen="summary"' in guest.frame
        if is_asked and (target := next_tap(parse(guest.frame))):
            return guest, target
    return None, None


async def _evening(table, relays):
    """Play on, and return each move's ms to reach all, its most bytes, and MiB for each guest."""
    codes = [*table.codes, *[table.watch] * (CONNECTED - len(table.codes))]
    ports = [table.facts["web_port"]] * CONNECTED
    ports[0], ports[-1] = (relay.port for relay in relays)
    async with aiohttp.ClientSession() as http:
        guests = [await Guest.join(http, *pair) for pair in zip(ports, codes[:8], strict=False)]
        players = guests[: len(table.codes)]
        await asyncio.sleep(1)
        for guest in players:
            await guest.tap("button-1")
        await asyncio.sleep(7)
        before = resident_mib(table)
        guests += [await Guest.join(http, *pair) for pair in zip(ports[8:], codes[8:], strict=True)]
        await _settle(guests)
        mib = (resident_mib(table) - before) / (CONNECTED - 8)

        times, sizes = [], []
        while len(times) < _MOVES:
            await _settle(guests)
            mover, target = _due_tap(players)
            if not mover:
                continue
            counts = [len(guest.arrivals) for guest in guests]
            received = [relay.received for relay in relays]
            start = await mover.tap(target)
            await asyncio.sleep(_QUIET_SECONDS)
            await _settle(guests)
            new = [guest.arrivals[count:] for guest, count in zip(guests, counts, strict=True)]
            if new[-1]:  # Otherwise it was no move, but a card selected or an answer held back.
                times.append(1000 * (max(each[0] for each in new if each) - start))
                sizes.append(max(r.received - was for r, was in zip(relays, received, strict=True)))
    return times, sizes, mib


def main():
    results = Results()
    with new_club(2) as table, Relay(table.facts["web_port"]) as relay, chromium() as browser:
        Phone(browser, relay.link(table.facts["watch_link"])).page.wait_for_timeout(500)
        results.limit("The first load, to the lobby", "Chromium", relay.received / 1000, 150, " KB")
    for game, seats, rules in (("liverpool", 8, "first_deal=1"), ("kings", 6, "hands=99")):
        subject = f"{game.title()}, {seats} pages, {CONNECTED - seats} watchers"
        with new_club(seats, "--players", seats, "--game", game, "--rule", rules) as table:
            relays = [table.enter_context(Relay(table.facts["web_port"])) for _ in range(2)]
            times, sizes, mib = asyncio.run(_evening(table, relays))
        note = f" (median {median(times):.0f}, of {len(times)})"
        results.limit("A move reaches every page, p95", subject, p95(times), 150, " ms", note)
        note = f" (median {median(sizes):.0f})"
        results.limit("A move on the wire, largest", subject, max(sizes), 2000, " B", note)
        results.row("Memory for one more page", subject, f"{mib:.2f} MiB")
    return int(results.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
