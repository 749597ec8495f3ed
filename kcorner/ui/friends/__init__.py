"""Playing with guests: the host's lobby, and where a guest arrives."""
