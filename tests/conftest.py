import errno
import gc
import os
from pathlib import Path
from tempfile import mkdtemp
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from kcorner.cli import main
from kcorner.live import background
from kcorner.storage import files
from tests.false_clock import FalseClockLoop

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ.pop("NO_COLOR", None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Its threads spin, against the other test workers.


def pytest_collection_finish():
    """Looking through the imported modules for garbage, over and over, only slows the run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test gets a KCORNER_HOME of its own, so none can touch a real player's files."""
    folder = tmp_path / "home"
    monkeypatch.setenv("KCORNER_HOME", str(folder))
    return folder


@pytest.fixture
def loop(monkeypatch):
    """A false clock, on which background work is done in line and so takes no time."""
    monkeypatch.setattr(background, "start_thread", lambda run: run())
    loop = FalseClockLoop()
    yield loop
    loop.finish()


@pytest.fixture
def disk(monkeypatch, home):
    """While `disk.full`, only empty files can be made under KCORNER_HOME."""
    disk = SimpleNamespace(full=False)

    def failing(write):
        def attempt(source, target, **more):
            has_room = not disk.full or not os.path.getsize(source)
            if str(target).startswith(str(home)) and not has_room:
                raise OSError(errno.ENOSPC, "No space left on device")
            write(source, target, **more)

        return attempt

    monkeypatch.setattr(os, "replace", failing(os.replace))
    monkeypatch.setattr(files, "rename_new", failing(files.rename_new))
    return disk


@pytest.fixture(scope="session")
def outside_root(tmp_path_factory):
    return tmp_path_factory.mktemp("outside")


@pytest.fixture(autouse=True)
def outside(outside_root, monkeypatch):
    """A home folder and a temporary one of the test's own, since a rescued game goes to those."""
    # `mktemp` would list all the earlier tests' folders each time, which adds up to half a minute.
    folders = {name: Path(mkdtemp(prefix=name, dir=outside_root)) for name in ("user", "temp")}
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folders["user"]))
    monkeypatch.setenv("TMPDIR", str(folders["temp"]))
    return folders


@pytest.fixture
def run(capsys):
    return lambda *argv: (main([str(word) for word in argv]), *capsys.readouterr())
