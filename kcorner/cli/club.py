"""The `club` commands: members and standings, whether or not the club is open."""

import argparse
import shlex

from kcorner.cli.common import UsageError, print_json, print_table
from kcorner.cli.output import complain
from kcorner.clubs.addresses import is_loopback
from kcorner.clubs.club import WATCH, Club, Member
from kcorner.clubs.folder import listed_clubs
from kcorner.clubs.names import checked_name, checked_persons_name
from kcorner.clubs.standings import PERIODS, MemberResults, games_of, standings
from kcorner.clubs.store import ClubStore, change_or_make, existing_club, find_club, refuse_if_open
from kcorner.core.errors import Illegal
from kcorner.core.text import count, listing, printable, quote
from kcorner.games.catalog import find_game
from kcorner.storage.saves import BadFile
from kcorner.storage.saves.hosted import hosted_among, is_hosted


def run(args: argparse.Namespace) -> int:
    commands = {
        "invite": _invite,
        "rename": _rename,
        "remove": _remove,
        "delete": _delete,
        "show": _show,
        "list": _list,
    }
    return commands[args.subcommand](args)


def advice_for_commands(club: Club) -> list[str]:
    """Return lines on whom the club's address won't work for, with the flag that mends that."""
    lines = []
    if advice := club.advice_on_address():
        remedy = "For friends elsewhere, host with --address and this machine's public name."
        if is_loopback(club.listen):
            remedy = "To share it, host with --listen 0.0.0.0"
        lines = [advice, remedy]
        if club.url:
            lines.insert(0, f"The links go by {club.url}. As for the ssh lines:")
    if club.links_need_https:
        lines.append("From outside this network, links work only by https: host with --url.")
    return lines


def print_invitation(club: Club, member: int) -> None:
    for way in club.invitation(member):
        print(f"  {way}")


def _member(club: Club, name: str) -> Member:
    if member := club.named(name):
        return member
    names = listing(member.shown_name for member in club.members) or "nobody yet"
    raise Illegal(f"{club.name} has no member called {quote(name)}; it has {names}")


def _invite(args: argparse.Namespace) -> int:
    """Add a member, or find or renew their invitation, and print it."""
    try:
        checked_name(args.club)
        name = checked_persons_name(args.person)
    except Illegal as error:
        raise UsageError(str(error)) from None
    was_member = False

    def invite(club: Club) -> Club:
        nonlocal was_member
        member = club.named(name)
        was_member = member is not None
        return club.revoke(member.id) if member and args.renew else club.invite(name)

    is_new = find_club(args.club) is None
    club = change_or_make(args.club, invite)
    member = _member(club, name)
    link = club.link(member.id)
    if args.json:
        line = club.line(member.id)
        print_json({"name": member.name, "code": member.code, "ssh": line, "link": link})
        return 0
    if is_new:
        print(f"There was no club called {club.name}, so one has been made.")
    if not was_member:
        print(f"{member.name} is now a member of {club.name}. Send them their invitation:")
    elif args.renew:
        print(f"{member.name}'s old invitation no longer works. The new one is:")
    else:
        print(f"{member.name} is a member of {club.name} already. Their invitation is:")
    print_invitation(club, member.id)
    if args.qr and link:
        _print_qr_code(link)
    for advice in advice_for_commands(club):
        print(advice)
    if not is_hosted(club.file):
        print(f"To open the club: kcorner host --club {shlex.quote(club.name)}")
    return 0


def _print_qr_code(link: str) -> None:
    """Print it in black on white, whatever the terminal's own colours are."""
    from kcorner.presentation.qr_code import qr_code  # Only this flag needs its library.

    for row in qr_code(link):
        print(f"\x1b[30;107m{row}\x1b[0m")


def _rename(args: argparse.Namespace) -> int:
    store = existing_club(args.club)
    member = _member(store.club, args.person)
    store.change(lambda club: club.rename(member.id, args.new_name))
    print(f"{member.shown_name} is now {store.club.member(member.id).name}, with the same line.")
    return 0


def _remove(args: argparse.Namespace) -> int:
    store = existing_club(args.club)
    member = _member(store.club, args.person)
    store.change(lambda club: club.remove(member.id))
    print(f"{member.shown_name}'s line no longer works. Their results stay.")
    return 0


def _delete(args: argparse.Namespace) -> int:
    """Put a club's file out of use, under a name from which it can be brought back."""
    club = existing_club(args.club).club
    refuse_if_open(club)
    kept = club.file.with_suffix(".deleted")
    club.file.replace(kept)
    print(f"{club.name} is deleted. Its games are still in your history.")
    print(f"To bring it back, rename {kept} to end in .json")
    return 0


def _show(args: argparse.Namespace) -> int:
    club = existing_club(args.club).club
    games, damaged = games_of(club)
    for game in damaged:
        complain(f"warning: {game.path} is left out: {game.problem}")
    names = [member.shown_name for member in club.members]
    tables = {period: standings(club, games, period) for period in PERIODS}
    if args.json:
        print_json(
            {
                "name": club.name,
                "members": names,
                "games": [str(game.path) for game in games],
                "standings": [row._asdict() for row in tables["all time"]],
                "this_year": [row._asdict() for row in tables["this year"]],
                "tonight": [row._asdict() for row in tables["tonight"]],
            }
        )
        return 0
    finished = sum(1 for game in games if game.winners)
    print(f"{club.name}: {count(len(names), 'member')}, {count(finished, 'finished game')}")
    if names:
        print(printable(listing(names)))
    print(f"To watch: {' or '.join(club.invitation(WATCH))}")
    for period, rows in tables.items():
        if rows:
            print(f"\n{period.capitalize()}")
            _print_standings(rows)
    if not tables["all time"]:
        print("\nNo game has been finished yet.")
    return 0


def _print_standings(rows: list[MemberResults]) -> None:
    print_table(
        ("Game", "Name", "Played", "Won", "Average place"),
        [
            (
                find_game(row.game).TITLE,
                row.name,
                row.sessions,
                row.wins,
                f"{row.average_place:.1f}",
            )
            for row in rows
        ],
        right=(2, 3, 4),
    )


def _list(args: argparse.Namespace) -> int:
    """List the named clubs. The status is 1 if any club's file can't be used."""
    clubs = []
    status = 0
    for listed in listed_clubs():
        if listed.name == "":
            continue
        try:
            clubs.append(ClubStore.read(listed.file).club)
        except BadFile as error:
            complain(str(error))
            status = 1
    clubs.sort(key=lambda club: club.name.casefold())
    open_now = hosted_among(club.file for club in clubs)
    rows = [
        {
            "name": club.name,
            "members": [member.shown_name for member in club.members],
            "port": club.port,
            "open": club.file in open_now,
            "path": str(club.file),
        }
        for club in clubs
    ]
    if args.json:
        print_json(rows)
    elif clubs:
        table = [
            (club.name, len(club.members), club.port, "open" if club.file in open_now else "closed")
            for club in clubs
        ]
        print_table(("Club", "Members", "Port", "Now"), table, right=(1, 2))
    elif not status:
        print("There are no clubs yet. To make one: kcorner host --club NAME")
    return status
