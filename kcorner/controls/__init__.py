"""Turning keys into moves, and saying what each will do. Nothing here draws or knows Textual."""
