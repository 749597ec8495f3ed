"""The HTTP server: a few files that are the same for everybody, and a WebSocket for each page."""

import asyncio
import gzip
from functools import cache
from importlib.resources import files
from pathlib import PurePath

from aiohttp import hdrs, web

from kcorner.clubs.addresses import is_public
from kcorner.server.admission import Arrival, GuestList
from kcorner.server.web_session import PageSession

_SOCKET = "socket"
_CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cache-Control": "no-cache",
    "Server": "kcorner",
}


@cache
def _static_files() -> dict[str, bytes]:
    folder = files("kcorner.web") / "static"
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@cache
def _gzipped(name: str) -> bytes:
    return gzip.compress(_static_files()[name])


def is_exposed(request: web.BaseRequest) -> bool:
    """Return whether a request has crossed the internet as plain http, where a code can be read.

    What a proxy says of the browser's own connection is believed only if the proxy is near.
    """
    if is_public(request.remote or ""):
        return True
    scheme, *_ = request.headers.get(hdrs.X_FORWARDED_PROTO, "").split(",")
    if scheme.strip().lower() == "https":
        return False
    relayed_for = request.headers.get(hdrs.X_FORWARDED_FOR, "").split(",")
    # A tunnel that only passes bytes on hides the browser, but not the address that it asked for.
    asked_for = request.host.partition("]")[0].lstrip("[")
    addresses = [*relayed_for, asked_for, asked_for.partition(":")[0]]
    return any(is_public(address.strip()) for address in addresses)


class _Site(web.Server):
    """aiohttp's low-level server, which tells of each connection as it is made."""

    def __init__(self, guests: GuestList) -> None:
        super().__init__(self._answer, access_log=None, lingering_time=0, auto_decompress=False)
        self._guests = guests
        self._arrivals: dict[web.RequestHandler, Arrival] = {}

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._arrivals[handler] = Arrival(self._guests.arriving, transport.abort)

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        if arrival := self._arrivals.pop(handler, None):
            arrival.finish()

    async def _answer(self, request: web.BaseRequest) -> web.StreamResponse:
        # Only the last part of the path counts, so a proxy may keep its own prefix or strip it.
        name = request.path.rpartition("/")[2] or "index.html"
        if is_exposed(request):
            response = web.Response(status=403, text=self._advice_on_https())
        elif request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
            response = web.Response(status=405, headers={hdrs.ALLOW: "GET, HEAD"})
        elif name == _SOCKET and (arrival := self._arrivals.get(request.protocol)):
            return await PageSession(self._guests, arrival).serve(request)
        elif name in _static_files():
            response = _file(request, name)
        else:
            response = web.Response(
                status=404, text="Nothing is here. Use the link as it was sent."
            )
        response.headers.update(_HEADERS)
        response.force_close()  # A connection that is kept would count as arriving.
        return response

    def _advice_on_https(self) -> str:
        where = self._guests.room.club.url or "an https address"
        return (
            "From outside the host's own network, this link isn't safe to use. "
            f"Ask the host for one that begins with {where}"
        )


def _file(request: web.BaseRequest, name: str) -> web.Response:
    response = web.Response(content_type=_CONTENT_TYPES[PurePath(name).suffix], charset="utf-8")
    response.headers[hdrs.VARY] = hdrs.ACCEPT_ENCODING
    if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
        response.headers[hdrs.CONTENT_ENCODING] = "gzip"
        response.body = _gzipped(name)
    else:
        response.body = _static_files()[name]
    return response


async def listen(guests: GuestList, address: str, port: int) -> asyncio.Server:
    return await asyncio.get_running_loop().create_server(_Site(guests), address, port)
