"""Guests' connections, with one app each. Import it only to host: it costs 200 ms and 19 MiB."""

import warnings

# Their warnings are for whoever keeps those libraries, and would land on the player's screen.
warnings.filterwarnings("ignore", module=r"(asyncssh|cryptography)\b")
warnings.filterwarnings("ignore", message=r".*\bcryptography\b")
