import pytest

from kcorner.cli import main, screens
from kcorner.saves import BadFile


@pytest.fixture(autouse=True)
def outside(tmp_path_factory, monkeypatch):
    """A home folder and a temporary one of the test's own, since a rescued game goes to those."""
    folders = {name: tmp_path_factory.mktemp(name) for name in ("user", "temp")}
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folders["user"]))
    monkeypatch.setenv("TMPDIR", str(folders["temp"]))
    return folders


@pytest.fixture
def run(capsys):
    return lambda *argv: (main([str(word) for word in argv]), *capsys.readouterr())


@pytest.fixture
def opened(monkeypatch):
    """Stands in for a terminal and the screens, and lists what they were asked to open."""
    calls = []

    def launch(opening, make_door, ascii_only):
        calls.append((opening, ascii_only))
        return int(isinstance(opening, BadFile))

    monkeypatch.setattr("kcorner.ui.launch.launch", launch)
    monkeypatch.setattr(screens, "_is_terminal", lambda stream: True)
    monkeypatch.setenv("TERM", "xterm")
    return calls
