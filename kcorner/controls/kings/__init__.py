"""The keys of a Kings turn."""
