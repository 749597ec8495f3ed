"""Nothing in a game file is passed over in silence, and no message gives away a hidden card."""

import json
import re
import tomllib
from itertools import pairwise

import pytest

from kcorner import history
from kcorner.storage import paths
from kcorner.storage.saves import BadFile, GameFile, dumps, load
from kcorner.storage.tomlfile.unknown_keys import MOST_SPELLINGS
from tests.storage.playing import (
    FIXTURES,
    SAMPLES,
    case,
    new_session,
    play_of,
    put,
    reopened,
    sample,
    sample_text,
    step,
)

CLEAN = dumps(sample("chips-mid-turn"))
RELEASED = [
    path
    for path in sorted([*FIXTURES.parent.rglob("*.toml"), *SAMPLES.glob("*.toml")])
    if path.stem not in ("settings", "sea", "nana", "chips-illegal")
]


def test_moves_under_another_key_are_named_and_kept(run):
    path = put(paths.saves_dir(), case("turns-for-moves").read_text())
    status, _, err = run("check", path)
    assert status == 0 and "'turns' is not read; it holds moves, and should be moves." in err
    turns = load(path).hands[0].extras["turns"]
    step(reopened(path))
    assert load(path).hands[0].extras["turns"] == turns and load(path).warnings


@pytest.mark.parametrize(
    "line",
    [
        'plays = ["P1 PLAY KD NW"]',
        'log = "p1 play KD NW, p1 end"',
        'log = """\np1 play KD NW\np1 end"""',
        'rounds = [["p1 play KD NW", "p1 end"], ["p2 end"]]',
        'notes = ["Ann led", "p1 play KD NW"]',
        'moves = []\nmore = ["p1 end"]',
        '[hands.record]\nturns = ["p1 end"]',
        '[[hands.turn]]\ndid = "p1 end"',
        '[record]\nturns = ["p1 end"]',
    ],
)
def test_so_are_moves_in_any_shape_or_place(line):
    head = case("turns-for-moves").read_text().partition("turns = ")[0]
    assert (
        "it holds moves, and should be moves"
        in load(put(paths.saves_dir(), head + line)).warnings[0]
    )


def test_and_liverpools_moves():
    text = (FIXTURES / "liverpool-pending-buy.toml").read_text().replace("moves =", "turns =")
    first_deal = "[[hands]]".join(text.split("[[hands]]")[:2])
    assert "it holds moves" in load(put(paths.saves_dir(), first_deal)).warnings[0]


def test_but_not_somebodys_own_notes():
    head = case("turns-for-moves").read_text().partition("turns = ")[0]
    assert load(put(paths.saves_dir(), head + 'notes = ["p1 was lucky", 3]')).warnings == ()


def test_a_hand_that_they_leave_unfinished_names_them():
    text = dumps(sample("chips-finished")).replace("moves =", "turns =")
    with pytest.raises(BadFile, match="'turns' in hand 1 holds moves, and should be moves"):
        load(put(paths.saves_dir(), text))


@pytest.mark.parametrize("line", ['daily_deal = "Monday"', 'one_keyboard = "maybe"'])
def test_a_key_of_provenance_that_cannot_be_used_is_named(line):
    (warning,) = load(put(paths.saves_dir(), f"{line}\n{CLEAN}")).warnings
    assert f"{line.split()[0]} is not read" in warning.lower()


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_file_opens_with_no_warning(path):
    assert load(path).warnings == ()


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("rule-above-its-table", "'card_cost' is not read; it belongs under [rules]."),
        ("second-hand-misspelt", "[[hand]] is not read; it should be [[hands]]."),
        ("deals-for-hands", "[[deals]] is not read; it should be [[hands]]."),
        ("cut-contradicts-dealer", "cut_for_deal gives the deal to seat 1, but dealer is 3"),
        ("finished-by-its-opening", "[opening] has already finished the session"),
    ],
)
def test_check_warns_on_stderr_and_in_json(name, words, run):
    status, out, err = run("check", case(name), "--json")
    (warning,) = json.loads(out)["warnings"]
    assert status == 0 and words in warning
    assert err == f"kcorner: warning: {case(name)}: {warning}\n"


def test_the_cases_that_are_simply_read(run):
    typed = load(case("capital-false"))
    assert (typed.chosen["forced_kings"], typed.chosen["undo"], typed.warnings) == (False, True, ())


def test_a_file_in_windows_1252_is_refused_by_name(run):
    status, _, err = run("check", case("windows-1252"))
    assert status == 1
    assert f"{case('windows-1252')}: line 17 is not UTF-8 text; save the file as UTF-8" in err


@pytest.mark.parametrize(
    "command", ["check", "export", "hint", "review", "replay", "resume", "history", "stats"]
)
def test_every_command_that_reads_a_game_shows_its_warnings(command, run, opened):
    put(paths.saves_dir(), "practise = true\n" + CLEAN)
    status, _, err = run(command, *(["--level", "easy"] if command == "hint" else []))
    assert status == 0 and err.count("'practise' is not read; did you mean practice?") == 1


def test_the_history_keeps_warnings_in_its_cache_and_shows_only_so_many(run):
    for number in range(7):
        put(paths.saves_dir(), "practise = true\n" + CLEAN, f"game{number}")
    assert history.sessions()[0].warnings == history.sessions()[0].warnings != ()
    _, out, err = run("history")
    assert out.count("(1 warning)") == 7 and len(err.splitlines()) == 6 and "2 more games" in err
    assert all(entry["warnings"] for entry in json.loads(run("history", "--json")[1]))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("level =", "undo = false\nlevel =", "In player 1, 'undo' is not read; it belongs under"),
        ("stock =", "practice = true\nstock =", "In hand 1, 'practice' .* at the top of the file"),
        ("stock =", 'upcard = "2S"\nstock =', "belongs in a game of Liverpool"),
        ("stock =", 'cut_for_dael = ""\nstock =', "did you mean cut_for_deal"),
        ("game =", "card_cots = 2\ngame =", r"did you mean card_cost, under \[rules\]"),
        ("[rules]", "[openning]\nplayed = 1\n[rules]", r"did you mean \[opening\]"),
        ("[rules]", "[house]\nundo = true\nante = 1\n[rules]", r"\[house\] .* be \[rules\]"),
        ("[rules]", "[notes]\npractice = true\n[rules]", "'practice' in it belongs at the top"),
        ("game =", 'started = "Tuesday"\ngame =', "Started is not read; it must be a date"),
        ("game =", "recovered_from = 7\ngame =", "must be a game's id"),
        ("[rules]", "[opening]\nwins = [1, 1, 0, 0]\n[rules]", "2 wins in only 0 hands"),
        ("is not finished", "is finished", "last line says that the session is finished"),
    ],
)
def test_a_doubtful_key_is_named_with_its_mend(old, new, words, tmp_path):
    (warning,) = load(put(tmp_path, CLEAN.replace(old, new, 1))).warnings
    assert re.search(words, warning)


@pytest.mark.parametrize(
    ("game", "cuts", "dealers"),
    [
        ("kings", "p1 KS, p2 2S, p3 3S", {1}),
        ("kings", "p1 KS, p2 KH, p3 3S, p1 2S, p2 4S", {2}),
        ("kings", "p1 KS, p2 KH, p3 3S", {1, 2}),
        ("liverpool", "p1 KS, p2 2S, p3 3S", {2}),
        ("liverpool", "p1 Jk, p2 2S, p3 AS, p1 9H", {3}),
    ],
)
def test_the_cut_is_held_to_each_games_own_rule(game, cuts, dealers, tmp_path):
    text = re.sub(
        "cut_for_deal = .*", f'cut_for_deal = "{cuts}"', dumps(new_session(game, 3).record)
    )
    for dealer in (1, 2, 3):
        record = load(put(tmp_path, re.sub(r"dealer = \d", f"dealer = {dealer}", text)))
        assert bool(record.warnings) == (dealer not in dealers)


def test_a_cut_after_the_first_deal_is_doubted(tmp_path):
    front, _, back = CLEAN.rpartition("dealer =")
    (warning,) = load(put(tmp_path, f'{front}cut_for_deal = "p1 2S"\ndealer ={back}')).warnings
    assert warning.startswith("In hand 2, cut_for_deal decides nothing")


def test_somebodys_own_keys_get_no_warning(tmp_path):
    own = 'date = 2025-01-02\nnotes = "x"\ncomment = "y"\nemail = "z"\nseed = 4\ntitle = "t"\n'
    text = own + CLEAN.replace("level =", own + "level =").replace("stock =", own + "stock =")
    assert load(put(tmp_path, text + '[venue]\nname = "The Snug"\n')).warnings == ()


def test_a_flood_of_unknown_keys_is_a_few_warnings(tmp_path):
    unlike = "".join(f"x{n} = 1\n" for n in range(MOST_SPELLINGS + 9))
    (warning,) = load(put(tmp_path, unlike + CLEAN)).warnings
    assert "are not checked" in warning
    alike = "".join(f"practice{n} = 1\n" for n in range(40))
    assert len(load(put(tmp_path, alike + CLEAN)).warnings) == 10


@pytest.mark.parametrize(
    "name", ["second-hand-misspelt", "deals-for-hands", "rule-above-its-table"]
)
def test_resuming_loses_nothing_that_was_not_read(name, tmp_path):
    original = case(name).read_text(encoding="utf-8").replace("True", "true")
    session = reopened(put(tmp_path, case(name).read_bytes()))
    session.advance()
    session.save()
    text = session.file.path.read_text(encoding="utf-8")
    before, after = tomllib.loads(original), tomllib.loads(text)
    assert all(after[key] == before[key] for key in before.keys() - {"format", "hands", "rules"})
    assert text.splitlines()[0] == original.splitlines()[0]


def test_a_misspelt_header_can_still_be_put_right_after_a_save(tmp_path):
    session = reopened(put(tmp_path, case("second-hand-misspelt").read_bytes()))
    session.save()
    mended = session.file.path.read_text().replace("\n[[hand]]", "\n[[hands]]")
    assert play_of(load(put(tmp_path, mended, "mended"))) == play_of(load(case("capital-false")))


def test_resuming_keeps_each_comment_with_its_hand(tmp_path):
    first, _, second = CLEAN.rpartition("[[hands]]")
    first = first.replace("undo = true", "undo = true # Ann's rule").replace('"You"', '"#1"')
    first = first.replace(' end",', ' end", # Bold.', 1)
    text = f"# Friday.\n{first}# After tea.\n[[hands]]{second}# To be continued.\n"
    path = put(tmp_path, text)
    for _ in range(2):
        step(reopened(path))
        assert re.findall(r"(?m)^#.*|\[\[hands\]\]", path.read_text()) == [
            *("# Friday.", "# Ann's rule", "# Bold.", "[[hands]]"),
            *("# After tea.", "# To be continued.", "[[hands]]", "# This session is not finished."),
        ]


@pytest.mark.parametrize("command", ["resume", "replay", "export", "hint", "review"])
def test_a_game_that_its_opening_has_finished_gets_a_clear_answer(command, run, opened):
    status, _, err = run(command, case("finished-by-its-opening"))
    assert (status, opened, err.count("\n")) == (1, [], 1)
    assert "[opening] has already finished the session" in err


@pytest.mark.parametrize(
    ("game", "rules", "opening"),
    [
        ("kings", {"preset": "knockout"}, "totals = [0, 99, 99]"),
        ("kings", {"preset": "points"}, "totals = [0, 99, 0]"),
        ("liverpool", {}, "played = 8"),
    ],
)
def test_no_such_game_is_opened_for_play(game, rules, opening, tmp_path, run):
    head = dumps(new_session(game, 3, **rules).record).partition("[[hands]]")[0]
    with pytest.raises(BadFile, match="already finished"):
        GameFile.open(put(paths.saves_dir(), f"{head}[opening]\n{opening}\n"))
    assert run("history")[0] == run("stats")[0] == 0


def hidden_runs(text):
    """Each two cards that lie together in a hand or the stock."""
    hand = tomllib.loads(text)["hands"][-1]
    lists = [cards.split() for cards in (*hand["deal"], hand["stock"])]
    return [pair for cards in lists for pair in pairwise(cards)]


SLIPS = {
    "no closing quote": lambda line: line[: line.rindex('"')],
    "no quotes": lambda line: line.replace('"', ""),
    "curly quotes": lambda line: line.replace('"', "“"),
    "a colon": lambda line: line.replace(" =", ":"),
    "no key": lambda line: line.partition("= ")[2],
    "the wrong shape": lambda line: (
        re.sub(r'", "|[][]', " ", line) if "[" in line else line.replace("= ", "= {a = ") + "}"
    ),
    "semicolons": lambda line: re.sub(r"(?<=[SHCD]) ", ";", line),
    "no spaces": lambda line: re.sub(r"(?<=[SHCD]) ", "", line),
    "as the dealer": lambda line: f"{line}\n[[hands]]\ndealer ={line.partition('=')[2]}",
    "twice": lambda line: f"{line}\n{line}",
}


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("key", ["deal", "stock"])
def test_no_refusal_quotes_hidden_cards(key, slip, tmp_path):
    line = re.findall(f"(?m)^{key} = .*", CLEAN)[-1]
    with pytest.raises(BadFile) as caught:
        load(put(tmp_path, CLEAN.replace(line, SLIPS[slip](line))))
    for one, other in hidden_runs(CLEAN):
        assert not re.search(rf"{one}\W*{other}", caught.value.reason)


@pytest.mark.parametrize("move", ['"chance stock QH 4S 9D"', '"chnce stock QH 4S"', '["QH", "4S"]'])
def test_nor_does_a_refused_stock_among_the_moves(move, tmp_path):
    text = dumps(new_session("liverpool", 3).record).replace("moves = [", f"moves = [{move}")
    with pytest.raises(BadFile, match="move 1") as caught:
        load(put(tmp_path, text))
    assert "QH" not in caught.value.reason.partition("): ")[0]


def test_no_message_runs_past_a_few_lines(tmp_path):
    lines = sample_text("typed").splitlines()
    for at, line in enumerate(lines[:40]):
        for long in (line.replace("=", "x" * 3000 + "="), line.replace('"', '"' + "y " * 1500, 1)):
            try:
                said = load(
                    put(tmp_path, "\n".join([*lines[:at], long, *lines[at + 1 :]]))
                ).warnings
            except BadFile as error:
                said = [error.reason]
            assert all(len(message) <= 320 for message in said)
