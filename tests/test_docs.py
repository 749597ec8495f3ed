"""The README and the manual hang together: every link arrives, and every page can be reached."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1].resolve()
README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    """The headings, as GitHub names them."""
    headings = re.findall(r"(?m)^#+ (.*)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link, as the file that it names and its anchor, if any."""
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
        yield (page.parent / path).resolve() if path else page, anchor


def broken_links(page):
    return [
        f"{page.parent.name}/{page.name}: {target.name}#{anchor}"
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


def test_every_link_and_anchor_resolves():
    assert [link for page in PAGES for link in broken_links(page)] == []


def test_a_missing_file_or_heading_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The coach's `c`\n```\n# Code\n```\n"
        "[a](#the-coachs-c) [b](https://example.com) [c](gone.md) [d](page.md#code)\n",
        encoding="utf-8",
    )
    assert [link.split(": ")[1] for link in broken_links(page)] == ["gone.md#", "page.md#code"]


def test_every_page_is_in_a_table_of_contents():
    contents = (README, ROOT / "docs" / "reference" / "README.md")
    listed = {target for page in contents for target, _ in links(page)}
    assert set(PAGES) - listed == {README}
