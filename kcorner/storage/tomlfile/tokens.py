"""Patterns for the parts of a TOML text within which nothing is syntax."""

STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|'
    r"'''(?:[^']++|'(?!''))*+'{0,5}|"
    r'"(?:[^"\\\n]++|\\.)*+"?|'
    r"'[^'\n]*+'?"
)
COMMENT = r"#[^\n]*+"
PLAIN_LIST = r'\[(?:[ \t\n]*+"[^"\\\x00-\x1f\x7f]*+"[ \t\n]*+(?:,|(?=\])))++[ \t\n]*+\]'
"""A list of texts with no escapes and no comments, as a hand's moves are."""
