"""Our uses of Textual's private names are few, are listed here, and still do something."""

import ast
import pkgutil
import re
import signal
from collections import defaultdict, namedtuple
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
import textual
from textual._styles_cache import StylesCache
from textual.app import App
from textual.drivers._writer_thread import WriterThread
from textual.drivers.linux_driver import LinuxDriver
from textual.screen import Screen

import kcorner.ui
from kcorner.ui.terminal import internals
from kcorner.ui.terminal.app import TerminalApp
from kcorner.ui.terminal.driver import PosixDriver
from tests.terminal.test_leaving import LAUNCHER
from tests.terminal.window import Window, write_settings
from tests.ui.harness import Player

READ = {
    "_time": lambda: import_module("textual._time").get_time,
    "_xterm_parser": lambda: import_module("textual._xterm_parser").XTermParser,
    "_styles_cache": lambda: StylesCache.get_inner_outer.cache_info(),
    "_binding_chain": lambda: Screen._binding_chain,
    "_on_timer_update": lambda: Screen._on_timer_update,
    "_driver": lambda: "_driver" in _private_names_of(App),
    "_writer_thread": lambda: "_writer_thread" in _private_names_of(LinuxDriver),
    "_queue": lambda: WriterThread(None)._queue.maxsize,
}
"""The names that `internals` reads, each with a check that it exists."""

OVERRIDDEN = {
    TerminalApp: ["_display", "_set_pointer_shape", "_handle_exception", "_fatal_error"],
    PosixDriver: ["_get_terminal_size", "_sigtstp_application", "_sigcont_application"],
}
SET = {"_parse_cache", "_file"}


def _is_private(name):
    return name.startswith("_") and not name.startswith("__") and name != "_"


@cache
def _all_private_names():
    """Return every private method and attribute that Textual's source defines."""
    names = set()
    for path in Path(textual.__file__).parent.rglob("*.py"):
        names.update(re.findall(r"(?:def |self\.|\n    )(_[a-z]\w*)", path.read_text("utf-8")))
    return names - set(dir(namedtuple("Any", "")))  # `_replace` and the like are public.


@cache
def _private_names_of(kind):
    """Return the private methods and attributes that a class has from Textual's classes."""
    names = set()
    for base in kind.__mro__:
        if base.__module__.startswith("textual."):
            names.update(vars(base))
            names.update(getattr(getattr(base.__init__, "__code__", None), "co_names", ()))
    # Textual gives every class a few of its own, which are never written in our source.
    return set(filter(_is_private, names))


def uses_in(source, namespace):
    """Return the private names of Textual's that a module reads, overrides and sets."""
    tree = ast.parse(source)
    uses = defaultdict(set)
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    for node in ast.walk(tree):
        if _is_on_self(node) and isinstance(node.ctx, ast.Store):
            own.add(node.attr)

    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                path = f"{getattr(node, 'module', '')}.{alias.name}".strip(".").split(".")
                if path[0] == "textual":
                    uses["read"].update(filter(_is_private, path))
        elif isinstance(node, ast.ClassDef) and node.name in namespace:
            _note_inherited(node, _private_names_of(namespace[node.name]), uses)
        elif isinstance(node, ast.Attribute) and not _is_on_self(node) and node.attr not in own:
            if node.attr in _all_private_names():
                uses["set" if isinstance(node.ctx, ast.Store) else "read"].add(node.attr)
        elif isinstance(node, ast.Constant) and node.value in _all_private_names():
            uses["read"].add(node.value)  # It is most likely for `getattr`.
    return {how: names for how, names in uses.items() if names}


def _is_on_self(node):
    return isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self"


def _note_inherited(class_node, inherited, uses):
    for node in ast.walk(class_node):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name in inherited:
            uses["overridden"].add(node.name)
        elif _is_on_self(node) and node.attr in inherited:
            uses["set" if isinstance(node.ctx, ast.Store) else "read"].add(node.attr)


@pytest.mark.slow
def test_the_source_uses_only_the_listed_names_and_reads_them_in_one_module():
    found = defaultdict(set)
    for info in pkgutil.walk_packages(kcorner.ui.__path__, "kcorner.ui."):
        module = import_module(info.name)
        uses = uses_in(Path(module.__file__).read_text("utf-8"), vars(module))
        assert module is internals or "read" not in uses, info.name
        for how, names in uses.items():
            found[how] |= names
    overridden = {name for names in OVERRIDDEN.values() for name in names}
    assert found == {"read": set(READ), "overridden": overridden, "set": SET}
    assert len(READ) <= 12


@pytest.mark.parametrize(
    ("line", "how", "name"),
    [
        ("import textual._compositor", "read", "_compositor"),
        ("from textual._context import active_app", "read", "_context"),
        ("from textual import _wait", "read", "_wait"),
        ("self.screen._refresh_layout()", "read", "_refresh_layout"),
        ("self._repaint_required", "read", "_repaint_required"),
        ("super()._check_refresh()", "read", "_check_refresh"),
        ("getattr(self, '_size')", "read", "_size"),
        ("self._task = None", "set", "_task"),
        ("self.app._batch_count = 0", "set", "_batch_count"),
        ("pass\n    def _render(self): pass", "overridden", "_render"),
    ],
)
def test_the_scan_finds_each_kind_of_use(line, how, name):
    source = f"class Mine(Screen):\n    def method(self):\n        self._mine = 1; {line}"
    assert uses_in(source, {"Mine": Screen}) == {how: {name}}


@pytest.mark.parametrize("name", READ)
def test_each_name_that_is_read_exists_and_has_its_reason(name):
    assert READ[name]()
    assert f"`{name}`" in Path(internals.__file__).read_text("utf-8")


def test_each_overridden_method_is_still_textuals():
    for ours, names in OVERRIDDEN.items():
        for name in names:
            assert name in vars(ours) and callable(getattr(ours.__base__, name))


@pytest.mark.parametrize("name", OVERRIDDEN[TerminalApp])
def test_textual_calls_each_method_of_the_app_that_we_override(name, monkeypatch):
    calls = []
    method = getattr(TerminalApp, name)
    monkeypatch.setattr(TerminalApp, name, lambda *args: calls.append(method(*args)))
    player = Player()
    player.do(setattr, player.page, "_pointer_shape", "text")
    player.do(player.page.update_pointer_shape)
    with pytest.raises(ZeroDivisionError):
        player.do(lambda: 1 / 0)
    assert calls


@pytest.mark.slow
def test_textual_calls_each_method_of_the_driver_that_we_override_and_writes_to_our_file(home):
    write_settings(home)
    with Window("note-driver-calls", program=LAUNCHER) as window:
        window.wait_for("K C O R N E R")
        window.process.send_signal(signal.SIGCONT)
        window.wait_until(lambda: window.output.count(b"\x1b[?1049h") == 2)  # Keys work again.
        window.press("ctrl+z")
        expected = {*OVERRIDDEN[PosixDriver], "flush"}
        window.wait_until(lambda: {path.stem for path in home.glob("*.called")} == expected)


def test_apps_of_one_theme_parse_into_the_cache_that_we_set():
    first, second = (Player().app.stylesheet._parse_cache for _ in range(2))
    assert first is second and first.hits
