import shutil

import pytest

from tests.web.browser import chromium, require


@pytest.fixture
def browser(home):
    """Chromium, for a test that also has a real host and `ssh`."""
    home.mkdir()
    require(shutil.which("ssh"), "ssh")
    with chromium() as browser:
        yield browser
    assert not (home / "crash.log").exists(), (home / "crash.log").read_text()
