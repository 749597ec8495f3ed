"""The keys of a Liverpool turn."""
