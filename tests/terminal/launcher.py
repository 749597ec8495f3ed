"""Runs kcorner with a fault put in from outside: python launcher.py FAULT [ARGUMENT]..."""

import os
import signal
import sys
import time
from functools import wraps
from pathlib import Path

from kcorner.cli import main
from kcorner.live.session import Session
from kcorner.ui.app import KcornerApp
from kcorner.ui.kings.screen import KingsTable
from kcorner.ui.terminal.driver import PosixDriver, _Output


def _crash(*_):
    secret = "hidden " + "cards"  # A report that shows variables would show this.
    raise ZeroDivisionError(len(secret))


def _think_for_ever(cancelled):
    (Path(os.environ["KCORNER_HOME"]) / "thinking").touch()
    while True:
        pass


def _signal_before(owner, name):
    method = getattr(owner, name)

    @wraps(method)  # Textual counts a handler's parameters.
    def signalled(self, **options):
        os.kill(os.getpid(), signal.SIGTERM)
        return method(self, **options)

    setattr(owner, name, signalled)


def _note_calls(owner, name):
    method = getattr(owner, name)

    def noted(*arguments):
        (Path(os.environ["KCORNER_HOME"]) / f"{name}.called").touch()
        return method(*arguments)

    setattr(owner, name, noted)


def _freeze(_):
    (Path(os.environ["KCORNER_HOME"]) / "frozen").touch()
    time.sleep(600)


match sys.argv.pop(1):
    case "crash-on-key":
        KingsTable.action_view = _crash
    case "crash-in-paint":
        KingsTable.paint_notice = _crash
    case "crash-in-paint-on-key":
        KingsTable.action_view = lambda table: setattr(table, "titles", _crash)
    case "crash-in-bot":
        Session.planner = lambda *_: _crash
    case "endless-bot":
        Session.planner = lambda *_: _think_for_ever
    case "freeze-on-key":
        KingsTable.action_view = _freeze
    case "signal-before-run":
        _signal_before(KcornerApp, "run")
    case "signal-before-taking":
        _signal_before(PosixDriver, "start_application_mode")
    case "signal-before-mounting":
        _signal_before(KcornerApp, "on_load")
    case "note-driver-calls":
        for name in ("_get_terminal_size", "_sigtstp_application", "_sigcont_application"):
            _note_calls(PosixDriver, name)
        _note_calls(_Output, "flush")
    case "impatient-server":
        from kcorner.server import ssh

        ssh.KEEPALIVE_SECONDS = 0.3
    case fault:
        sys.exit(f"no such fault: {fault}")
sys.exit(main())
