"""The `revoke` command: replace the code of a seat, or of the watchers."""

import argparse
from contextlib import suppress
from pathlib import Path

from kcorner.cli.common import UsageError, print_json
from kcorner.clubs.invitations import WATCH
from kcorner.clubs.reopening import every_game, invitations_of
from kcorner.core.text import listing
from kcorner.storage.files import failure_reason, real_path
from kcorner.storage.saves import BadFile, SaveFailed, find, load_good_part, saved_games
from kcorner.storage.saves.hosted import hosted_among


def _hosted_game() -> Path:
    """Return the one game that is being hosted. Raises UsageError if there are none or several."""
    games = every_game()
    with suppress(BadFile):  # A game whose codes are damaged is found only here.
        games += [real_path(saved.path) for saved in saved_games()]
    hosted = hosted_among(games)
    if not hosted:
        raise UsageError("no game is being hosted; name one")
    if len(hosted) > 1:
        raise UsageError("several games are being hosted; name one")
    return hosted.pop()


def run(args: argparse.Namespace) -> int:
    """Store a new code and print it. An open table closes the old one's links within a second."""
    names_seat = args.seat is not None
    if names_seat == args.watch:  # Both were given, or neither.
        raise UsageError("give either --seat N or --watch")
    path = find(args.file) if args.file else _hosted_game()
    invitations = invitations_of(path, load_good_part(path))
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
        raise SaveFailed(
            f"not revoked, as the codes can't be saved: {failure_reason(error)}"
        ) from None
    if args.json:
        print_json({"seat": args.seat, "code": invitations.codes[seat]})
    else:
        print(f"The old code is revoked. The new line is:\n  {invitations.line(seat)}")
    return 0
