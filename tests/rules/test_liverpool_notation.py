"""Melds and lay-offs as people write them, and how a bad meld is explained."""

import re
from pathlib import Path

import pytest

from kcorner.games import liverpool
from kcorner.storage import saves
from tests.rules.liverpool_positions import after, position, refusal
from tests.schema import assert_fits_schema

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples" / "liverpool"
MANUAL = (ROOT / "docs" / "reference" / "liverpool-notation.md").read_text(encoding="utf-8")


def holding(melds, deal, preset="family"):
    held = re.sub(r"=\w+|/", "", melds)
    return position(f"{held} 2D 3H", deal=deal, preset=preset)


def tabled(state):
    return " / ".join(meld.code for meld in state.table.melds)


@pytest.mark.parametrize(
    ("deal", "written", "meant"),
    [
        (1, "4H 4D 4C / JC Jk Jk Jk", "4H 4D 4C / JC Jk=J Jk=J Jk=J"),
        (1, "Jk Jk 5S Jk Jk / 4H 4D 4C", "Jk=5 Jk=5 5S Jk=5 Jk=5 / 4H 4D 4C"),
        (1, "5S Jk Jk Jk / JC Jk Jk Jk", "5S Jk=5 Jk=5 Jk=5 / JC Jk=J Jk=J Jk=J"),
        (2, "4H 4D 4C / JC Jk Jk Jk", "4H 4D 4C / JC Jk=QC Jk=KC Jk=AC"),
        (2, "4H 5H 6H 7H / JC Jk Jk Jk", "4H 5H 6H 7H / JC Jk=J Jk=J Jk=J"),
        (2, "5S Jk Jk Jk / JC Jk Jk Jk", "5S Jk=5 Jk=5 Jk=5 / JC Jk=QC Jk=KC Jk=AC"),
        # As a run, the last meld would touch the first.
        (
            6,
            "7C 8C 9C 10C / 5S Jk Jk Jk / JC Jk Jk Jk",
            "7C 8C 9C 10C / 5S Jk=6S Jk=7S Jk=8S / JC Jk=J Jk=J Jk=J",
        ),
    ],
)
def test_one_card_with_bare_jokers_is_what_the_contract_needs(deal, written, meant):
    state = after(holding(written, deal), f"down {written}")
    assert tabled(state) == meant
    assert state.events[-1].melds == state.table.melds
    move = liverpool.read_move(f"p1 down {written}")
    assert str(move) == f"p1 down {written}"
    assert "=" not in liverpool.describe_move(move)


def test_such_a_book_is_still_one_after_saving(tmp_path):
    record = saves.load(SAMPLES / "bare-jokers-in-a-book.toml")
    assert tabled(record.current_hand.state) == "4H 4D 4C / JC Jk=J Jk=J Jk=J"
    path = tmp_path / "again.toml"
    path.write_text(saves.dumps(record), encoding="utf-8")
    assert_fits_schema(saves.dumps(record))
    assert saves.load(path).current_hand.state == record.current_hand.state


@pytest.mark.parametrize(
    ("deal", "written", "reason"),
    [
        (1, "4H 4D 4C / JC Jk=QC Jk Jk", "the contract is 2 books, not 1 book and 1 run"),
        (1, "4H 4D 4C / JC Jk Jk Jk", "a book goes down as exactly 3 cards"),
        (2, "KS KH AD / 3C 4C 5C 6C", "K♠ K♥ A♦ is not a book: .* A♦ is not a king"),
        (2, "AD KS KH / 3C 4C 5C 6C", "is not a book: .* A♦ is not a king"),
        (2, "KS KS AS / 3C 4C 5C 6C", "is not a book: .* A♠ is not a king"),
        (2, "KS AD Jk=K / 3C 4C 5C 6C", "is not a book: .* A♦ is not a king"),
        (2, "8S 8H 9D 5C / 3C 4C 5C 6C", "is not a book: .* 9♦ is not an 8"),
        (1, "4H 4D 4C / KS AS Jk", "is not a book: .* A♠ is not a king"),
        (1, "4H 4D 4C / 5S 6S 7S", "is not a book: .* 6♠ is not a 5"),
        (
            1,
            "4H 4D 4C / 5S Jk=6S Jk=7S",
            "is not a book: its wild cards must stand for the same rank",
        ),
        (2, "4H 4D 4C / 4S 5S 5S 6S", "nor a run in one suit"),
    ],
)
def test_a_bad_book_is_explained_as_a_book(deal, written, reason):
    assert re.search(reason, refusal(holding(written, deal, "standard"), f"down {written}"))


def test_a_file_with_a_bad_book_says_nothing_of_runs():
    with pytest.raises(saves.BadFile, match="K♠ K♥ A♦ is not a book") as caught:
        saves.load(SAMPLES / "book-called-a-run.toml")
    assert "run" not in str(caught.value).partition("move 4")[2]


def spellings(heading):
    """Return the spellings in each row of the table under a heading of the manual."""
    section = MANUAL.partition(f"## {heading}\n")[2].partition("\n#")[0]
    return [re.findall("`(.*?)`", cell) for cell in re.findall(r"(?m)^\| (`.*?) \|", section)]


def test_the_manuals_spellings_of_a_joker_mean_what_it_says():
    book, run, bare_run, _ = spellings("Wild cards")
    for written in (f"{one} / {other}" for one in book for other in run + bare_run):
        state = after(holding(written, 2), f"down {written}")
        assert tabled(state) == "7S 7H Jk=7 / 9C Jk=10C JC QC"


def test_the_manuals_spellings_of_a_lay_off_mean_the_same():
    state = position("7D 8C 7C Jk 2D", down={1: "7S 7H 7H / 9C 10C JC QC"})
    tables = [
        {tabled(after(state, move.removeprefix("p1 "))) for move in row}
        for row in spellings("Lay-offs")
    ]
    assert tables == [
        {"7S 7H 7H 7D / 9C 10C JC QC"},
        {"7S 7H 7H 7D / 7C 8C 9C 10C JC QC"},
        {"7S 7H 7H Jk=7 / 9C 10C JC QC"},
        {"7S 7H 7H / 9C 10C JC QC Jk=KC"},
    ]
    assert "say what a joker stands for" in refusal(state, "lay Jk m2")


def test_the_manual_gives_the_depths_that_a_cut_may_aim_at():
    rules = (ROOT / "docs" / "reference" / "liverpool-rules.md").read_text(encoding="utf-8")
    for seats, packs in ((4, " cards with two packs"), (5, " with three")):
        depths = position(*["2S"] * seats).table.cut_depths
        assert f"{depths[0]} to {depths[-1]}{packs}" in rules
