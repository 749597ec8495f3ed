"""Every invitation's link, and the address of a tunnel or a proxy."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from kcorner.clubs.addresses import checked_url
from kcorner.clubs.club import WATCH, Club
from kcorner.clubs.club_format import dumps, loads
from kcorner.core.errors import Illegal
from kcorner.presentation.qr_code import qr_code


@pytest.mark.parametrize(
    ("options", "page"),
    [
        ({}, "http://127.0.0.1:8222/"),
        ({"port": 2223, "address": "pi.local"}, "http://pi.local:8223/"),
        ({"web_port": 80, "listen": "::1"}, "http://[::1]:80/"),
        ({"web_port": 81, "url": "https://example.org/cards/"}, "https://example.org/cards/"),
    ],
)
def test_a_link_has_the_code_as_its_fragment(options, page):
    club = Club(**options)
    assert club.link(WATCH) == f"{page}#{club.watch_code}"
    assert loads(club.file, dumps(club)) == club


def test_with_no_page_an_invitation_is_only_a_line():
    club = Club(has_page=False)
    assert club.invitation(WATCH) == [club.line(WATCH)] and loads(club.file, dumps(club)) == club


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        (" HTTPS://Cards.Example.org \n", "https://cards.example.org/"),
        ("a-b.trycloudflare.com", "https://a-b.trycloudflare.com/"),
        ("https://example.org:8443/our/cards/", "https://example.org:8443/our/cards/"),
        ("https://bücher.example/käse", "https://xn--bcher-kva.example/k%C3%A4se/"),
        ("https://[::1]:8443", "https://[::1]:8443/"),
        ("", ""),
    ],
)
def test_an_address_is_taken_as_people_paste_it(typed, url):
    assert checked_url(typed) == url == checked_url(url)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("http://example.org", "must begin with https://"),
        ("https://example.org/#abcd-efgh", "must end before any"),
        ("https://me:secret@example.org", "is not an address"),
        ("https://example.org:99999", "is not an address"),
        ("https://", "is not an address"),
        ("two words", "is not an address"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(typed, cause, run):
    with pytest.raises(Illegal, match=cause):
        checked_url(typed)
    status, _, error = run("host", "--headless", "--url", typed)
    assert status == 2 and "--url" in error


def test_no_web_contradicts_a_port_for_the_page(run):
    status, _, error = run("host", "--headless", "--no-web", "--web-port", 0)
    assert status == 2 and "can't go with" in error


def test_only_a_link_to_the_internet_is_said_to_need_https():
    public = Club(listen="0.0.0.0", address="cards.example.org")
    assert public.links_need_https
    for changed in ({"url": "https://example.org/"}, {"has_page": False}, {"address": "10.0.0.2"}):
        assert not replace(public, **changed).links_need_https


def test_an_invitation_is_printed_with_its_link_and_on_request_its_qr_code(run):
    facts = json.loads(run("club", "invite", "Smiths", "Ann", "--json")[1])
    assert facts["link"] == f"http://127.0.0.1:8222/#{facts['code']}"
    _, printed, _ = run("club", "invite", "Smiths", "Ann", "--qr")
    code = qr_code(facts["link"])
    assert (len(code[0]), len(code)) == (37, 19)
    assert all(part in printed for part in (facts["ssh"], facts["link"], *code))


def test_a_club_in_format_3_opens_whole():
    [file] = (Path(__file__).parents[1] / "fixtures" / "hosting3").glob("*.json")
    club = loads(file, file.read_bytes())
    assert dumps(club) == file.read_bytes()
    assert club.web_port == 8345 and club.link(WATCH).startswith("https://example.org/cards/#")
