"""`kcorner revoke`."""

import argparse

from kcorner.cli.common import UsageError, print_json
from kcorner.host.invitations import WATCH, Invitations
from kcorner.saves import BadFile, find
from kcorner.saves.hosted import hosted_games
from kcorner.text import listing


def run(args: argparse.Namespace) -> int:
    """The host notices within a second, and closes the old code's connections."""
    if (args.seat is not None) == args.watch:
        raise UsageError("give either --seat N or --watch")
    hosted = [] if args.file else list(hosted_games())
    if not args.file and len(hosted) != 1:
        raise UsageError(
            f"{'several games are' if hosted else 'no game is'} being hosted; name one"
        )
    path = find(args.file) if args.file else hosted[0]
    invitations, seat = Invitations.of(path), WATCH if args.watch else args.seat - 1
    if not invitations:
        raise BadFile(path, "it has not been hosted, so it has no codes")
    if seat not in invitations.codes:
        seats = listing((other + 1 for other in invitations.codes if other != WATCH), "or")
        raise UsageError(f"seat {args.seat} has no code; --seat can be {seats}")
    invitations.revoke(seat)
    invitations.save()
    if args.json:
        print_json({"seat": args.seat, "code": invitations.codes[seat]})
    else:
        print(f"The old code is revoked. The new line is:\n  {invitations.line(seat)}")
    return 0
