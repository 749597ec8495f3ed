import os
import shutil

import pytest


@pytest.fixture(autouse=True)
def needs_ssh(home):
    home.mkdir()
    if not shutil.which("ssh"):
        assert not os.environ.get("KCORNER_REQUIRE_SSH"), "ssh is not installed"
        pytest.skip("ssh is not installed")
