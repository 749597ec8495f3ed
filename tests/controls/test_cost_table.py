"""What the table of costs shows and stores, with no screen."""

from random import Random

import pytest

from kcorner.games import kings, liverpool
from kcorner.presentation.draft import Draft
from kcorner.presentation.fields import Number
from kcorner.presentation.house_rules.costs import CostsEditor

FROM_A_FILE = ("2-10: pips", "J-K: 10", "A: 15", "AH: 25")


def opened(game=liverpool, **rules):
    draft = Draft(game)
    for key, value in rules.items():
        draft.set(key, value)
    return CostsEditor(draft, "costs", draft.set)


def rows(editor):
    return {field.label: field for field in editor.fields()}


def shown(editor):
    fields = [field for field in editor.fields() if isinstance(field, Number)]
    return {field.label: int(field.typed.text) for field in fields}


def edited(editor, edits):
    for label, points in edits:
        rows(editor)[label].typed.change(str(points))
    return editor.value


def test_each_row_has_its_cost_under_all_the_other_rules():
    editor = opened(card_values="fives", joker_cost=50, wilds="2 JH", costs="2-4: 7")
    table = shown(editor)
    labels = ("Twos", "Threes", "Fives", "Jacks", "Jokers", "J♥")
    assert [table[label] for label in labels] == [50, 7, 5, 10, 50, 50]
    assert [rows(editor)[label].note for label in ("Twos", "Threes", "Jacks")] == [
        "wild",
        "usually 5",
        "J♥ costs 50",
    ]
    assert "Jokers" not in shown(opened(kings)) and shown(opened(kings))["Kings"] == 10


@pytest.mark.parametrize(
    ("rules", "edits", "stored"),
    [
        ({}, [("Aces", 2), ("Aces", 20)], ("A: 20",)),
        ({}, [("Aces", 16), ("Aces", 15)], ()),
        ({}, [("Kings", 12), ("Jacks", 12), ("Queens", 12)], ("J-K: 12",)),
        ({}, [("Jokers", 50), ("Aces", 50)], ("Jk: 50", "A: 50")),
        ({"wilds": "2"}, [("Twos", 20), ("Threes", 20)], ("2: 20", "3: 20")),
        ({"wilds": "2"}, [("Twos", 16), ("Twos", 15), ("Jokers", 25)], ("Jk: 25",)),
        ({"costs": FROM_A_FILE}, [("Fives", 6), ("Fives", 5)], FROM_A_FILE),
        ({"costs": FROM_A_FILE}, [("Queens", 12)], (*FROM_A_FILE, "Q: 12")),
        ({"costs": FROM_A_FILE}, [("Aces", 20)], (*FROM_A_FILE[:2], "A: 20", "AH: 25")),
        ({"costs": FROM_A_FILE}, [("A♥", 15)], FROM_A_FILE[:3]),
        ({"costs": "AH: 25, A: 5"}, [("Aces", 15)], ()),
        ({"costs": "Q-K: 5"}, [("Queens", 6), ("Kings", 6)], ("Q-K: 6",)),
    ],
)
def test_an_edit_stores_a_short_list_and_keeps_the_rest(rules, edits, stored):
    assert edited(opened(**rules), edits) == stored


@pytest.mark.parametrize("seed", range(10))
def test_an_edit_changes_its_own_row_and_no_other_natural_rank(seed):
    rng = Random(seed)
    editor = opened(wilds="2 JH JD", costs=("3S: 9", "A-5: 5", "4-K: pips", "QS: 50", "9: 1"))
    for _ in range(40):
        before = shown(editor)
        label = rng.choice(list(before))
        points = rng.choice([4, 5, 10, 15])
        edited(editor, [(label, points)])
        after = shown(editor)
        changed = {row for row in after if row.isalpha() and after[row] != before[row]}
        assert after[label] == points
        assert changed <= ({label, "Twos"} if label == "Jokers" else {label})
        if rng.random() < 0.2:
            editor = CostsEditor(editor.draft, "costs", editor.draft.set)


def test_typing_a_rows_own_cost_again_changes_nothing():
    editor = opened(wilds="JH JD", costs="J: 10")
    assert edited(editor, [("Jacks", 1), ("Jacks", 10)]) == ("J: 10",)
    assert shown(editor)["J♥"] == 10
