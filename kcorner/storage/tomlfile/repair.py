"""The slips that people and their editors make in TOML: repaired where sure, or else explained."""

import re

from kcorner.core.text import printable, shorten
from kcorner.storage.files import UnreadableFile
from kcorner.storage.tomlfile.tokens import COMMENT, STRING

_FLAGS = {
    "true": "true",
    "yes": "true",
    "on": "true",
    "false": "false",
    "no": "false",
    "off": "false",
}
_ODD_SPACES = "\xa0\u202f\u3000" + "".join(map(chr, range(0x2000, 0x200C)))
_GAP = f"[ \t{_ODD_SPACES}]*+"
_ODD_FLAG = rf"={_GAP}(?!true|false)(?P<flag>(?ai:{'|'.join(_FLAGS)}))(?={_GAP}(?:[#,}}]|$))"
_ODD_GAP = f"[{_ODD_SPACES}]{_GAP}"
_CODE_FENCE = r"^```\w*+$"
# Strings and comments are matched too, so that nothing inside them is taken for a slip.
_SLIP = re.compile(
    rf"(?P<verbatim>{STRING}|{COMMENT})|{_ODD_FLAG}|{_ODD_GAP}|{_CODE_FENCE}", re.MULTILINE
)
_MOST_MATCHES = 1_000_000
_KEY_AT_START = re.compile(r"\s*+(?P<key>[A-Za-z_-]{2,24})\s*+[=:]")
_BARE_WORD_AS_VALUE = re.compile(r"(?:[^=]*+=)?\s*+[^\W\d]")
_SAVE_AS_UTF_8 = "save the file as UTF-8"


def _replacement(slip: re.Match[str]) -> str:
    if slip["verbatim"]:
        return slip["verbatim"]
    if slip["flag"]:
        return f"= {_FLAGS[slip['flag'].lower()]}"
    return " "


def repair_slips(text: str) -> str:
    """Return the text with `False` or `no` as `false`, and without odd spaces and code fences."""
    return _SLIP.sub(_replacement, text, _MOST_MATCHES)


def encoding_error(error: UnicodeDecodeError, lossy_text: str) -> UnreadableFile:
    """Return the refusal of a file that can't be decoded, naming the line of its first bad byte."""
    text_before = error.object[: error.start].decode(error.encoding)
    line_ends = text_before.count("\n") + text_before.count("\r") - text_before.count("\r\n")
    encoding = error.encoding.upper().removesuffix("-LE").removesuffix("-BE")
    return UnreadableFile(
        f"line {line_ends + 1} is not {encoding} text; {_SAVE_AS_UTF_8}", lossy_text
    )


def _advice(fault: str, line: str) -> str:
    """Return a clause on the likely cure for a fault that tomllib found in a line, or else ""."""
    if re.search("[“”‘’]", line):
        return '; use straight quotes (")'
    if fault == "invalid value" and _BARE_WORD_AS_VALUE.match(line):
        return "; text needs quotes"
    if fault == "unclosed array":
        return "; a comma may be missing before it"
    return ""


def syntax_error(message: str, text: str) -> UnreadableFile:
    """Return the refusal of a text that isn't TOML, from tomllib's `message` about it.

    The line is named by its number and its key. It is never quoted, as it may hold hidden cards.
    """
    # UTF-32, and UTF-16 with no mark, decode without an error but with zeros between the letters.
    if re.search("\0[^\0]\0", text[:100]):
        return UnreadableFile(f"it is not UTF-8 text; {_SAVE_AS_UTF_8}")
    last_line = text.rstrip().count("\n") + 1
    fault, _, place = message.rpartition(" (at ")
    fault = shorten(printable(fault[:1].lower() + fault[1:200]), 80)
    numbered = re.match(r"line (?P<number>\d+)", place)
    if not numbered:  # The place is "end of document".
        reason = f"it stops short at line {last_line}, as if cut off ({fault})"
        return UnreadableFile(reason, text, last_line)
    number = min(int(numbered["number"]), last_line)
    start = line_start(text, number)
    line, _, _ = text[start : start + 2000].partition("\n")
    keyed = _KEY_AT_START.match(line)
    at_key = f", at {keyed['key']}" if keyed else ""
    reason = f"line {number} is not valid TOML{at_key} ({fault}{_advice(fault, line)})"
    return UnreadableFile(reason, text, number)


def line_start(text: str, number: int) -> int:
    """Return the index at which a line begins, where the first line is number 1.

    A text may have millions of lines, so it is never split into a list of them.
    """
    position = 0
    lines_to_skip = number - 1
    block = 10_000  # Characters that are skipped at once, while the line is still beyond them.
    while position < len(text):
        lines_in_block = text.count("\n", position, position + block)
        if lines_in_block >= lines_to_skip:
            break
        position += block
        lines_to_skip -= lines_in_block
    for _ in range(lines_to_skip):
        line_end = text.find("\n", position)
        if line_end < 0:
            return len(text)
        position = line_end + 1
    return position
