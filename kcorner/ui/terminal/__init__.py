"""The real terminal: what it can show, the bytes sent to it, and leaving it as it was found."""
