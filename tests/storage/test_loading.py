"""Reading game files: clean, typed, damaged and hostile."""

import os
import re
import tomllib
from dataclasses import replace
from random import Random

import pytest

from kcorner.core.game import Standing
from kcorner.core.record import Player
from kcorner.storage.files import NESTING_LIMIT, SIZE_LIMIT
from kcorner.storage.saves import BadFile, GameFile, SaveFailed, dumps, load, write_new
from tests.schema import assert_fits_schema, assert_same_game_in_newest_format
from tests.storage.playing import (
    FORMAT_1,
    SAMPLES,
    new_session,
    play_of,
    put,
    sample,
    sample_text,
    step,
)

CLEAN = dumps(sample("typed"))
TWO_HANDS = sample_text("chips-mid-turn")
LEGAL_SAMPLES = sorted(p.stem for p in SAMPLES.glob("*.toml") if "illegal" not in p.stem)


def refusal(folder, text):
    path = put(folder, text)
    before = path.read_bytes()
    with pytest.raises(BadFile) as caught:
        load(path)
    assert path.read_bytes() == before
    assert str(caught.value).startswith(f"{path}: ")
    assert str(caught.value).isprintable()
    return caught.value


def is_start_of(part, whole):
    *finished, (deal, moves) = play_of(part)
    whole_deal, whole_moves = play_of(whole)[len(finished)]
    same_earlier = finished == play_of(whole)[: len(finished)]
    return same_earlier and deal == whole_deal and moves == whole_moves[: len(moves)]


@pytest.mark.parametrize("name", LEGAL_SAMPLES)
def test_a_sample_round_trips_and_fits_the_schema(name, tmp_path):
    text = dumps(sample(name))
    assert_fits_schema(text)
    again = load(put(tmp_path, text))
    assert play_of(again) == play_of(sample(name))
    assert dumps(again) == text


@pytest.mark.parametrize(
    ("old", "new"), [("p2 end", "p2 stop"), ("undo =", "redo ="), ("KS", "KX")]
)
def test_the_schema_notices_a_wrong_file(old, new):
    with pytest.raises(AssertionError):
        assert_fits_schema(CLEAN.replace(old, new))


@pytest.mark.parametrize("path", FORMAT_1, ids=lambda path: path.stem)
def test_a_format_1_file_is_written_back_with_nothing_lost(path, tmp_path):
    original = load(path)
    text = dumps(original)
    assert_fits_schema(text)
    assert_same_game_in_newest_format(text, path.read_text(encoding="utf-8"))
    (tmp_path / "new.toml").write_text(text, encoding="utf-8")
    again = load(tmp_path / "new.toml")
    assert again.rules == original.rules and play_of(again) == play_of(original)


TYPED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "two boms": lambda text: "\ufeff\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "end-of-file mark": lambda text: text + "\x1a",
    "upper-case keys": lambda text: re.sub(r"(?m)^\[*\w+", lambda m: m[0].upper(), text),
    "upper-case values": lambda text: re.sub(
        r'(?<!name = )"[^"\n]*"', lambda m: m[0].upper(), text
    ),
    "lower-case cards": lambda text: re.sub(r"\b\w+[SHCD]\b", lambda m: m[0].lower(), text),
    "spaces": lambda text: re.sub(r"(?<=[SHCD12]) (?=\w)", " \t ", text),
    "no-break spaces": lambda text: text.replace(" = ", "\xa0=\xa0").replace("    ", "\u3000"),
    "a code fence": lambda text: f"```toml\n{text}```\n",
    "full-width letters": lambda text: re.sub(
        r'(?<!name = )"[^"\n]*"',
        lambda m: re.sub(r"\w", lambda c: chr(ord(c[0]) + 0xFEE0), m[0]),
        text,
    ),
    "T for ten": lambda text: re.sub(r"10([SHCD])", r"T\1", text),
    "suit symbols": lambda text: re.sub(r"(?<=[0-9AJQK])H\b", "♥\ufe0f", text),
    "lists of cards": lambda text: re.sub(
        r'stock = "(.*)"', lambda m: f"stock = {m[1].split()}", text
    ),
    "numbers in quotes": lambda text: re.sub(r"(?m)= (\d+)$", r'= " \1"', text),
    "flags in capitals": lambda text: text.replace("true", "True").replace("false", "FALSE # x"),
    "yes and no": lambda text: text.replace("true", "yes").replace("= false", "=\xa0No"),
    "flags in quotes": lambda text: text.replace("true", '"Yes"').replace("false", '"FALSE"'),
}


@pytest.mark.parametrize("way", TYPED)
def test_a_typed_file_reads_as_the_clean_one(way, tmp_path):
    typed = TYPED[way](CLEAN)
    assert typed != CLEAN
    record = load(put(tmp_path, typed))
    assert (dumps(record), record.warnings) == (CLEAN, ())


@pytest.mark.parametrize("way", TYPED)
def test_a_long_typed_file_does_too(way, tmp_path):
    typed = TYPED[way](CLEAN + "# padding\n" * 3000)
    assert dumps(load(put(tmp_path, typed))) == CLEAN


def test_what_is_mended_in_a_value_is_left_alone_in_a_name(tmp_path):
    text = CLEAN.replace("Zoë", "a = False, b\xa0").replace("true", "True")
    assert load(put(tmp_path, text)).players[0].name == "a = False, b\xa0"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 3", "format = 4", "format 4, which is newer .* upgrade"),
        ("format = 3", "", "not a kcorner game"),
        ("format = 3", "format = 3\nFORMAT = 3", "format is given twice"),
        ('"kings"', '"poker"', "game must be kings or liverpool"),
        ("pass_cost", "pas_cost", r"\[rules\]: chips has no rule 'pas_cost'.* pass_cost"),
        ('"normal"', '"clever"', "player 2: level must be .*expert"),
        ('name = "Zoë"', "", "player 1: name is missing"),
        ("4D KS", "4D 8C", r"hand 1: 8C is dealt twice .* KS is missing"),
        ("4D KS", "4D KX", "hand 1: deal, seat 1: 'KX' is not a card"),
        ("moves =", "move =", "hand 1: 'move' looks like a misspelling of moves"),
        ("[[hands]]", "[[hand]]", "'hand' looks like a misspelling of hands"),
        ('"p2 play AS E"', '"p2 play AS Q"', "hand 1, move 1 .*not a place"),
        ('"p2 play AS E"', "7", "hand 1, move 1 .*in quotes"),
        ('"p2 play AS E"', '"p1 end"', "hand 1, move 1 .*seat 2's turn"),
        ('"Zoë"', "“Zoë”", r"line 19 .*straight quotes"),
        ("game =", "gmae =", "game is missing.*'gmae' looks like a misspelling of game"),
        ("[rules]", "[rule]", "'rule' looks like a misspelling of rules"),
        ("level =", "levle =", "player 1: .*'levle' looks like a misspelling of level"),
        ("stock =", "stok =", "hand 1: .*'stok' looks like a misspelling of stock"),
        ('"kings"', "kings", "line 2 .*at game .*text needs quotes"),
        ("[rules]", "[opening]\nplayd = 1\n[rules]", "no key 'playd'.* played"),
        ("[rules]", "[opening]\ntotals = [1]\n[rules]", "a number for each seat"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause_and_place(old, new, message, tmp_path):
    assert re.search(message, refusal(tmp_path, CLEAN.replace(old, new, 1)).reason)


def recovered(error):
    """The copy that resuming makes of a damaged file, as it is read back."""
    file, record = GameFile.recover(error)
    file.save(record)
    assert "\ufffd" not in file.path.read_text(encoding="utf-8")
    return load(file.path)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Zoë", "cp1252"), ("Jürgen", "cp850"), ("Наташа", "cp1251"), ("さくら", "shift_jis")],
)
def test_a_legacy_encoding_is_not_guessed_but_the_moves_are_kept(name, encoding, tmp_path):
    error = refusal(tmp_path, CLEAN.replace("Zoë", name).encode(encoding))
    assert "line 19 is not UTF-8 text; save the file as UTF-8" in error.reason
    copy = recovered(error)
    assert play_of(copy) == play_of(sample("typed")) and copy.names == ("Seat 1", "Bot 2")


@pytest.mark.parametrize("name", ["Zoë", "Zoe"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"])
def test_utf_32_and_unmarked_utf_16_are_told_to_save_as_utf_8(encoding, name, tmp_path):
    error = refusal(tmp_path, CLEAN.replace("Zoë", name).encode(encoding))
    assert error.reason.endswith("is not UTF-8 text; save the file as UTF-8") and not error.good


def test_one_bad_byte_costs_only_the_text_that_it_is_in(tmp_path):
    data = b'# Caf\xe9\nvenue = "Caf\xe9"\nday = "Friday"\n' + CLEAN.encode()
    data = data.replace(b"Bot 2", b"Ren\xe9").replace(b"stock =", b'note = ["\xff"]\nstock =')
    copy = recovered(refusal(tmp_path, data))
    assert play_of(copy) == play_of(sample("typed")) and copy.names == ("Zoë", "Seat 2")
    assert copy.extras == {"recovered_from": "game", "day": "Friday"}


def test_a_bad_byte_in_a_move_keeps_the_moves_before_it(tmp_path):
    front, _, back = TWO_HANDS.encode().rpartition(b'"p')
    good = recovered(refusal(tmp_path, front + b'"\xff' + back))
    whole = sample("chips-mid-turn")
    assert (
        is_start_of(good, whole)
        and len(good.current_hand.moves) == len(whole.current_hand.moves) - 1
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_off_inside_a_character_keeps_its_moves_and_names(encoding, tmp_path):
    text = CLEAN[: CLEAN.rindex('",')] + '", # ♥'
    error = refusal(tmp_path, text.encode(encoding)[:-1])
    assert f"is not {encoding.upper()} text" in error.reason
    copy = recovered(error)
    assert play_of(copy) == play_of(sample("typed")) and copy.names[0] == "Zoë"


def test_only_ordinary_files_are_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, reason in (("pipe", "not an ordinary file"), (".", "a folder"), ("no", "no such")):
        with pytest.raises(BadFile, match=reason):
            load(tmp_path / name)


def test_a_file_cut_at_any_line_keeps_every_move_before_the_cut(tmp_path):
    lines, whole = TWO_HANDS.splitlines(keepends=True), sample("chips-mid-turn")
    for kept in range(len(lines)):
        for text in ("".join(lines[:kept]), "".join(lines[:kept]) + lines[kept][:7]):
            try:
                good = load(put(tmp_path, text))
            except BadFile as error:
                good = error.good
            hands = good.hands if good else ()
            assert sum(len(hand.moves) for hand in hands) == len(re.findall(r'"p\d .*"', text))
            assert not hands or is_start_of(good, whole)


@pytest.mark.parametrize("padding", ["", "# padding\n" * 3000], ids=["short", "long"])
@pytest.mark.parametrize("fault", ['"p9 end",', "p1 end", '"p1 end', "\0" * 99, "<<<<<<< HEAD"])
def test_a_bad_line_keeps_the_moves_before_it(fault, padding, tmp_path):
    lines = (padding + TWO_HANDS).splitlines()
    at = [number for number, line in enumerate(lines) if line == "moves = ["][1] + 2
    error = refusal(tmp_path, "\n".join([*lines[:at], fault, *lines[at:]]))
    assert "hand 2, move" in error.reason
    assert len(error.good.hands[1].moves) == 1
    assert is_start_of(error.good, sample("chips-mid-turn"))


def mutated(text, rng):
    lines = text.splitlines()
    at = rng.randrange(rng.choice([len(lines), 36]))
    odd = ["-1", "0", "99", "1e400", "nan", "true", '""', "[]", "[[]]", "{}", "[1]", "1979-05-27"]
    words = re.findall(r"\w+", text)
    match rng.randrange(7):
        case 0:
            del lines[at]
        case 1:
            lines.insert(at, rng.choice(lines))
        case 2:
            lines[at] = f"{lines[at].partition('=')[0]}= {rng.choice(odd)}"
        case 3 | 4:
            lines[at] = re.sub(
                r"\w+", lambda m: rng.choice(words) if rng.random() < 0.4 else m[0], lines[at]
            )
        case 5:
            key = rng.choice(["played", "last_dealer", "totals", "wins"])
            value = rng.choice([*odd, "2", "[99, 0, -5]"])
            lines.append(f"[opening]\n{key} = {value}")
        case 6:
            data = bytearray(text.encode())
            data[rng.randrange(len(data))] = rng.randrange(256)
            return bytes(data)
    return "\n".join(lines)


@pytest.mark.parametrize(("game", "preset"), [("kings", "knockout"), ("liverpool", None)])
def test_a_mutated_file_gives_a_game_or_a_clear_error(game, preset, tmp_path):
    session = new_session(game, 3, **({"preset": preset} if preset else {}))
    step(session, 30)
    text, rng, refused = dumps(session.record), Random(4), 0
    for _ in range(tries := int(os.environ.get("KCORNER_MUTATIONS", "300"))):
        try:
            record = load(put(tmp_path, mutated(text, rng)))
        except BadFile as error:
            assert 5 < len(error.reason) < 400
            record, refused = error.good, refused + 1
        if record:
            assert play_of(load(put(tmp_path, dumps(record)))) == play_of(record)
    assert tries / 2 < refused < tries


def test_unknown_keys_survive_at_every_level(tmp_path):
    notes = 'when = 1979-05-27T07:32:00Z\n"a b" = { c = [1.5, { d = "e\\n\\"" }], f = true }\n'
    text = notes + 'started = "last Tuesday"\n' + CLEAN + "[[venue.rooms]]\nname = 'Snug'\n"
    text = text.replace("level = ", notes + "level = ").replace("stock = ", notes + "stock = ")
    assert tomllib.loads(dumps(load(put(tmp_path, text)))) == tomllib.loads(text)


def test_the_optional_keys_round_trip(tmp_path):
    given = {"started": "2025-01-02T03:04:05+01:00", "practice": True}
    given["opening"] = Standing((3, -3), (1, 0), 1, 0)
    text = dumps(replace(sample("chips-big-hand"), hands=(), **given))
    assert_fits_schema(text)
    record = load(put(tmp_path, text))
    assert {key: getattr(record, key) for key in given} == given


@pytest.mark.parametrize(
    "name",
    ["x[/]", "\x1b[2J\a\x7f\x85", 'a"\\\n[[hands]]', "李 ש\u202e", "../../x", "", "a." * 9999],
)
def test_any_name_is_kept_in_the_file_and_harmless_outside_it(name, home):
    session = new_session(players=[Player(name, "human"), Player("B", "easy")])
    record = load(session.file.path)
    assert record.players[0].name == name
    assert record.names[0].isprintable() and 0 < len(record.names[0]) <= 24
    assert re.fullmatch(r"saves/\d{8}-\w{4}\.toml", str(session.file.path.relative_to(home)))


def test_the_size_limit_holds_for_reading_and_writing(tmp_path):
    padding = SIZE_LIMIT - len(CLEAN.encode())
    full = CLEAN + ("#" * 999 + "\n") * (padding // 1000) + "\n" * (padding % 1000)
    assert load(put(tmp_path, full)).finished
    assert "10 MB" in refusal(tmp_path, full + "\n").reason
    with pytest.raises(SaveFailed, match="10 MB"):
        write_new(tmp_path / "new.toml", full + "\n")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("x = " + "[" * 100_000, "nested"),
        ("x = " + "{a = " * 100_000, "nested"),
        ("x = " + "[" * NESTING_LIMIT + "]" * NESTING_LIMIT, "nested"),
        ("a." * 500_000 + "a = 1", "nested"),
        ("x = {" + '"a" . ' * 100_000 + "a = 1}", "nested"),
        ("x = " + "9" * 5000, "number too long"),
        ("x = 0x" + "f" * 5000, "number too long"),
        ("x = 0." + "9" * 50_000, "number too long"),
    ],
    ids=range(8),
)
def test_absurd_values_are_refused(line, reason, tmp_path):
    assert reason in refusal(tmp_path, f"{line}\n{CLEAN}").reason


def test_the_deepest_nesting_allowed_can_be_written_back(tmp_path):
    text = "a." * (NESTING_LIMIT - 1) + "a = 1\n" + CLEAN
    written = dumps(load(put(tmp_path, text)))
    assert load(put(tmp_path, written)).extras["a"] == tomllib.loads(text)["a"]


def test_the_example_in_the_manual_is_a_legal_game(tmp_path):
    manual = (SAMPLES.parents[1] / "docs/reference/file-format.md").read_text(encoding="utf-8")
    example = re.search(r"(?s)```toml\n(.*?)```", manual)[1]
    assert len(load(put(tmp_path, example)).current_hand.moves) == 4
