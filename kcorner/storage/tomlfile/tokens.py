"""Regular expressions for the parts of a TOML text within which nothing is syntax.

Their quantifiers are possessive (`++`, `*+`), so that no text can make them backtrack.
"""

STRING = "|".join(
    [
        r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']++|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
    ]
)
"""Any of TOML's four kinds of string, even one whose closing quotes are missing."""

COMMENT = r"#[^\n]*+"

PLAIN_LIST = r'\[(?:[ \t\n]*+"[^"\\\x00-\x1f\x7f]*+"[ \t\n]*+(?:,|(?=\])))++[ \t\n]*+\]'
"""A list of strings with no escapes and no comments, as a hand's moves are."""
