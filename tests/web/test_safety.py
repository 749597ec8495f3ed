"""Whatever one page's connection does, it gets a quick refusal or a limit, and others play on."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager
from dataclasses import replace
from unittest.mock import Mock, patch

import aiohttp
import pytest
from aiohttp.test_utils import make_mocked_request

from kcorner.clubs.addresses import CannotListen
from kcorner.clubs.club import WATCH
from kcorner.clubs.opening import Host, room_for_club
from kcorner.clubs.store import ClubStore
from kcorner.server import admission, listener, web_session
from kcorner.server.http import is_exposed
from kcorner.server.receipts import MOST_UNRECEIVED
from kcorner.server.web_session import LONGEST_MESSAGE, STAY_AWAY
from kcorner.web.menus import Menu
from tests.clubs.evening import new_club
from tests.server.table import Table
from tests.web.reader import parse, patched


class Guest:
    def __init__(self, link):
        self.link = link
        self.frame = ""

    async def wait_for(self, text):
        while text not in self.frame:
            self.frame = patched(self.frame, await self.link.receive_str(timeout=10))
        return self

    async def tap(self, target, text=""):
        question = int(parse(self.frame).get("data-question"))
        tap = {"target": target, "source": "", "text": text, "question": question}
        await self.link.send_json({**tap, "asked_at": 0, "at": 10_000})

    async def farewell(self):
        while (message := await self.link.receive(10)).type is aiohttp.WSMsgType.TEXT:
            pass
        return message.data, message.extra


class Hosted:
    def __init__(self, server, http):
        self.server = server
        self.room = server.room
        self.http = http
        self.url = f"http://127.0.0.1:{self.room.club.web_port}/"

    async def connect(self, **options):
        return Guest(await self.http.ws_connect(f"{self.url}socket", **options))

    async def join(self, who, **options):
        """`who` is a member's name, or WATCH, or else a code."""
        club = self.room.club
        member = who if who == WATCH else club.named(who) and club.named(who).id
        guest = await self.connect(**options)
        hello = {"tab": "", "is_automatic": False, "bookmark": ""}
        await guest.link.send_json({"code": club.code_of(member) if member else who, **hello})
        return guest

    async def still_works(self, ben):
        await ben.tap("say", "still here")
        return await ben.wait_for("still here")


@asynccontextmanager
async def hosting(**options):
    room = room_for_club(ClubStore(new_club(**{"port": 0, **options})), Host("instant", True))
    with patch.object(listener, "gc"):
        server = listener.Server(room)
    await server.listen()
    room.open()
    try:
        async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
            yield Hosted(server, http)
    finally:
        await server.close()
        room.close()


def run(work):
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        return runner.run(work)


def beside_ben(check):
    """Make a test of a function of the host, after which Ben's page must still work."""

    async def evening():
        async with hosting() as host:
            ben = await (await host.join("Ben")).wait_for("Welcome, Ben")
            await check(host)
            await host.still_works(ben)

    return lambda: run(evening())


@beside_ben
async def test_the_files_hold_no_secret_and_allow_no_inline_script(host):
    for path in ("", "any/prefix/", "main.js", "cards/page.css"):
        async with host.http.get(host.url + path) as response:
            policy = response.headers["Content-Security-Policy"]
            assert response.status == 200 and "Smiths" not in await response.text()
            assert "default-src 'none'" in policy and "unsafe" not in policy
            assert response.headers["Referrer-Policy"] == "no-referrer" and not response.cookies
    for path in ("page.py", "base.html", "..%2Fpage.py", "%00"):
        assert (await host.http.get(host.url + path)).status == 404
    assert (await host.http.post(host.url, data=b"x" * 100)).status == 405
    assert (await host.http.get(f"{host.url}socket")).status == 400
    assert (await host.http.get(host.url, headers={"X-Long": "x" * 20_000})).status == 400


@beside_ben
async def test_a_wrong_code_is_refused_and_shown_nothing(host):
    stranger = await host.join("aaaa-bbbb-cccc-dddd")
    message = await stranger.link.receive(10)
    assert (message.data, "not for this table" in message.extra) == (STAY_AWAY, True)


@beside_ben
async def test_a_malformed_or_oversized_message_ends_its_connection(host):
    for message in ("{", '{"target": 1}', b"bytes"):
        for guest in (await host.connect(), await host.join("Ann")):
            send = guest.link.send_str if isinstance(message, str) else guest.link.send_bytes
            await send(message)
            code, reason = await guest.farewell()
            assert code == STAY_AWAY and "can't read" in reason
    for compress in (0, 15):
        guest = await host.join("Ann", compress=compress)
        await guest.link.send_str(
            " " * (100 * LONGEST_MESSAGE if compress else LONGEST_MESSAGE + 1)
        )
        assert (await guest.farewell())[0] == aiohttp.WSCloseCode.MESSAGE_TOO_BIG


@beside_ben
async def test_a_flood_of_heartbeats_or_of_pings_is_cut_off(host):
    for send in (lambda link: link.send_str(""), lambda link: link.ping()):
        ann = await (await host.join("Ann")).wait_for("Welcome")
        for _ in range(100):
            await send(ann.link)
        assert "more than anybody types" in (await ann.farewell())[1]
        assert not host.room.presence.is_here(1)


@beside_ben
async def test_a_stalled_reader_is_sent_little_and_then_the_present(host):
    stalled = await (await host.join(WATCH, autoping=False)).wait_for("watching")
    for number in range(300):
        host.room.change_club_anyway(lambda club, n=number: club.rename(2, f"Ben {n}"))
        await asyncio.sleep(0.001)
    received = 0
    with pytest.raises(TimeoutError):
        while True:
            message = await stalled.link.receive(0.2)
            if message.type is aiohttp.WSMsgType.PING:
                receipt = message.data
            received += len(message.data)
    assert received < MOST_UNRECEIVED + len(stalled.frame)
    await stalled.link.pong(receipt)
    while "Ben 299" not in str((message := await stalled.link.receive(10)).data):
        await stalled.link.pong(receipt)


@beside_ben
async def test_silent_connections_and_watchers_have_the_limits_of_ssh(host):
    address = "127.0.0.1", host.room.club.web_port
    silent = [await asyncio.open_connection(*address) for _ in range(admission.MOST_ARRIVING + 1)]
    oldest, _ = silent[0]
    assert await asyncio.wait_for(oldest.read(), 10) == b""
    with patch.object(admission, "MOST_WATCHERS", 1):
        first = await (await host.join(WATCH)).wait_for("watching")
        assert "watchers already" in (await (await host.join(WATCH)).farewell())[1]
    assert not first.link.closed
    for _, writer in silent:
        writer.close()


@beside_ben
async def test_a_page_that_never_says_hello_is_dropped(host):
    with patch.object(admission, "_LOGIN_SECONDS", 0.1):
        mute = await host.connect()
    assert (await mute.link.receive(10)).type is not aiohttp.WSMsgType.TEXT and mute.link.closed


@beside_ben
async def test_a_page_that_answers_no_heartbeat_is_away_only_after_its_grace(host):
    with patch.multiple(web_session, KEEPALIVE_SECONDS=0.1, GRACE_SECONDS=0.5):
        await (await host.join("Ann", autoping=False)).wait_for("Welcome")
        while host.server.guests > 1:
            await asyncio.sleep(0.01)
        assert host.room.presence.is_here(1)
        await asyncio.sleep(0.7)
        assert not host.room.presence.is_here(1)


@beside_ben
async def test_a_fault_in_one_page_ends_only_that_connection(host):
    ann = await (await host.join("Ann")).wait_for("Welcome")
    with (
        patch.object(Menu, "sheets", side_effect=KeyError("a bug")),
        patch.object(web_session, "report_crash") as report,
    ):
        await ann.tap("menu")
        assert await ann.farewell() == (STAY_AWAY, admission.FAILED.text)
    assert isinstance(report.call_args.args[0], KeyError)


def test_a_closing_host_lets_its_pages_try_again():
    async def evening():
        async with hosting() as host:
            ann = await (await host.join("Ann")).wait_for("Welcome")
            _, (code, reason) = await asyncio.gather(host.server.close(), ann.farewell())
            assert code != STAY_AWAY and "the same link brings you back" in reason

    run(evening())


@pytest.mark.parametrize(
    ("peer", "headers", "exposed"),
    [
        ("127.0.0.1", {}, False),
        ("192.168.1.7", {"Host": "pi.local:8222"}, False),
        ("100.100.1.1", {"Host": "[fd00::1]:8222"}, False),
        ("8.8.8.8", {}, True),
        ("2001:4860::1", {}, True),
        ("8.8.8.8", {"X-Forwarded-Proto": "https"}, True),
        ("127.0.0.1", {"X-Forwarded-Proto": "https", "X-Forwarded-For": "8.8.8.8"}, False),
        ("127.0.0.1", {"X-Forwarded-Proto": "http", "X-Forwarded-For": "10.0.0.1, 8.8.8.8"}, True),
        ("127.0.0.1", {"Host": "8.8.8.8:8222"}, True),
        ("127.0.0.1", {"Host": "[2001:4860::1]:8222"}, True),
    ],
)
def test_plain_http_is_only_for_this_network(peer, headers, exposed):
    transport = Mock(get_extra_info=lambda name, *_: (peer, 1) if "peer" in name else None)
    request = make_mocked_request("GET", "/", {"Host": "localhost", **headers}, transport=transport)
    assert is_exposed(request) == exposed


def test_a_request_from_the_internet_is_told_to_use_https():
    async def evening():
        async with hosting(url="https://example.org/cards/") as host:
            far = {"X-Forwarded-For": "8.8.8.8"}
            response = await host.http.get(host.url, headers=far)
            assert response.status == 403 and "https://example.org/cards/" in await response.text()
            with pytest.raises(aiohttp.WSServerHandshakeError):
                await host.connect(headers=far)

    run(evening())


def test_the_page_moves_off_a_default_port_but_never_off_its_own():
    async def evening(taken):
        with patch("kcorner.clubs.club.Club.page_port", property(lambda c: c.web_port or taken)):
            async with hosting() as host:
                assert host.room.club.web_port != taken
                assert f"Port {taken} is taken" in host.room.warnings[0]
                before = host.room.club
                with pytest.raises(CannotListen, match=f"port {taken} is in use.*--web-port"):
                    await host.server.listen(lambda club: replace(club, web_port=taken))
                assert host.room.club == before and (await host.http.get(host.url)).ok
                with socket.socket() as elsewhere:  # It listens only where `ssh` does.
                    assert elsewhere.connect_ex(("127.0.0.2", before.web_port))

    with socket.create_server(("127.0.0.1", 0)) as ours:
        run(evening(ours.getsockname()[1]))


@pytest.mark.slow
def test_with_no_web_there_is_no_port_and_no_link(home):
    home.mkdir()
    with Table("--no-web") as table:
        facts = table.facts
        assert facts["web_port"] is facts["watch_link"] is facts["seats"][0]["link"] is None
        assert json.loads(next(home.glob("hosting/*.json")).read_text())["web_port"] is None
