"""Lets `python -m kcorner` run the command."""

from kcorner.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
