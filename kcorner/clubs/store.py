"""A club's file, which an open club and the `club` commands may both be changing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from kcorner.clubs.club import Club
from kcorner.clubs.club_format import dumps, loads
from kcorner.clubs.folder import listed_clubs, read_file
from kcorner.clubs.names import checked_name, name_key
from kcorner.core.errors import Illegal
from kcorner.core.text import listing, quote
from kcorner.storage import paths
from kcorner.storage.files import PRIVATE_FILE, failure_reason, make_folder, write_private
from kcorner.storage.saves import BadFile
from kcorner.storage.saves.hosted import is_hosted

Edit = Callable[[Club], Club]
_LOCK_SECONDS = 5  # A change holds the lock for milliseconds.


class NotSaved(Illegal):
    """The club's file couldn't be written, or couldn't be read and so was left alone."""


class _Busy(NotSaved):
    """Another process is changing a club."""


class ClubStore:
    """A club, kept in step with its file. The file is for its owner alone."""

    def __init__(self, club: Club, contents: bytes | None = None) -> None:
        self.club = club
        self._contents = contents  # What the file held when it was last read or written.
        self._stored = None if contents is None else club
        self._staged: list[Edit] = []
        self._trouble = ""  # Why the file was last out of step, until it is in step again.

    @classmethod
    def read(cls, file: Path) -> "ClubStore":
        """Open a club's file. Raises BadFile."""
        contents = read_file(file)
        return cls(loads(file, contents), contents)

    def codes_are_stored(self) -> bool:
        """Return whether the file has everybody's code, so that they will outlive this process."""
        stored = self._stored
        if stored is None:
            return False
        return all(stored.code_of(member.id) == member.code for member in self.club.members)

    def stage(self, edit: Edit) -> None:
        """Make an edit now, and save it with the next change. Raises Illegal if `edit` does."""
        self.club = edit(self.club)
        self._staged.append(edit)

    def reload(self) -> None:
        """Take in what another process has written, under any staged edits. Raises BadFile."""
        try:
            contents = read_file(self.club.file)
        except BadFile as error:
            if error.trouble != "missing":
                raise
            self._contents = self._stored = None
            return
        if contents == self._contents:
            return
        self.club = self._stored = loads(self.club.file, contents)
        self._contents = contents
        for edit in self._staged:
            with suppress(Illegal):  # The other process got there first.
                self.club = edit(self.club)

    def change(self, edit: Edit = lambda club: club, wait: bool = True) -> None:
        """Make an edit and save it, or else raise Illegal and leave the club as it was."""
        try:
            with _lock(_LOCK_SECONDS if wait else 0):
                self.reload()
                edited = edit(self.club)
                if self._stored is None or edited.name != self._stored.name:
                    _refuse_if_name_is_taken(edited)
                if edited != self._stored:
                    self._contents = _write(edited)
        except Timeout:
            raise _Busy("the club can't be saved: another kcorner is holding it") from None
        except OSError as error:
            self._trouble = f"the club can't be saved: {failure_reason(error)}"
            raise NotSaved(self._trouble) from None
        except BadFile as error:
            raise NotSaved(f"the club can't be saved over {error}") from None
        self.club = self._stored = edited
        self._staged = []

    def sync(self, wait: bool) -> str:
        """Reload, and save any staged edits. Returns what is wrong, but only the first time.

        A file that has gone is written again, since the club's members are still using it.
        """
        known = self._trouble
        trouble = ""
        try:
            self.reload()
            if self._stored is None:
                trouble = f"the club's file had gone, and has been written again: {self.club.file}"
            if self._staged or self._stored is None:
                self.change(wait=wait)
        except _Busy:
            return ""  # The next try will do.
        except (BadFile, Illegal) as error:
            trouble = str(error)
        self._trouble = trouble
        return "" if trouble == known else trouble


def refuse_if_open(club: Club) -> None:
    if is_hosted(club.file):
        raise Illegal(f"{club.name or 'that table'} is open, in another window; stop that first")


def _write(club: Club) -> bytes:
    contents = dumps(club)
    write_private(club.file, contents)
    return contents


@contextmanager
def _lock(seconds: float = _LOCK_SECONDS) -> Iterator[None]:
    """Keep other processes from changing any club. The lock's file is empty, for a full disk."""
    folder = paths.hosting_dir()
    make_folder(folder)
    lock = FileLock(folder / "clubs.lock", mode=PRIVATE_FILE, is_singleton=True)
    with lock.acquire(seconds):
        yield


def _refuse_if_name_is_taken(club: Club) -> None:
    if not club.name:
        return
    for other in listed_clubs():
        if other.file != club.file and name_key(other.name or "") == name_key(club.name):
            raise Illegal(f"there is a club called {quote(other.name)} already")


def with_name(typed: str) -> Edit:
    """Return the edit that gives a club a name. Raises Illegal for one that no club can have."""
    name = checked_name(typed)
    return lambda club: replace(club, name=name)


def find_club(name: str) -> ClubStore | None:
    """Return the club that has a name, or one that looks like it.

    Raises BadFile if its file is damaged, or if it may be in one whose name can't be read.
    """
    clubs = listed_clubs()
    found = [club for club in clubs if club.name and name_key(club.name) == name_key(name)]
    found = found or [club for club in clubs if club.name is None]
    return ClubStore.read(found[0].file) if found else None


def existing_club(name: str) -> ClubStore:
    """Return the club of that name. Raises Illegal if there is none, or BadFile."""
    if store := find_club(name):
        return store
    names = [club.name for club in listed_clubs() if club.name]
    others = f"there is {listing(map(quote, names))}" if names else "there are none yet"
    raise Illegal(f"no club is called {quote(name)}; {others}")


def found_or_new(name: str) -> ClubStore:
    """Return the club of that name, or a new one that has no file yet. Raises Illegal, BadFile."""
    return find_club(name) or ClubStore(Club(name=checked_name(name)))


def change_or_make(club_name: str, edit: Edit) -> Club:
    """Change the club of that name, making it if need be. Two commands at once make only one."""
    with _lock():
        store = found_or_new(club_name)
        store.change(edit)
    return store.club
