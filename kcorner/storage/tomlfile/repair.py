"""The slips that people and their editors make in TOML: mended where sure, or else explained."""

import re

from kcorner.core.text import printable, shorten
from kcorner.storage.files import BadToml
from kcorner.storage.tomlfile.tokens import COMMENT, STRING

_FLAGS = dict.fromkeys(("true", "yes", "on"), "true")
_FLAGS |= dict.fromkeys(("false", "no", "off"), "false")
_ODD_SPACES = "\xa0\u202f\u3000" + "".join(map(chr, range(0x2000, 0x200C)))
_GAP = f"[ \t{_ODD_SPACES}]*+"
_SLIP = re.compile(
    rf"({STRING}|{COMMENT})"
    rf"|={_GAP}(?!true|false)(?ai:({'|'.join(_FLAGS)}))(?={_GAP}(?:[#,}}]|$))"
    rf"|[{_ODD_SPACES}][ \t{_ODD_SPACES}]*+|^```\w*+$",
    re.MULTILINE,
)
_MOST_SLIPS = 1_000_000  # Counting the strings that are passed over.
_KEY = re.compile(r"\s*+([A-Za-z_-]{2,24})\s*+[=:]")
_SAVE_AS_UTF_8 = "save the file as UTF-8"


def encoding_error(error: UnicodeDecodeError, lossy_text: str) -> BadToml:
    """Return the refusal of a file that can't be decoded, naming the line of its first bad byte."""
    text_before = error.object[: error.start].decode(error.encoding)
    line = len(re.findall(r"\r\n?|\n", text_before)) + 1
    encoding = error.encoding.upper().removesuffix("-LE").removesuffix("-BE")
    return BadToml(f"line {line} is not {encoding} text; {_SAVE_AS_UTF_8}", lossy_text)


def _mend(slip: re.Match[str]) -> str:
    if flag := slip[2]:
        return f"= {_FLAGS[flag.lower()]}"
    return slip[1] or " "


def mended(text: str) -> str:
    """With `False` or `no` as `false`, and without the odd spaces and fences of pasted text."""
    return _SLIP.sub(_mend, text, _MOST_SLIPS)


def _advice(fault: str, line: str) -> str:
    if re.search("[“”‘’]", line):
        return '; use straight quotes (")'
    if fault == "invalid value" and re.match(r"(?:[^=]*+=)?\s*+[^\W\d]", line):
        return "; text needs quotes"
    if fault == "unclosed array":
        return "; a comma may be missing before it"
    return ""


def syntax_error(message: str, text: str) -> BadToml:
    """The line is named by its number and its key, and never quoted: it may hold hidden cards."""
    # UTF-32, and UTF-16 with no mark, decode without an error but with zeros between the letters.
    if re.search("\0[^\0]\0", text[:100]):
        return BadToml(f"it is not UTF-8 text; {_SAVE_AS_UTF_8}")
    last = text.rstrip().count("\n") + 1
    fault, _, place = message.rpartition(" (at ")
    fault = shorten(printable(fault[:1].lower() + fault[1:200]), 80)
    if not (match := re.match(r"line (\d+)", place)):
        return BadToml(f"it stops short at line {last}, as if cut off ({fault})", text, last)
    number = min(int(match[1]), last)
    line = text[line_start(text, number) :][:2000].partition("\n")[0]
    key = f", at {found[1]}" if (found := _KEY.match(line)) else ""
    reason = f"line {number} is not valid TOML{key} ({fault}{_advice(fault, line)})"
    return BadToml(reason, text, number)


def line_start(text: str, number: int) -> int:
    """Where a line begins, found without making a list of what may be millions of them."""
    at = 0
    left = number - 1
    stride = 10_000
    while at < len(text) and (passed := text.count("\n", at, at + stride)) < left:
        at = at + stride
        left = left - passed
    for _ in range(left):
        at = text.find("\n", at) + 1 or len(text)
    return at
