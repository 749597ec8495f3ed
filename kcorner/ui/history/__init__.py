"""Looking back: the saved sessions, their score sheets, the trash and the statistics."""
