import pytest

from kcorner.cli import screens
from kcorner.storage.saves import BadFile


@pytest.fixture
def opened(monkeypatch):
    """Stands in for a terminal and the screens, and lists what they were asked to open."""
    calls = []

    def launch(opening, make_listener, ascii_only):
        calls.append((opening, ascii_only))
        return int(isinstance(opening, BadFile))

    monkeypatch.setattr("kcorner.ui.launch.launch", launch)
    monkeypatch.setattr(screens, "_is_terminal", lambda stream: True)
    monkeypatch.setenv("TERM", "xterm")
    return calls
