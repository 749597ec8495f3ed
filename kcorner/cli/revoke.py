"""`kcorner revoke`."""

import argparse
from contextlib import suppress
from pathlib import Path

from kcorner.cli.common import UsageError, print_json
from kcorner.clubs.invitations import WATCH
from kcorner.clubs.reopening import every_game, invitations_of
from kcorner.core.text import listing
from kcorner.storage.files import real_path, why
from kcorner.storage.saves import BadFile, SaveFailed, find, good_part, saved_games
from kcorner.storage.saves.hosted import hosted_among


def _hosted_game() -> Path:
    games = every_game()
    with suppress(BadFile):  # A game whose codes are damaged is found only here.
        games += [real_path(saved.path) for saved in saved_games()]
    hosted = hosted_among(games)
    if len(hosted) != 1:
        raise UsageError(
            f"{'several games are' if hosted else 'no game is'} being hosted; name one"
        )
    return hosted.pop()


def run(args: argparse.Namespace) -> int:
    """The host notices within a second, and closes the old code's connections."""
    if (args.seat is not None) == args.watch:
        raise UsageError("give either --seat N or --watch")
    path = find(args.file) if args.file else _hosted_game()
    invitations = invitations_of(path, good_part(path))
    seat = WATCH if args.watch else args.seat - 1
    if not invitations:
        raise BadFile(path, "it has not been hosted, so it has no codes")
    if seat not in invitations.codes:
        seats = listing((other + 1 for other in invitations.codes if other != WATCH), "or")
        raise UsageError(f"seat {args.seat} has no code; --seat can be {seats}")
    invitations.revoke(seat)
    try:
        invitations.save()
    except OSError as error:
        raise SaveFailed(f"not revoked, as the codes can't be saved: {why(error)}") from None
    if args.json:
        print_json({"seat": args.seat, "code": invitations.codes[seat]})
    else:
        print(f"The old code is revoked. The new line is:\n  {invitations.line(seat)}")
    return 0
