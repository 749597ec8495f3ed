"""Guests' connections, by `ssh` and by the page. It is slow to load, so import it only to host."""

import logging
import warnings

# Their warnings are for whoever keeps those libraries, and would land on the player's screen.
warnings.filterwarnings("ignore", module=r"(asyncssh|cryptography)\b")
warnings.filterwarnings("ignore", message=r".*\bcryptography\b")
logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # It would log each malformed request.
