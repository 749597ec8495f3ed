"""Runs kcorner, and copies all that it draws to a file: python recorded.py FILE [ARGUMENT]...

Wine's console takes escape codes for text and wraps them, so its own output can't be read back.
"""

import sys

from textual.drivers.windows_driver import WindowsDriver

from kcorner.cli import main

write = WindowsDriver.write
with open(sys.argv.pop(1), "ab", buffering=0) as copy:
    WindowsDriver.write = lambda self, data: (copy.write(data.encode()), write(self, data))
    sys.exit(main())
