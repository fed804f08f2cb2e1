"""The lab's statistics, against SciPy and by seeded simulation."""

import numpy as np
import pytest
from scipy import stats

from suave_env.balance import statistics
from suave_env.learning.intervals import wilson


@pytest.mark.parametrize(
    ("wins", "episodes"), [(0, 1), (1, 1), (0, 400), (3, 10), (217, 400), (400, 400)]
)
def test_wilsons_interval_is_scipys(wins, episodes):
    wanted = stats.binomtest(wins, episodes).proportion_ci(method="wilson")
    assert wilson(wins, episodes) == pytest.approx(tuple(wanted), abs=1e-12)


@pytest.mark.parametrize("rate", [0.03, 0.3, 0.5, 0.9])
def test_a_win_rates_interval_covers_it_95_times_in_100(rate):
    intervals = [wilson(wins, 400) for wins in np.random.default_rng(0).binomial(400, rate, 4000)]
    assert np.mean([low <= rate <= high for low, high in intervals]) == pytest.approx(
        0.95, abs=0.015
    )


@pytest.mark.parametrize(("gained", "lost"), [(0.2, 0.2), (0.3, 0.1), (0.02, 0.08), (0.5, 0.01)])
def test_a_differences_interval_covers_it_95_times_in_100(gained, lost):
    counts = np.random.default_rng(1).multinomial(400, [gained, lost, 1 - gained - lost], 4000)
    intervals = [statistics.paired_difference(up, down, 400)[1:] for up, down, _ in counts]
    covered = np.mean([low <= gained - lost <= high for low, high in intervals])
    assert covered == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize(("gained", "lost"), [(0, 1), (5, 5), (3, 14), (80, 50)])
def test_the_paired_test_is_scipys_exact_one(gained, lost):
    wanted = stats.binomtest(gained, gained + lost).pvalue
    assert statistics.paired_p_value(gained, lost) == pytest.approx(wanted)


def alarms(chances, studies=1000):
    """Which rows of each simulated comparison stand out."""
    random = np.random.default_rng(2)
    counts = np.stack(
        [random.multinomial(400, [*each, 1 - sum(each)], studies) for each in chances], axis=1
    )
    return np.array(
        [
            statistics.holm([statistics.paired_p_value(*row[:2]) for row in study])
            for study in counts
        ]
    )


def test_twenty_rows_without_a_change_raise_a_false_alarm_at_most_5_times_in_100():
    assert alarms([(0.2, 0.2)] * 20).any(axis=1).mean() <= 0.05


def test_a_real_change_among_twenty_rows_is_found():
    assert alarms([(0.3, 0.1)] + [(0.2, 0.2)] * 19)[:, 0].mean() >= 0.99


def test_holms_method_relaxes_step_by_step():
    assert statistics.holm([0.04, 0.016, 0.024]) == [True, True, True]
    assert statistics.holm([0.04, 0.017, 0.024]) == [False, False, False]


def test_the_rating_of_a_logistic_curve_is_its_middle():
    skills = np.array([0, 0.35, 0.7, 1])
    assert statistics.half_way_skill(
        skills, 1 / (1 + np.exp(-6 * (skills - 0.42)))
    ) == pytest.approx(0.42)


def test_a_ratings_interval_covers_it():
    skills, random = np.array([0, 0.35, 0.7, 1]), np.random.default_rng(3)
    covered = []
    for wins in random.binomial(400, 1 / (1 + np.exp(-6 * (skills - 0.42))), (500, 4)):
        lows, highs = zip(*(wilson(each, 400) for each in wins), strict=True)
        covered.append(
            statistics.half_way_skill(skills, highs)
            <= 0.42
            <= statistics.half_way_skill(skills, lows)
        )
    assert np.mean(covered) >= 0.94


def test_a_sweep_without_an_effect_rarely_finds_one():
    flat = np.random.default_rng(4).random((500, 9, 400)) < 0.5
    assert np.mean([statistics.clear_rises(wins, 1).any() for wins in flat]) <= 0.05
