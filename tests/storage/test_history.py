import os
from dataclasses import replace

import pytest

from kcorner import history
from kcorner.core.errors import Illegal
from kcorner.core.record import Player
from kcorner.storage import paths
from kcorner.storage.saves import BadFile, GameFile, Superseded, dumps, load
from tests.schema import assert_fits_schema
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


def keep(*names):
    """Put samples in the saves folder, the oldest first."""
    for day, name in enumerate(names, 1):
        os.utime(put(paths.saves_dir(), sample_text(name), name), (day * 86400,) * 2)


def replays():
    calls = []
    return history.sessions(lambda done, total: calls.append(done)), len(calls)


def test_sessions_are_listed_newest_first_with_damaged_ones_explained():
    keep("chips-finished", "chips-illegal", "chips-mid-turn")
    put(paths.saves_dir(), "half a write", ".draft")
    playing, damaged, finished = history.sessions()
    assert (playing.state, playing.outcome) == ("unfinished", "1 of 2 played")
    assert damaged.state == "damaged" and "hand 1, move 2" in damaged.problem
    assert (finished.totals, finished.outcome) == ((-11, 6, 16, -11), "Bot 3 won")
    assert (
        tuple(map(sum, zip(*(r.scores for r in finished.results), strict=True))) == finished.totals
    )


def test_only_changed_files_are_replayed():
    keep("chips-finished", "chips-illegal", "typed")
    cold, replayed = replays()
    assert replayed == 3 and replays() == (cold, 0)
    put(paths.saves_dir(), sample_text("typed").replace("Zoë", "Chloë"), "typed")
    (paths.saves_dir() / "chips-finished.toml").unlink()
    listed, replayed = replays()
    assert replayed == 1 and [summary.names[0] for summary in listed] == ["Chloë", "You"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(path.read_bytes()[:-20]),
        lambda path: path.write_bytes(path.read_bytes().replace(b"-11", b"-12")),
        lambda path: path.write_bytes(b"\xff\0"),
        lambda path: path.unlink() or path.mkdir(),
    ],
)
def test_the_cache_is_safe_to_spoil(spoil):
    keep("chips-finished")
    before = history.sessions()
    spoil(paths.cache_dir() / "history.cache")
    assert replays() == (before, 1)


def test_a_listing_that_is_given_up_keeps_its_work():
    keep("chips-finished", "corners", "typed")

    def give_up(done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        history.sessions(give_up)
    assert replays()[1] == 1


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("ZOE chips", ["typed"]),
        ("finished", ["typed", "paper-draw-first"]),
        ("unfin", ["chips-mid-turn"]),
        ("won", ["paper-draw-first"]),
        ("damaged corner", ["chips-illegal"]),
        ("[/", []),
    ],
)
def test_search(text, ids):
    keep("chips-illegal", "chips-mid-turn", "paper-draw-first", "typed")
    assert [summary.id for summary in history.sessions() if history.matches(summary, text)] == ids


def test_deleting_can_be_undone_even_once_the_id_is_taken():
    keep("typed")
    gone = history.trash(paths.saves_dir() / "typed.toml")
    assert history.sessions() == [] and history.trashed() == [gone]
    newcomer = put(paths.saves_dir(), "another", "typed")
    assert history.restore(gone).read_text(encoding="utf-8") == sample_text("typed")
    assert newcomer.read_text() == "another" and history.trashed() == []


def test_a_window_does_not_write_back_a_deleted_game():
    session = new_session()
    history.trash(session.file.path)
    with pytest.raises(Superseded):
        step(session)
    assert history.sessions() == []


@pytest.mark.parametrize(
    "path",
    [*FORMAT_1, *(SAMPLES / f"{name}.toml" for name in ("chips-finished", "corners", "knockout"))],
    ids=lambda path: path.stem,
)
def test_every_hand_exports_as_a_game_of_its_own(path, tmp_path):
    record = load(path)
    assert record.finished_hands
    for index, hand in enumerate(record.finished_hands):
        assert "out!" in history.transcript(record, index)
        text = dumps(history.export_hand(record, index))
        assert_fits_schema(text)
        (exported,) = load(put(tmp_path, text)).hands
        assert (exported.moves, exported.result) == (hand.moves, hand.result)


def test_a_transcript_tells_the_deal_the_play_and_the_score():
    lines = history.transcript(sample("typed"), 0).splitlines()
    assert {"Zoë (human): 4♦ K♠ A♣ 4♣ 8♦ 8♠ 6♠", "Cross: 8♥ 2♥ Q♥ 5♣"} < set(lines)
    assert "Bot 2 plays A♠ on 2♥." in lines
    assert lines[-1].startswith("Bot 2: +16")


@pytest.mark.parametrize(
    "lift", [history.export_hand, history.transcript, lambda *at: history.practice_from(*at, 0, 0)]
)
def test_an_unfinished_hand_is_never_revealed(lift):
    with pytest.raises(Illegal, match="hand 2 is not finished"):
        lift(sample("chips-mid-turn"), 1)


def test_practice_puts_the_person_in_the_chosen_seat():
    record = sample("chips-finished")
    practice = history.practice_from(record, 1, 5, 2)
    assert practice.practice and play_of(practice) == play_of(record.rewound(1, 5))
    assert (practice.humans, practice.names) == ((2,), ("Ibis", "Bot 2", "You", "Bot 4"))


def test_practice_is_refused_for_a_seat_that_is_out():
    record = sample("knockout")
    with pytest.raises(Illegal, match="not in this hand"):
        history.practice_from(record, len(record.hands) - 1, 0, 1)


def test_statistics_set_each_share_beside_luck():
    keep("typed", "paper-draw-first", "chips-mid-turn", "chips-illegal")
    stats = history.statistics(history.sessions())
    assert stats.overall.hands == (4, 1, 1 / 2 + 2 / 2 + 1 / 4)
    assert stats.overall.sessions == (2, 1, 1 / 2 + 1)  # The second was a tie of two.
    rules = {group.label: group.hands[:2] for group in stats.by_rules}
    assert rules == {"kings chips": (2, 0), "kings paper": (2, 1)}
    assert stats.hand_streak == (0, 1) and stats.session_streak == (1, 1)
    assert stats.form[-1][2:] == (1 / 4, 1.75 / 4)


def test_form_follows_recent_hands_and_streaks_run_across_sessions():
    keep("typed")
    (lost,) = history.sessions()
    won = lost._replace(levels=("hard", "human"), you=1)
    summaries = [(won if n < 50 else lost)._replace(id=str(n)) for n in range(200)]
    stats = history.statistics(summaries)
    assert stats.hand_streak == stats.session_streak == (50, 50)
    assert (stats.form[0].share, stats.form[-1].share, stats.form[-1].hand) == (0, 1, 200)
    assert [(group.label, group.hands.won) for group in stats.by_level] == [
        ("normal", 0),
        ("hard", 50),
    ]


def test_practice_games_bot_games_and_recovered_twins_are_not_counted():
    record, whole = sample("chips-finished"), sample_text("chips-finished")
    with pytest.raises(BadFile) as caught:
        load(put(paths.saves_dir(), whole[:-30], "original"))
    bots = replace(record, players=(Player("Bot", "easy"),) * 4)
    for file, kept in (
        GameFile.recover(caught.value),
        GameFile.recover(caught.value),
        (GameFile.create(record), history.practice_from(record, 1, 0, 0)),
        (GameFile.create(record), bots),
    ):
        file.save(kept)
    assert history.statistics(history.sessions()).overall.hands.played == 1
    put(paths.saves_dir(), whole, "original")
    assert history.statistics(history.sessions()).overall.hands.played == 2
