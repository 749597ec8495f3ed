from random import Random
from statistics import mean, stdev

import pytest

from kcorner.arena.intervals import Mean, student_t


def mean_of(values):
    return Mean.of((sample, value, 1) for sample, value in enumerate(values))


@pytest.mark.parametrize(
    ("freedom", "tabled"), [(1, 12.706), (5, 2.571), (6, 2.447), (10, 2.228), (120, 1.980)]
)
def test_students_t_matches_the_tables(freedom, tabled):
    assert student_t(freedom) == pytest.approx(tabled, abs=0.002)


def test_single_values_give_the_textbook_interval():
    values = [3, -8, 12, 0, 7, -2]
    margin = 2.571 * stdev(values) / 6**0.5
    expected = mean(values), mean(values) - margin, mean(values) + margin
    assert mean_of(values).estimate() == pytest.approx(expected)


def test_repeats_within_a_sample_narrow_nothing():
    values = [3, -8, 12, 0, 7, -2]
    repeated = Mean.of([(sample, value, 1) for sample, value in enumerate(values)] * 4)
    assert repeated.estimate() == pytest.approx(mean_of(values).estimate())


def test_luck_that_two_bots_share_cancels_in_their_difference():
    luck = [40, -25, 3, 90, -60]
    difference = mean_of(value + 2 for value in luck).minus(mean_of(luck))
    assert difference.estimate() == pytest.approx((2, 2, 2))


def test_too_little_gives_no_interval():
    assert Mean.of([]) is None
    assert mean_of([1]).estimate() == mean_of([1]).proportion() == (1, None, None)


def test_a_bot_yet_to_win_is_not_said_never_to():
    share, low, high = mean_of([0] * 20).proportion()
    assert (share, low) == (0, pytest.approx(0))
    assert 0.14 < high < 0.2


def test_one_lucky_win_or_loss_rules_nothing_out():
    assert mean_of([1] + [0] * 39).proportion().low == 0
    assert mean_of([0] + [1] * 39).proportion().high == 1


def test_intervals_cover_the_truth_when_samples_are_uneven_and_share_luck():
    rng = Random(1)
    means = 0
    shares = 0
    for _ in range(600):
        scores = []
        wins = []
        for sample in range(25):
            luck = rng.gauss(0, 5)
            size = rng.randint(1, 4)
            scores.append((sample, sum(rng.gauss(luck, 3) for _ in range(size)), size))
            wins.append((sample, sum(rng.random() < 0.1 + 0.3 * (luck > 0) for _ in range(4)), 4))
        _, low, high = Mean.of(scores).estimate()
        means += low <= 0 <= high
        _, low, high = Mean.of(wins).proportion()
        shares += low <= 0.25 <= high
    assert 0.92 < means / 600 < 0.98
    assert 0.92 < shares / 600 < 0.98
