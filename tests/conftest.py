import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from kcorner import background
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
