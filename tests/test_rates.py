"""Rates, and the weighted risk of a log of losses."""

import math
from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013

from vcforget.errors import InputError
from vcforget.streams import Rate, RiskTracker, weighted_risk

HALF = Rate(alpha=0.5)
seeded = settings(derandomize=True, max_examples=60, deadline=None, database=None)
LOSSES = st.lists(st.one_of(st.floats(0, 1), st.just(math.nan)), min_size=1, max_size=30)


def test_alpha_is_not_what_is_kept():
    assert weighted_risk([0, 0, 0, 1], Rate(keep=0.9)).value == approx(0.2908, abs=5e-5)
    assert weighted_risk([0, 0, 0, 1], Rate(alpha=0.9)).value == approx(0.9001, abs=5e-5)


def test_a_rate_must_be_named():
    assert Rate(keep=0.99).alpha == approx(0.01)
    with pytest.raises(TypeError):
        Rate(0.99)
    with pytest.raises(TypeError):
        Rate(fading_factor=0.99)
    with pytest.raises(InputError, match="could be α or 1 − α"):
        weighted_risk([1], 0.99)


def test_there_is_no_start_up_bias():
    assert weighted_risk([1, *[0] * 9], Rate(alpha=0.01)).value == approx(0.0955, abs=5e-5)


def test_twenty_means_four_things():
    names = ("span", "center_of_mass", "half_life", "time_constant")
    alphas = [Rate(**{name: 20}).alpha for name in names]
    assert alphas == approx([0.0952, 0.0476, 0.0341, 0.0488], abs=5e-5)


@pytest.mark.parametrize("missing", [math.nan, None, pd.NA])
def test_a_gap_ages_the_data_or_is_skipped(missing):
    assert weighted_risk([1, missing, 0], HALF).value == approx(0.2)
    assert weighted_risk([1, missing, 0], HALF, gaps="skip").value == approx(1 / 3)


@pytest.mark.parametrize(
    "clock",
    [
        {"times": [0, 1, 4]},
        {"times": 10**18 + np.array([0, 1, 4])},
        {"times": ["2024-02-28", "2024-02-29", "2024-03-03"], "step": timedelta(days=1)},
    ],
)
def test_irregular_times(clock):
    risk = weighted_risk([0, 0, 1], Rate(half_life=1), **clock)
    assert (risk.value, risk.effective_size) == approx((0.8421, 1.383), abs=5e-4)


def test_a_rate_at_another_interval():
    assert Rate(keep=0.95).resampled(new_steps_per_old=24).alpha == approx(0.002135, abs=5e-7)


def test_the_standard_error_is_not_the_spread():
    risk = weighted_risk([0.1] * 5000, Rate(alpha=0.02))
    assert (risk.standard_error, risk.effective_size) == approx((0.03015, 99), rel=1e-3)
    assert Rate(alpha=0.02).effective_size == approx(99)


def test_the_lambda_of_recursive_least_squares():
    assert Rate(keep=0.99).half_life == approx(69.0, abs=0.05)
    assert Rate(keep=1) == Rate(half_life=math.inf) == Rate.no_forgetting()
    assert weighted_risk([0, 0, 0, 1], Rate(keep=1)).value == 0.25


@seeded
@given(st.floats(1e-6, 0.999))
def test_every_name_leads_back(alpha):
    for name, value in Rate(alpha=alpha).in_every_convention().items():
        assert Rate(**{name: value}).alpha == approx(alpha, rel=1e-9)


@seeded
@given(LOSSES, st.floats(1e-3, 0.9), st.sampled_from(["age", "skip"]), st.integers(0, 30))
def test_batch_and_online_agree_with_pandas(losses, alpha, gaps, cut):
    expected = pd.Series(losses).ewm(alpha=alpha, ignore_na=gaps == "skip").mean().to_numpy()
    batch, online = (RiskTracker(Rate(alpha=alpha), gaps=gaps) for _ in range(2))
    values = np.concatenate([batch.extend(part).value for part in (losses[:cut], losses[cut:])])
    assert values == approx(expected, nan_ok=True)
    assert [online.update(loss).value for loss in losses] == approx(expected, nan_ok=True)


def test_dates_agree_with_pandas():
    chance, step = np.random.default_rng(0), timedelta(hours=6)
    times = pd.Timestamp("2024-01-01") + pd.to_timedelta(chance.integers(0, 30, 200).cumsum(), "h")
    losses = pd.Series(chance.random(200)).where(chance.random(200) > 0.1)
    expected = losses.ewm(halflife=4 * step, times=times).mean().to_numpy()
    online = RiskTracker(Rate(half_life=4), step=step)
    values = [online.update(x, time=t).value for x, t in zip(losses, times, strict=True)]
    assert values == approx(expected, nan_ok=True)


def test_weights_are_oldest_first_and_give_the_weighted_risk():
    assert HALF.weights(3) == approx([0.25, 0.5, 1])
    assert HALF.weights(times=[0, 1, 4, 4]) == approx([1 / 16, 1 / 8, 1, 1])
    assert [*Rate.no_forgetting().weights(2), *HALF.weights(0), *HALF.weights(times=[])] == [1, 1]
    mean = np.average([0, 0, 0, 1], weights=Rate(keep=0.9).weights(4))
    assert mean == approx(weighted_risk([0, 0, 0, 1], Rate(keep=0.9)).value)


@pytest.mark.parametrize("day", [timedelta(days=1), pd.Timedelta("1D"), np.timedelta64(1, "D")])
@pytest.mark.parametrize("start", [pd.Timestamp("2024-02-28", tz="Asia/Tokyo"), timedelta(0)])
def test_a_half_life_may_be_a_length_of_time(day, start):
    rate, times = Rate(half_life=day), start + pd.to_timedelta([0, 1, 4], "D")
    assert rate.weights(times=times) == approx([1 / 16, 1 / 8, 1])
    assert weighted_risk([0, 0, 1], rate, times=times).value == approx(16 / 19)
    assert Rate(time_constant=day).weights(times=times) == approx(np.exp([-4, -3, 0]))
    assert rate != HALF
    assert repr(rate) == f"Rate(half_life={day!r})"


@pytest.mark.parametrize("first", [0, -(10**18)])
def test_nanoseconds_are_kept(first):
    times = pd.to_datetime(17 * 10**17 + np.array([first - 10**9, 0, 1, 4]))
    losses, tick = [1, 0, 0, 1], np.timedelta64(1, "ns")
    for rate, step in ((Rate(half_life=tick), None), (HALF, tick), (HALF, pd.Timedelta(tick))):
        assert weighted_risk(losses, rate, times=times, step=step).value == approx(16 / 19)
        online = RiskTracker(rate, step=step)
        online.update(1, time=times[0].to_pydatetime())
        online.extend(losses[1:], times=times[1:].astype(str))
        assert online.risk.value == approx(16 / 19)


def test_nullable_columns_and_mixed_kinds_of_date():
    assert weighted_risk(pd.array([1, None, 0]), HALF).value == approx(0.2)
    online = RiskTracker(HALF, step=timedelta(days=1))
    online.update(1, time=datetime(2020, 1, 1, microsecond=5))
    assert online.update(0, time=date(2020, 1, 3)).value == approx(0.2)


def test_a_long_gap_loses_nothing():
    assert weighted_risk([1, *[math.nan] * 5000], HALF).value == 1


def test_the_interval_covers_the_weighted_past_risk_and_not_the_current_one():
    chance, rate = np.random.default_rng(0), Rate(alpha=0.01)
    risks = np.repeat([0.1, 0.9], [400, 20])
    ends = np.array(
        [weighted_risk(chance.random(420) < risks, rate).interval() for _ in range(200)]
    )
    past = weighted_risk(risks, rate).value
    assert np.mean((ends[:, 0] <= past) & (past <= ends[:, 1])) >= 0.95
    assert ends[:, 1].max() < risks[-1]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Rate(), "exactly one"),
        (lambda: Rate(alpha=0.1, keep=0.9), "exactly one"),
        (lambda: Rate(alpha=1), "alpha must be"),
        (lambda: Rate(keep=math.nan), "keep must be"),
        (lambda: Rate(span=0.5), "span must be"),
        (lambda: Rate(alpha="0.1"), "alpha must be"),
        (lambda: Rate(half_life=1e-9), "everything"),
        (lambda: Rate(span=timedelta(days=1)), "half_life or time_constant"),
        (lambda: Rate(half_life=timedelta(0)), "positive"),
        (lambda: Rate(half_life=np.timedelta64("NaT", "s")), "positive"),
        (lambda: Rate(half_life=timedelta(days=1)).weights(3), "needs `times`"),
        (lambda: Rate(half_life=timedelta(days=1)).weights(times=[1, 2]), "dates"),
        (lambda: weighted_risk([1], Rate(half_life=timedelta(days=1))), "`times`"),
        (lambda: HALF.weights(2.5), "whole number"),
        (lambda: HALF.weights(3, times=[1, 2]), "2 times"),
        (lambda: weighted_risk([], HALF), "no loss"),
        (lambda: weighted_risk(["a"], HALF), "cannot be read"),
        (lambda: weighted_risk([1, math.inf], HALF), "loss 1 is infinite"),
        (lambda: weighted_risk([1, 0], HALF, times=[2, 1]), "oldest first"),
        (lambda: weighted_risk([1, 0], HALF, times=[2]), "one time for each"),
        (lambda: weighted_risk([1], HALF, times=pd.to_datetime(["2024"])), "step"),
        (lambda: weighted_risk([1], HALF, step=timedelta(days=1)), "give them"),
        (lambda: weighted_risk([1, 7], HALF).interval(), "from 1 to 7"),
    ],
)
def test_errors_name_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
