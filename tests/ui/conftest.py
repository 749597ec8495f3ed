import threading

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from kcorner.coach import ledger
from kcorner.coach.obvious import Comparison
from kcorner.coach.store import Findings, Reviews
from kcorner.live import background
from kcorner.ui.review import background as review_background
from kcorner.ui.table import verdicts
from tests.ui.harness import false_clock


async def _no_reviews(published):
    pass


class _Unmarked(Reviews):
    def compare(self, index, *_):
        seats = range(len(self.record.players))
        return Findings({seat: [] for seat in seats}, dict.fromkeys(seats, Comparison([], None)))

    judge = compare


@pytest.fixture(autouse=True)
def players(home, monkeypatch):
    """The coach finds nothing in a session unasked, since that takes seconds for each hand."""
    monkeypatch.setattr(verdicts, "Reviews", _Unmarked)
    monkeypatch.setattr(ledger, "Reviews", _Unmarked)
    monkeypatch.setattr(review_background, "review_as_played", _no_reviews)
    with false_clock():
        yield


class Gate:
    """Inside `with`, work gets a real thread, and may stop itself until the block ends."""

    def __init__(self):
        self._threads = []
        self._halted, self._open = threading.Event(), threading.Event()

    def stop_here(self):
        self._halted.set()
        self._open.wait()

    def _start(self, run):
        self._halted.clear()
        self._threads.append(threading.Thread(target=lambda: (run(), self._halted.set())))
        self._threads[-1].start()
        self._halted.wait()

    def __enter__(self):
        self._in_line = background.start_thread
        background.start_thread = self._start

    def __exit__(self, *_):
        self._open.set()
        for thread in self._threads:
            thread.join()
        background.start_thread = self._in_line


@pytest.fixture
def gate():
    return Gate()


class _Svg(SingleFileSnapshotExtension):
    _file_extension = file_extension = "svg"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def snapshot(snapshot):
    return snapshot.use_extension(_Svg)
