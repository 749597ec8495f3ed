"""What makes kcorner fit in: completion, the manual page, its metadata and its start-up."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from kcorner.cli.arguments import SHELLS, build_parser
from kcorner.storage import paths

ROOT = Path(__file__).parents[2]


def words_of_the_parser():
    flags = set()
    parser = build_parser(lambda argument: flags.update(argument.option_strings))
    commands = re.findall(r"(?m)^    (\w+)", parser.format_help())
    assert {"new", "completion", "manual"} < set(commands)
    return [*commands, *(flag.removeprefix("--") for flag in flags)]


@pytest.mark.parametrize("shell", SHELLS)
def test_completion_has_every_command_and_flag(shell, run):
    status, script, _ = run("completion", shell)
    assert status == 0 and all(word in script for word in words_of_the_parser())


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [("res", "resume"), ("new --ga", "--game"), ("new --rules kn", "knockout")],
)
def test_bash_completes(typed, offered, run):
    script = run("completion", "bash")[1]
    function = re.search(r"complete .*-F (\S+) kcorner", script)[1]
    press_tab = f"COMP_WORDS=(kcorner {typed}); COMP_CWORD={len(typed.split())}; {function}"
    script += f'\n{press_tab}\necho "${{COMPREPLY[@]}}"'
    done = subprocess.run(["bash"], input=script, capture_output=True, text=True, timeout=60)
    assert done.stdout.split() == [offered]


def test_the_manual_page_has_every_command_and_flag(run):
    status, page, _ = run("manual")
    assert status == 0 and page.startswith('.TH KCORNER "6"') and "KCORNER_HOME" in page
    assert all(word in page.replace("\\-", "-") for word in words_of_the_parser())


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = project["dependencies"] + project["optional-dependencies"]["train"]
    declared = {re.match(r"[\w-]+", need)[0] for need in needs}
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "kcorner").rglob("*.py"))
    imported = set(re.findall(r"(?m)^ *(?:import|from) (\w+)[\w.]*(?: import| as|  #|$)", sources))
    libraries = imported - sys.stdlib_module_names - {"kcorner"}
    assert "rich" in libraries
    assert {name.replace("_", "-") for name in libraries} <= declared


def test_each_schema_has_an_id_by_which_the_others_find_it():
    for path in paths.shipped("saves_schema").iterdir():
        assert json.loads(path.read_text(encoding="utf-8"))["$id"] == path.name


def test_a_game_alone_imports_nothing_of_the_page():
    screens = "kcorner.ui.launch, kcorner.ui.kings.screen, kcorner.ui.liverpool.screen"
    code = f"import sys, kcorner.cli.new, {screens}, kcorner.ui.table.results; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "kcorner.presentation.log" in loaded
    assert not {"kcorner.web", "kcorner.server", "aiohttp", "jinja2", "segno"} & set(loaded)


def test_starting_a_game_imports_nothing_that_is_only_for_rarer_work(home):
    home.mkdir()
    shutil.copy(ROOT / "tests/fixtures/format1/settings.toml", home)
    code = (
        "import sys, kcorner.cli.new; from kcorner.storage import saves, settings;"
        "settings.load_settings(); saves.latest_unfinished(); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    loaded = set(done.stdout.split())
    late = {"tomlkit", "tomli_w", "shtab", "argparse_manpage", "difflib", "kcorner.games.liverpool"}
    assert "kcorner.storage.tomlfile" in loaded and not loaded & late
    assert not any(name.startswith("kcorner.storage.tomlfile.") for name in loaded)
