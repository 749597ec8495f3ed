"""Puts the manual page in the wheel, made afresh from the argument parser."""

import sys
import tempfile
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ManualPage(BuildHookInterface):
    def initialize(self, version, build_data):
        sys.path.insert(0, self.root)
        from kcorner.cli.manual import manual_page

        self._scratch = tempfile.TemporaryDirectory()
        page = Path(self._scratch.name, "kcorner.6")
        page.write_bytes(manual_page().encode())
        build_data["shared_data"][str(page)] = "share/man/man6/kcorner.6"

    def finalize(self, version, build_data, artifact_path):
        self._scratch.cleanup()
