"""Liverpool files of format 1, which must read the same for ever."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from kcorner.core.game import Standing
from kcorner.games import liverpool
from kcorner.live.session import Session
from kcorner.storage import saves
from tests.random_games import play_bots
from tests.rules.liverpool_positions import after, hand, meld, pack_of, rules_of
from tests.schema import assert_fits_schema, assert_same_game_in_newest_format

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures" / "format1"


@pytest.mark.parametrize("name", ["liverpool-family", "liverpool-pending-buy"])
def test_a_kept_file_gives_the_result_in_its_first_line(name):
    path = FIXTURES / f"{name}.toml"
    text, record = path.read_text(encoding="utf-8"), saves.load(path)
    assert json.loads(text.splitlines()[0][1:]) == {
        "finished": record.finished,
        "totals": list(record.standing.totals),
        "winners": [seat + 1 for seat in record.winners],
    }
    assert_same_game_in_newest_format(saves.dumps(record), text)
    assert_fits_schema(text)


def test_the_finished_file_has_every_kind_of_move():
    record = saves.load(FIXTURES / "liverpool-family.toml")
    verbs = {str(move).split()[1] for each in record.hands for move in each.moves}
    assert " ".join(sorted(verbs)) == "buy call cut discard down draw lay pass slip stock swap take"


def test_a_pending_buy_waits_for_the_person_however_long_the_bots_could_play():
    session = Session(saves.load(FIXTURES / "liverpool-pending-buy.toml"), seed=1)
    before = session.look(0)
    session.advance()
    play_bots(session)
    assert session.look(0) == before
    assert (before.table.phase, before.acting) == ("buy", True)
    session.submit(0, liverpool.read_move("p1 buy"))
    assert session.look(0).hand[:-1] == (*before.hand, before.discard)


def test_the_example_in_the_manual_plays():
    manual = (ROOT / "docs" / "reference" / "liverpool-notation.md").read_text(encoding="utf-8")
    (table,) = tomllib.loads(re.search(r"```toml(.*?)```", manual, re.DOTALL)[1])["hands"]
    table["deal"][1:] = ["3H 3H 3S 3S 3C 3C 3D 3D 4S 4S", "6H 6H 6S 6S 6C 6C 6D 6D 4D 4D"]
    deal = liverpool.read_deal({**table, "stock": table["stock"].removesuffix("...")})
    rest = list(pack_of(3))
    for card in (deal.upcard, *deal.stock, *sum(deal.hands, ())):
        rest.remove(card)
    deal = deal._replace(stock=(*deal.stock, *rest))
    state = liverpool.start(rules_of(3, first_deal=2), Standing.fresh(3), deal)
    for text in table["moves"]:
        assert str(liverpool.read_move(text)) == text
        state = after(state, text.split(" ", 1)[1])
    assert (hand(state), meld(state, 2)) == ("8C 2D 4H", "9C Jk=10C JC QC")
