"""Going over a finished hand: the replay, the coach, and exporting or retrying it."""
