"""The completion scripts and the manual page hold no colour codes, whatever the environment."""

import sys

import pytest

from kcorner.cli import completion, manual
from kcorner.cli.arguments import SHELLS

COMMANDS = [("manual",), *(("completion", shell) for shell in SHELLS)]
needs_coloured_help = pytest.mark.skipif(sys.version_info < (3, 14), reason="help has no colour")


@needs_coloured_help
@pytest.mark.parametrize("variable", ["FORCE_COLOR", "PYTHON_COLORS"])
@pytest.mark.parametrize("command", COMMANDS, ids=" ".join)
def test_forcing_colour_changes_only_the_help(command, variable, run, monkeypatch):
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("PYTHON_COLORS", raising=False)
    usual = run(*command)
    monkeypatch.setenv(variable, "1")
    assert "\x1b" in run("--help")[1]
    assert run(*command) == usual
    assert "\x1b" not in usual[1]


def test_the_libraries_are_given_a_parser_with_colour_turned_off(run, monkeypatch):
    """This one also runs on the Pythons that have no colour to leak."""
    colours = []

    def spy_on(library):
        def spy(parser, *more):
            colours.append(parser.color)
            return library(parser, *more)

        return spy

    monkeypatch.setattr(completion.shtab, "complete", spy_on(completion.shtab.complete))
    monkeypatch.setattr(manual, "Manpage", spy_on(manual.Manpage))
    run("completion", "zsh")
    run("manual")
    assert colours == [False, False]
