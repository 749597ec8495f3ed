"""Somebody at the page, with no browser and no socket, on an evening's false clock."""

import asyncio
import json
from dataclasses import dataclass, field, replace
from html.parser import HTMLParser
from itertools import chain

from kcorner.clubs.visit import Visit
from kcorner.core.record import Player
from kcorner.web.messages import Tap
from kcorner.web.page import REST_SECONDS, Page
from tests.clubs.evening import FAMILY, Evening

_VOID = ("input", "use")


@dataclass
class Element:
    tag: str
    attributes: dict
    children: list = field(default_factory=list)

    def get(self, name):
        return self.attributes.get(name)

    def has_class(self, name):
        return name in (self.get("class") or "").split()

    @property
    def text(self):
        """The words that are seen."""
        if self.has_class("unseen") or "hidden" in self.attributes:
            return ""
        parts = (each if isinstance(each, str) else each.text for each in self.children)
        return "".join(parts).replace("\ufe0e", "")

    @property
    def name(self):
        return self.get("aria-label") or " ".join(self.text.split())

    def walk(self):
        yield self
        for child in self.children:
            if isinstance(child, Element):
                yield from child.walk()


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("", {})]

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parse(html):
    parser = _Parser()
    parser.feed(html)
    [root] = parser.open
    return next(each for each in root.children if isinstance(each, Element))


def patched(frame, message):
    """Return the frame that a message from the host makes of the last."""
    old = frame.split("\n")
    parts = ([part] if isinstance(part, str) else old[slice(*part)] for part in json.loads(message))
    return "\n".join(chain.from_iterable(parts))


class Reader:
    """A member's page, or a watcher's if there is no `name`."""

    def __init__(self, evening, name=None, bookmark="", member=None):
        self.evening = evening
        self.frames = []
        self.has_left = False
        self.caught_up = asyncio.Event()
        """Clear it to stall the page after its next frame."""
        self.caught_up.set()
        self._tasks = []
        self._parsed = (None, None)
        self._asked_at = {}
        member = evening.room.club.named(name).id if name else member
        self.visit = evening.do(lambda: Visit(evening.room, member, is_slow_to_draw=False))
        self.page = Page(self.visit, self._start, lambda: setattr(self, "has_left", True))
        evening.do(self.page.open_at, bookmark)
        self._start(self._read())
        self.wait()

    def _start(self, work):
        self._tasks.append(self.evening.loop.create_task(work))
        return self._tasks[-1]

    def _ms(self):
        return round(1000 * self.evening.loop.time())

    async def _read(self):
        async for frame in self.page.frames():
            self.frames.append(frame)
            question = int(frame.partition('data-question="')[2].partition('"')[0])
            self._asked_at.setdefault(question, self._ms())
            await self.caught_up.wait()

    def close(self):
        for task in self._tasks:
            task.cancel()
        self.evening.do(self.visit.end)

    def wait(self, seconds=REST_SECONDS + 0.4):
        self.evening.wait(seconds)
        for task in [task for task in self._tasks if task.done()]:
            self._tasks.remove(task)
            if not task.cancelled():
                task.result()
        return self

    @property
    def root(self):
        if self._parsed[0] is not self.frames[-1]:
            self._parsed = self.frames[-1], parse(self.frames[-1])
        return self._parsed[1]

    @property
    def screen(self):
        return self.root.get("data-screen")

    @property
    def text(self):
        return " ".join(self.root.text.split())

    def find(self, id):
        return next((each for each in self.root.walk() if each.get("id") == id), None)

    @property
    def prompt(self):
        return self.find("prompt").name

    @property
    def offered(self):
        """The elements that do something."""
        live = {"data-tap", "data-text"}
        return [each for each in self.root.walk() if live & set(each.attributes)]

    @property
    def buttons(self):
        """The labels of the buttons at the foot that can be pressed."""
        return [each.name for each in self.offered if each.get("id").startswith("button-")]

    @property
    def hand(self):
        return [each.name for each in self.root.walk() if each.has_class("held")]

    def id_of(self, name):
        """Return the id of the first live element that has that name, or that id."""
        found = [each.get("id") for each in self.offered if name in (each.name, each.get("id"))]
        assert found, f"{name} is not among {[each.name for each in self.offered]}: {self.prompt}"
        return found[0]

    def aim(self, name, text="", source=None):
        """Return a tap on what is showing, which can be sent later."""
        question = int(self.root.get("data-question"))
        source = self.id_of(source) if source else ""
        target = self.id_of(name)
        text = self.find(target).get("data-tap") or text
        return Tap(target, source, text, question, self._asked_at[question], self._ms())

    def send(self, *taps, then_wait=REST_SECONDS + 0.4):
        """Have those taps arrive now and together, whenever they were made."""

        async def take_all():
            for tap in taps:
                await self.page.take(tap)

        self.evening.do(take_all)
        return self.wait(then_wait)

    def tap(self, *names):
        for name in names:
            self.send(self.aim(name))
        return self

    def type(self, name, text):
        return self.send(self.aim(name, text))

    def drag(self, source, target):
        return self.send(self.aim(target, source=source))


def with_people(record, *names):
    """Return the game with people of those names in its first seats."""
    people = [Player(name, "human") for name in names or FAMILY[:1]]
    return replace(record, players=(*people, *record.players[len(people) :]))


def seated(loop, record, *names, **options):
    """Return a page for each of those people, at a table with that game on it."""
    evening = Evening.of_game(loop, with_people(record, *names), **options)
    readers = [Reader(evening, name) for name in names or FAMILY[:1]]
    return readers if len(readers) > 1 else readers[0]
