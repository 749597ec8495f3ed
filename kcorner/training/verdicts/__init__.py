"""Fitting the scale on which the coach says which level a session was played like."""
