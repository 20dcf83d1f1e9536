"""Small formulas for the rates, the streams and the tuning of the bounds.

Generated from the derivations by `python -m vcforget.commands.formulas`. Do not edit.
"""

# ruff: noqa: E501

from typing import Any

from numpy.typing import ArrayLike

from vcforget.codegen.arguments import Range
from vcforget.codegen.runtime import Formula


def half_life(*, alpha: ArrayLike) -> Any:
    """In steps. From rates.decay."""
    return _HALF_LIFE(alpha)


def _half_life_form(m: Any, alpha: Any) -> Any:
    return -m.log(2) / m.log1p(-alpha)


_HALF_LIFE = Formula(
    [_half_life_form],
    {'alpha': Range(above=0, below=1)},
)


def time_constant(*, alpha: ArrayLike) -> Any:
    """In steps. From rates.decay."""
    return _TIME_CONSTANT(alpha)


def _time_constant_form(m: Any, alpha: Any) -> Any:
    return -1 / m.log1p(-alpha)


_TIME_CONSTANT = Formula(
    [_time_constant_form],
    {'alpha': Range(above=0, below=1)},
)


def alpha_for_half_life(*, half_life: ArrayLike) -> Any:
    """The inverse of `half_life`. From rates.for_decay."""
    return _ALPHA_FOR_HALF_LIFE(half_life)


def _alpha_for_half_life_form(m: Any, half_life: Any) -> Any:
    return -m.expm1(-m.log(2) / half_life)


_ALPHA_FOR_HALF_LIFE = Formula(
    [_alpha_for_half_life_form],
    {'half_life': Range(above=0)},
)


def alpha_for_time_constant(*, time_constant: ArrayLike) -> Any:
    """The inverse of `time_constant`. From rates.for_decay."""
    return _ALPHA_FOR_TIME_CONSTANT(time_constant)


def _alpha_for_time_constant_form(m: Any, time_constant: Any) -> Any:
    return -m.expm1(-1 / time_constant)


_ALPHA_FOR_TIME_CONSTANT = Formula(
    [_alpha_for_time_constant_form],
    {'time_constant': Range(above=0)},
)


def alpha_for_size(*, size: ArrayLike) -> Any:
    """The inverse of the effective sample size. From rates.for_moments."""
    return _ALPHA_FOR_SIZE(size)


def _alpha_for_size_form(m: Any, size: Any) -> Any:
    return 2 / (size + 1)


_ALPHA_FOR_SIZE = Formula(
    [_alpha_for_size_form],
    {'size': Range(above=1)},
)


def alpha_for_mean_lag(*, mean_lag: ArrayLike) -> Any:
    """The inverse of `mean_lag`. From rates.for_moments."""
    return _ALPHA_FOR_MEAN_LAG(mean_lag)


def _alpha_for_mean_lag_form(m: Any, mean_lag: Any) -> Any:
    return 1 / (mean_lag + 1)


_ALPHA_FOR_MEAN_LAG = Formula(
    [_alpha_for_mean_lag_form],
    {'mean_lag': Range(above=0)},
)


def standard_error(*, r_emp: ArrayLike, variance: ArrayLike) -> Any:
    """Of the weighted risk, for 0/1 losses with one distribution whose risk is `r_emp`. From rates.standard_error."""
    return _STANDARD_ERROR(r_emp, variance)


def _standard_error_form(m: Any, r_emp: Any, variance: Any) -> Any:
    return m.sqrt(r_emp * (1 - r_emp) * variance)


_STANDARD_ERROR = Formula(
    [_standard_error_form],
    {'r_emp': Range(least=0, most=1), 'variance': Range(above=0)},
)


def mean_lag(*, alpha: ArrayLike) -> Any:
    """The mean age of a sample. From drift.bias."""
    return _MEAN_LAG(alpha)


def _mean_lag_form(m: Any, alpha: Any) -> Any:
    return (1 - alpha) / alpha


_MEAN_LAG = Formula(
    [_mean_lag_form],
    {'alpha': Range(above=0, below=1)},
)


def finite_variance(*, alpha: ArrayLike, samples: ArrayLike) -> Any:
    """V after so many samples. From finite.power2."""
    return _FINITE_VARIANCE(alpha, samples)


def _finite_variance_form(m: Any, alpha: Any, samples: Any) -> Any:
    part1 = samples * m.log1p(-alpha)
    return alpha / (2 - alpha) * m.safe_add(1, m.exp(part1)) / -m.expm1(part1)


_FINITE_VARIANCE = Formula(
    [_finite_variance_form],
    {'alpha': Range(above=0, below=1), 'samples': Range(least=1, whole=True)},
)


def finite_largest_weight(*, alpha: ArrayLike, samples: ArrayLike) -> Any:
    """The newest sample's weight, after so many samples. From finite.weights."""
    return _FINITE_LARGEST_WEIGHT(alpha, samples)


def _finite_largest_weight_form(m: Any, alpha: Any, samples: Any) -> Any:
    return alpha / -m.expm1(samples * m.log1p(-alpha))


_FINITE_LARGEST_WEIGHT = Formula(
    [_finite_largest_weight_form],
    {'alpha': Range(above=0, below=1), 'samples': Range(least=1, whole=True)},
)


def single_width(*, variance: ArrayLike, delta: ArrayLike) -> Any:
    """The width for one classifier. From repaired.single."""
    return _SINGLE_WIDTH(variance, delta)


def _single_width_form(m: Any, variance: Any, delta: Any) -> Any:
    return m.sqrt(-(variance * m.log(delta)) / 2)


_SINGLE_WIDTH = Formula(
    [_single_width_form],
    {'variance': Range(above=0), 'delta': Range(above=0, below=1)},
)


def hedge_regret(
    *, keep: ArrayLike, last_cost: ArrayLike, all_costs: ArrayLike, rows: ArrayLike
) -> Any:
    """The most by which the mixture's mean expected loss exceeds a fixed rate's. From online.regret."""
    return _HEDGE_REGRET(keep, last_cost, all_costs, rows)


def _hedge_regret_form(m: Any, keep: Any, last_cost: Any, all_costs: Any, rows: Any) -> Any:
    return 2 * m.safe_add(keep * last_cost, (1 - keep) * all_costs) / rows


_HEDGE_REGRET = Formula(
    [_hedge_regret_form],
    {'keep': Range(above=0, most=1), 'last_cost': Range(least=0), 'all_costs': Range(least=0), 'rows': Range(least=1, whole=True)},
)


def conditional_risk_bound(
    *, r_emp: ArrayLike, variance: ArrayLike, fourth: ArrayLike, largest: ArrayLike, strength: ArrayLike, level: ArrayLike
) -> Any:
    """The least of Lemma I's bounds, at one strength of the tilt and one level. From online.reading."""
    return _CONDITIONAL_RISK_BOUND(r_emp, variance, fourth, largest, strength, level)


def _conditional_risk_bound_form(m: Any, r_emp: Any, variance: Any, fourth: Any, largest: Any, strength: Any, level: Any) -> Any:
    part1 = level / strength
    part2 = m.minimum(1, m.safe_add(m.safe_add(r_emp, strength * variance / 8), part1))
    part3 = -m.expm1(-largest * m.safe_add(strength * r_emp, level)) / -m.expm1(-strength * largest)
    part4 = strength ** 3 * fourth
    part5 = m.safe_add(r_emp, part1)
    part6 = m.exp(m.log(part4 / (256 * part5)) / 3)
    part7 = m.safe_add(part5, part4 * m.safe_add(1, 1 / part6) ** 2 / 512)
    return m.minimum(part2, m.minimum(part3, m.safe_add(1, part6) * part7))


_CONDITIONAL_RISK_BOUND = Formula(
    [_conditional_risk_bound_form],
    {'r_emp': Range(least=0, most=1), 'variance': Range(above=0), 'fourth': Range(above=0), 'largest': Range(above=0), 'strength': Range(above=0), 'level': Range(above=0)},
)
