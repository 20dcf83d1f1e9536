"""The bound in the claim of each step that `Bound.step` can name.

Generated from the derivations by `python -m vcforget.commands.formulas`. Do not edit.
"""

from collections.abc import Callable
from typing import Any


def _bound_weights_a(m: Any, r_emp: Any, delta: Any, drift: Any, ghosts: Any, h: Any, lags: Any, mean_lag: Any, sides: Any, tail: Any, variance: Any) -> Any:
    part1 = m.log((2 * lags + ghosts + h + 1) / h)
    part2 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part3 = h * (1 + part1) - part2 - m.log(delta / sides)
    part4 = (variance + (2 + lags / ghosts) / ghosts) * part3 / 2
    return m.minimum(1, r_emp + (m.sqrt(part4) + tail) + drift * mean_lag)


def _bound_weights_a_counted(m: Any, r_emp: Any, delta: Any, drift: Any, ghosts: Any, lags: Any, log_growth: Any, mean_lag: Any, sides: Any, tail: Any, variance: Any) -> Any:
    part1 = (variance + (2 + lags / ghosts) / ghosts) * (log_growth - m.log(delta / sides))
    part2 = r_emp + (m.sqrt(part1 / 2) + tail) + drift * mean_lag
    return m.minimum(1, part2)


def _bound_weights_c(m: Any, r_emp: Any, delta: Any, drift: Any, h: Any, mean_lag: Any, sides: Any, variance: Any) -> Any:
    part1 = m.log(m.e * (h + 1)) - m.log(delta / sides)
    part2 = r_emp + m.sqrt(variance * (m.ratio(713, 100) * h + m.ratio(61, 100) * part1))
    return m.minimum(1, part2 + drift * mean_lag)


def _bound_weights_d(m: Any, r_emp: Any, delta: Any, drift: Any, h: Any, largest: Any, mean_lag: Any, sides: Any, tilt: Any, variance: Any) -> Any:
    part1 = tilt * largest
    part2 = tilt + variance / largest / largest * m.exp_remainder(part1)
    part3 = h * m.log(m.e * (part2 / h + m.exp(part1)))
    part4 = tilt * variance / 8 + (part3 - m.log(delta / sides)) / tilt
    return m.minimum(1, r_emp + part4 + drift * mean_lag)


def _bound_weights_d_linear(m: Any, r_emp: Any, delta: Any, drift: Any, largest: Any, log_size: Any, mean_lag: Any, per_point: Any, sides: Any, tilt: Any, variance: Any) -> Any:
    part1 = variance / largest / largest * m.exp_remainder(tilt * largest)
    part2 = log_size + m.log1p(per_point * (tilt + part1)) - m.log(delta / sides)
    part3 = r_emp + (tilt * variance / 8 + part2 / tilt) + drift * mean_lag
    return m.minimum(1, part3)


def _bound_weights_b(m: Any, r_emp: Any, delta: Any, drift: Any, ghosts: Any, h: Any, identical: Any, lags: Any, largest: Any, mean_lag: Any, tail: Any, variance: Any) -> Any:
    part1 = ghosts + 1
    part2 = 1 + m.log((part1 * lags + h + 1) / h)
    part3 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part4 = m.maximum(1, h * part2 - part3 - m.log(delta))
    part5 = ghosts * m.where(m.equal(identical, 1), lambda: variance, lambda: largest) + largest
    part6 = 2 * part4 * part1 * part5 / ghosts ** 2
    part7 = r_emp + tail
    part8 = m.sqrt(part6) * m.sqrt(part6 + 4 * part7)
    part9 = part8 / 2 + part6 / 2 + part7 + drift * mean_lag
    return m.minimum(1, part9)


def _bound_weights_b_counted(m: Any, r_emp: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, largest: Any, log_growth: Any, mean_lag: Any, tail: Any, variance: Any) -> Any:
    part1 = 2 * m.maximum(1, log_growth - m.log(delta)) * (ghosts + 1)
    part2 = ghosts * m.where(m.equal(identical, 1), lambda: variance, lambda: largest) + largest
    part3 = part1 * part2 / ghosts ** 2
    part4 = r_emp + tail
    part5 = m.sqrt(part3) * m.sqrt(part3 + 4 * part4)
    part6 = part5 / 2 + part3 / 2 + part4 + drift * mean_lag
    return m.minimum(1, part6)


def _bound_weights_ladder(m: Any, r_emp: Any, cubes: Any, delta: Any, drift: Any, fourths: Any, h: Any, identical: Any, largest: Any, lowest_tilt: Any, mean_lag: Any, rung: Any, rungs: Any, spacing: Any, variance: Any) -> Any:
    part1 = lowest_tilt * m.exp(rung * spacing)
    part2 = part1 * largest
    part3 = part1 + variance / largest / largest * m.exp_remainder(part2)
    part4 = h * m.log(m.e * (part3 / h + m.exp(part2)))
    part5 = part4 - m.log(delta / rungs)
    part6 = r_emp + part5 / part1
    part7 = part1 * variance
    part8 = -m.expm1(-part2)
    part9 = -m.expm1(-largest * (part1 * r_emp + part5)) / part8
    part10 = part1 * m.sqrt(cubes / 27)
    part11 = (part10 + m.sqrt(part10 ** 2 + 4 * part6)) ** 2
    part12 = m.where(m.equal(identical, 1), lambda: 2 * part6 / (1 - part7 / 2 + m.ratio(137, 1000) * part1 ** 2 * cubes - m.ratio(1, 64) * part1 ** 3 * fourths + m.sqrt((1 - part7 / 2 + m.ratio(137, 1000) * part1 ** 2 * cubes - m.ratio(1, 64) * part1 ** 3 * fourths) ** 2 + 2 * (part7 * (part8 / part2) ** 2) * part6)), lambda: 1)
    part13 = m.minimum(m.minimum(part6 + part7 / 8, part9), m.minimum(part11 / 4, part12))
    return m.minimum(1, part13 + drift * mean_lag)


def _bound_weights_ladder_linear(m: Any, r_emp: Any, cubes: Any, delta: Any, drift: Any, fourths: Any, identical: Any, largest: Any, log_size: Any, lowest_tilt: Any, mean_lag: Any, per_point: Any, rung: Any, rungs: Any, spacing: Any, variance: Any) -> Any:
    part1 = lowest_tilt * m.exp(rung * spacing)
    part2 = part1 * largest
    part3 = part1 + variance / largest / largest * m.exp_remainder(part2)
    part4 = log_size + m.log1p(per_point * part3) - m.log(delta / rungs)
    part5 = r_emp + part4 / part1
    part6 = part1 * variance
    part7 = -m.expm1(-part2)
    part8 = -m.expm1(-largest * (part1 * r_emp + part4)) / part7
    part9 = part1 * m.sqrt(cubes / 27)
    part10 = (part9 + m.sqrt(part9 ** 2 + 4 * part5)) ** 2
    part11 = m.where(m.equal(identical, 1), lambda: 2 * part5 / (1 - part6 / 2 + m.ratio(137, 1000) * part1 ** 2 * cubes - m.ratio(1, 64) * part1 ** 3 * fourths + m.sqrt((1 - part6 / 2 + m.ratio(137, 1000) * part1 ** 2 * cubes - m.ratio(1, 64) * part1 ** 3 * fourths) ** 2 + 2 * (part6 * (part7 / part2) ** 2) * part5)), lambda: 1)
    part12 = m.minimum(m.minimum(part5 + part6 / 8, part8), m.minimum(part10 / 4, part11))
    return m.minimum(1, part12 + drift * mean_lag)


def _bound_weights_a_and_b(m: Any, r_emp: Any, delta: Any, drift: Any, ghosts: Any, h: Any, identical: Any, lags: Any, largest: Any, mean_lag: Any, relative_ghosts: Any, relative_lags: Any, relative_tail: Any, tail: Any, variance: Any) -> Any:
    part1 = m.log((2 * lags + ghosts + h + 1) / h)
    part2 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part3 = m.log(delta / 2)
    part4 = (variance + (2 + lags / ghosts) / ghosts) * (h * (1 + part1) - part2 - part3)
    part5 = relative_ghosts + 1
    part6 = 1 + m.log((part5 * relative_lags + h + 1) / h)
    part7 = 2 * m.maximum(1, h * part6 - part2 - part3)
    part8 = relative_ghosts * m.where(m.equal(identical, 1), lambda: variance, lambda: largest) + largest
    part9 = part7 * part5 * part8 / relative_ghosts ** 2
    part10 = r_emp + relative_tail
    part11 = m.sqrt(part9) * m.sqrt(part9 + 4 * part10)
    part12 = m.minimum(r_emp + (m.sqrt(part4 / 2) + tail), part11 / 2 + part9 / 2 + part10)
    return m.minimum(1, part12 + drift * mean_lag)


def _bound_weights_a_and_b_counted(m: Any, r_emp: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, largest: Any, log_growth: Any, mean_lag: Any, relative_ghosts: Any, relative_log_growth: Any, relative_tail: Any, tail: Any, variance: Any) -> Any:
    part1 = m.log(delta / 2)
    part2 = (variance + (2 + lags / ghosts) / ghosts) * (log_growth - part1)
    part3 = 2 * m.maximum(1, relative_log_growth - part1) * (relative_ghosts + 1)
    part4 = relative_ghosts * m.where(m.equal(identical, 1), lambda: variance, lambda: largest) + largest
    part5 = part3 * part4 / relative_ghosts ** 2
    part6 = r_emp + relative_tail
    part7 = m.sqrt(part5) * m.sqrt(part5 + 4 * part6)
    part8 = m.minimum(r_emp + (m.sqrt(part2 / 2) + tail), part7 / 2 + part5 / 2 + part6)
    return m.minimum(1, part8 + drift * mean_lag)


def _bound_weights_c_and_ladder(m: Any, r_emp: Any, cubes: Any, delta: Any, drift: Any, fourths: Any, h: Any, identical: Any, largest: Any, lowest_tilt: Any, mean_lag: Any, rung: Any, rungs: Any, spacing: Any, variance: Any) -> Any:
    part1 = delta / 2
    part2 = m.ratio(61, 100) * (m.log(m.e * (h + 1)) - m.log(part1))
    part3 = lowest_tilt * m.exp(rung * spacing)
    part4 = part3 * largest
    part5 = part3 + variance / largest / largest * m.exp_remainder(part4)
    part6 = h * m.log(m.e * (part5 / h + m.exp(part4)))
    part7 = part6 - m.log(part1 / rungs)
    part8 = r_emp + part7 / part3
    part9 = part3 * variance
    part10 = -m.expm1(-part4)
    part11 = -m.expm1(-largest * (part3 * r_emp + part7)) / part10
    part12 = part3 * m.sqrt(cubes / 27)
    part13 = (part12 + m.sqrt(part12 ** 2 + 4 * part8)) ** 2
    part14 = m.where(m.equal(identical, 1), lambda: 2 * part8 / (1 - part9 / 2 + m.ratio(137, 1000) * part3 ** 2 * cubes - m.ratio(1, 64) * part3 ** 3 * fourths + m.sqrt((1 - part9 / 2 + m.ratio(137, 1000) * part3 ** 2 * cubes - m.ratio(1, 64) * part3 ** 3 * fourths) ** 2 + 2 * (part9 * (part10 / part4) ** 2) * part8)), lambda: 1)
    part15 = m.minimum(m.minimum(part8 + part9 / 8, part11), m.minimum(part13 / 4, part14))
    part16 = m.minimum(r_emp + m.sqrt(variance * (m.ratio(713, 100) * h + part2)), part15)
    return m.minimum(1, part16 + drift * mean_lag)


def _bound_weights_d_and_b(m: Any, r_emp: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, largest: Any, log_growth: Any, log_size: Any, mean_lag: Any, per_point: Any, tail: Any, tilt: Any, variance: Any) -> Any:
    part1 = variance / largest / largest * m.exp_remainder(tilt * largest)
    part2 = m.log(delta / 2)
    part3 = (log_size + m.log1p(per_point * (tilt + part1)) - part2) / tilt
    part4 = 2 * m.maximum(1, log_growth - part2) * (ghosts + 1)
    part5 = ghosts * m.where(m.equal(identical, 1), lambda: variance, lambda: largest) + largest
    part6 = part4 * part5 / ghosts ** 2
    part7 = r_emp + tail
    part8 = m.sqrt(part6) * m.sqrt(part6 + 4 * part7)
    part9 = m.minimum(r_emp + (tilt * variance / 8 + part3), part8 / 2 + part6 / 2 + part7)
    return m.minimum(1, part9 + drift * mean_lag)


def _exponential_mean_lag(m: Any, alpha: Any) -> Any:
    return (1 - alpha) / alpha


def _exponential_tail(m: Any, alpha: Any, lags: Any) -> Any:
    return m.exp(lags * m.log1p(-alpha))


def _exponential_variance(m: Any, alpha: Any) -> Any:
    return alpha / (1 + (1 - alpha))


def _bound_exponential_a(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, lags: Any, sides: Any) -> Any:
    return _bound_weights_a(
        m, r_emp, delta, drift, ghosts, h, lags, _exponential_mean_lag(m, alpha), sides, _exponential_tail(m, alpha, lags), _exponential_variance(m, alpha)
    )


def _bound_exponential_a_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, lags: Any, log_growth: Any, sides: Any) -> Any:
    return _bound_weights_a_counted(
        m, r_emp, delta, drift, ghosts, lags, log_growth, _exponential_mean_lag(m, alpha), sides, _exponential_tail(m, alpha, lags), _exponential_variance(m, alpha)
    )


def _bound_exponential_c(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, sides: Any) -> Any:
    return _bound_weights_c(
        m, r_emp, delta, drift, h, _exponential_mean_lag(m, alpha), sides, _exponential_variance(m, alpha)
    )


def _bound_exponential_d(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, sides: Any, tilt: Any) -> Any:
    return _bound_weights_d(
        m, r_emp, delta, drift, h, alpha, _exponential_mean_lag(m, alpha), sides, tilt, _exponential_variance(m, alpha)
    )


def _bound_exponential_d_linear(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, log_size: Any, per_point: Any, sides: Any, tilt: Any) -> Any:
    return _bound_weights_d_linear(
        m, r_emp, delta, drift, alpha, log_size, _exponential_mean_lag(m, alpha), per_point, sides, tilt, _exponential_variance(m, alpha)
    )


def _bound_exponential_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, identical: Any, lags: Any) -> Any:
    return _bound_weights_b(
        m, r_emp, delta, drift, ghosts, h, identical, lags, alpha, _exponential_mean_lag(m, alpha), _exponential_tail(m, alpha, lags), _exponential_variance(m, alpha)
    )


def _bound_exponential_b_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any) -> Any:
    return _bound_weights_b_counted(
        m, r_emp, delta, drift, ghosts, identical, alpha, log_growth, _exponential_mean_lag(m, alpha), _exponential_tail(m, alpha, lags), _exponential_variance(m, alpha)
    )


def _exponential_cubes(m: Any, alpha: Any) -> Any:
    part1 = 1 - alpha
    return alpha ** 2 / (1 + part1 * (1 + part1))


def _exponential_fourths(m: Any, alpha: Any) -> Any:
    part1 = 1 - alpha
    return alpha ** 3 / (1 + part1 * (1 + part1 * (1 + part1)))


def _bound_exponential_ladder(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, identical: Any, lowest_tilt: Any, rung: Any, rungs: Any, spacing: Any) -> Any:
    return _bound_weights_ladder(
        m, r_emp, _exponential_cubes(m, alpha), delta, drift, _exponential_fourths(m, alpha), h, identical, alpha, lowest_tilt, _exponential_mean_lag(m, alpha), rung, rungs, spacing, _exponential_variance(m, alpha)
    )


def _bound_exponential_ladder_linear(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, identical: Any, log_size: Any, lowest_tilt: Any, per_point: Any, rung: Any, rungs: Any, spacing: Any) -> Any:
    return _bound_weights_ladder_linear(
        m, r_emp, _exponential_cubes(m, alpha), delta, drift, _exponential_fourths(m, alpha), identical, alpha, log_size, lowest_tilt, _exponential_mean_lag(m, alpha), per_point, rung, rungs, spacing, _exponential_variance(m, alpha)
    )


def _exponential_relative_tail(m: Any, alpha: Any, relative_lags: Any) -> Any:
    return m.exp(relative_lags * m.log1p(-alpha))


def _bound_exponential_a_and_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, identical: Any, lags: Any, relative_ghosts: Any, relative_lags: Any) -> Any:
    return _bound_weights_a_and_b(
        m, r_emp, delta, drift, ghosts, h, identical, lags, alpha, _exponential_mean_lag(m, alpha), relative_ghosts, relative_lags, _exponential_relative_tail(m, alpha, relative_lags), _exponential_tail(m, alpha, lags), _exponential_variance(m, alpha)
    )


def _bound_exponential_a_and_b_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any, relative_ghosts: Any, relative_lags: Any, relative_log_growth: Any) -> Any:
    return _bound_weights_a_and_b_counted(
        m, r_emp, delta, drift, ghosts, identical, lags, alpha, log_growth, _exponential_mean_lag(m, alpha), relative_ghosts, relative_log_growth, _exponential_relative_tail(m, alpha, relative_lags), _exponential_tail(m, alpha, lags), _exponential_variance(m, alpha)
    )


def _bound_exponential_c_and_ladder(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, identical: Any, lowest_tilt: Any, rung: Any, rungs: Any, spacing: Any) -> Any:
    return _bound_weights_c_and_ladder(
        m, r_emp, _exponential_cubes(m, alpha), delta, drift, _exponential_fourths(m, alpha), h, identical, alpha, lowest_tilt, _exponential_mean_lag(m, alpha), rung, rungs, spacing, _exponential_variance(m, alpha)
    )


def _bound_exponential_d_and_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any, log_size: Any, per_point: Any, tilt: Any) -> Any:
    return _bound_weights_d_and_b(
        m, r_emp, delta, drift, ghosts, identical, alpha, log_growth, log_size, _exponential_mean_lag(m, alpha), per_point, _exponential_tail(m, alpha, lags), tilt, _exponential_variance(m, alpha)
    )


def _finite_mean_lag(m: Any, alpha: Any, samples: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    return m.minimum((1 - alpha + samples * part1) / (alpha + part1), (samples - 1) / (1 + part1))


def _finite_tail(m: Any, alpha: Any, lags: Any, samples: Any) -> Any:
    part1 = m.log1p(-alpha)
    part2 = samples - lags
    part3 = m.exp(lags * part1) * -m.expm1(part2 * part1)
    part4 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    return (part3 + part2 * part4) / (-m.expm1(samples * part1) + samples * part4)


def _finite_variance(m: Any, alpha: Any, samples: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = samples * m.log1p(-alpha)
    part3 = (alpha + part1) / (-m.expm1(part2) + samples * part1)
    return part3 * (1 + m.exp(part2)) / (1 + (1 - alpha))


def _bound_finite_a(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, lags: Any, samples: Any, sides: Any) -> Any:
    return _bound_weights_a(
        m, r_emp, delta, drift, ghosts, h, lags, _finite_mean_lag(m, alpha, samples), sides, _finite_tail(m, alpha, lags, samples), _finite_variance(m, alpha, samples)
    )


def _bound_finite_a_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, lags: Any, log_growth: Any, samples: Any, sides: Any) -> Any:
    return _bound_weights_a_counted(
        m, r_emp, delta, drift, ghosts, lags, log_growth, _finite_mean_lag(m, alpha, samples), sides, _finite_tail(m, alpha, lags, samples), _finite_variance(m, alpha, samples)
    )


def _bound_finite_c(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, samples: Any, sides: Any) -> Any:
    return _bound_weights_c(
        m, r_emp, delta, drift, h, _finite_mean_lag(m, alpha, samples), sides, _finite_variance(m, alpha, samples)
    )


def _finite_largest(m: Any, alpha: Any, samples: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = -m.expm1(samples * m.log1p(-alpha)) + samples * part1
    return (alpha + part1) / part2


def _bound_finite_d(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, samples: Any, sides: Any, tilt: Any) -> Any:
    return _bound_weights_d(
        m, r_emp, delta, drift, h, _finite_largest(m, alpha, samples), _finite_mean_lag(m, alpha, samples), sides, tilt, _finite_variance(m, alpha, samples)
    )


def _bound_finite_d_linear(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, log_size: Any, per_point: Any, samples: Any, sides: Any, tilt: Any) -> Any:
    return _bound_weights_d_linear(
        m, r_emp, delta, drift, _finite_largest(m, alpha, samples), log_size, _finite_mean_lag(m, alpha, samples), per_point, sides, tilt, _finite_variance(m, alpha, samples)
    )


def _bound_finite_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, identical: Any, lags: Any, samples: Any) -> Any:
    return _bound_weights_b(
        m, r_emp, delta, drift, ghosts, h, identical, lags, _finite_largest(m, alpha, samples), _finite_mean_lag(m, alpha, samples), _finite_tail(m, alpha, lags, samples), _finite_variance(m, alpha, samples)
    )


def _bound_finite_b_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any, samples: Any) -> Any:
    return _bound_weights_b_counted(
        m, r_emp, delta, drift, ghosts, identical, _finite_largest(m, alpha, samples), log_growth, _finite_mean_lag(m, alpha, samples), _finite_tail(m, alpha, lags, samples), _finite_variance(m, alpha, samples)
    )


def _finite_cubes(m: Any, alpha: Any, samples: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = samples * m.log1p(-alpha)
    part3 = (alpha + part1) / (-m.expm1(part2) + samples * part1)
    part4 = m.exp(part2)
    part5 = 1 - alpha
    return part3 ** 2 * (1 + part4 * (1 + part4)) / (1 + part5 * (1 + part5))


def _finite_fourths(m: Any, alpha: Any, samples: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = samples * m.log1p(-alpha)
    part3 = (alpha + part1) / (-m.expm1(part2) + samples * part1)
    part4 = m.exp(part2)
    part5 = part3 ** 3 * (1 + part4 * (1 + part4 * (1 + part4)))
    part6 = 1 - alpha
    return part5 / (1 + part6 * (1 + part6 * (1 + part6)))


def _bound_finite_ladder(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, identical: Any, lowest_tilt: Any, rung: Any, rungs: Any, samples: Any, spacing: Any) -> Any:
    return _bound_weights_ladder(
        m, r_emp, _finite_cubes(m, alpha, samples), delta, drift, _finite_fourths(m, alpha, samples), h, identical, _finite_largest(m, alpha, samples), lowest_tilt, _finite_mean_lag(m, alpha, samples), rung, rungs, spacing, _finite_variance(m, alpha, samples)
    )


def _bound_finite_ladder_linear(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, identical: Any, log_size: Any, lowest_tilt: Any, per_point: Any, rung: Any, rungs: Any, samples: Any, spacing: Any) -> Any:
    return _bound_weights_ladder_linear(
        m, r_emp, _finite_cubes(m, alpha, samples), delta, drift, _finite_fourths(m, alpha, samples), identical, _finite_largest(m, alpha, samples), log_size, lowest_tilt, _finite_mean_lag(m, alpha, samples), per_point, rung, rungs, spacing, _finite_variance(m, alpha, samples)
    )


def _finite_relative_tail(m: Any, alpha: Any, relative_lags: Any, samples: Any) -> Any:
    part1 = m.log1p(-alpha)
    part2 = samples - relative_lags
    part3 = m.exp(relative_lags * part1) * -m.expm1(part2 * part1)
    part4 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    return (part3 + part2 * part4) / (-m.expm1(samples * part1) + samples * part4)


def _bound_finite_a_and_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, identical: Any, lags: Any, relative_ghosts: Any, relative_lags: Any, samples: Any) -> Any:
    return _bound_weights_a_and_b(
        m, r_emp, delta, drift, ghosts, h, identical, lags, _finite_largest(m, alpha, samples), _finite_mean_lag(m, alpha, samples), relative_ghosts, relative_lags, _finite_relative_tail(m, alpha, relative_lags, samples), _finite_tail(m, alpha, lags, samples), _finite_variance(m, alpha, samples)
    )


def _bound_finite_a_and_b_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any, relative_ghosts: Any, relative_lags: Any, relative_log_growth: Any, samples: Any) -> Any:
    return _bound_weights_a_and_b_counted(
        m, r_emp, delta, drift, ghosts, identical, lags, _finite_largest(m, alpha, samples), log_growth, _finite_mean_lag(m, alpha, samples), relative_ghosts, relative_log_growth, _finite_relative_tail(m, alpha, relative_lags, samples), _finite_tail(m, alpha, lags, samples), _finite_variance(m, alpha, samples)
    )


def _bound_finite_c_and_ladder(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, identical: Any, lowest_tilt: Any, rung: Any, rungs: Any, samples: Any, spacing: Any) -> Any:
    return _bound_weights_c_and_ladder(
        m, r_emp, _finite_cubes(m, alpha, samples), delta, drift, _finite_fourths(m, alpha, samples), h, identical, _finite_largest(m, alpha, samples), lowest_tilt, _finite_mean_lag(m, alpha, samples), rung, rungs, spacing, _finite_variance(m, alpha, samples)
    )


def _bound_finite_d_and_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any, log_size: Any, per_point: Any, samples: Any, tilt: Any) -> Any:
    return _bound_weights_d_and_b(
        m, r_emp, delta, drift, ghosts, identical, _finite_largest(m, alpha, samples), log_growth, log_size, _finite_mean_lag(m, alpha, samples), per_point, _finite_tail(m, alpha, lags, samples), tilt, _finite_variance(m, alpha, samples)
    )


def _bound_grid(m: Any, G: Any, r_emp: Any, alpha: Any, delta: Any, ghosts: Any, h: Any, lags: Any, samples: Any, tilt: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = m.log1p(-alpha)
    part3 = samples * part2
    part4 = -m.expm1(part3) + samples * part1
    part5 = (alpha + part1) / part4
    part6 = part5 * (1 + m.exp(part3)) / (1 + (1 - alpha))
    part7 = m.log((2 * lags + ghosts + h + 1) / h)
    part8 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part9 = m.log(delta / G)
    part10 = (part6 + (2 + lags / ghosts) / ghosts) * (h * (1 + part7) - part8 - part9)
    part11 = samples - lags
    part12 = m.exp(lags * part2) * -m.expm1(part11 * part2)
    part13 = m.sqrt(part10 / 2) + (part12 + part11 * part1) / part4
    part14 = m.ratio(713, 100) * h + m.ratio(61, 100) * (m.log(m.e * (h + 1)) - part9)
    part15 = tilt * part5
    part16 = part6 / part5 / part5 * m.exp_remainder(part15)
    part17 = m.log(m.e * ((tilt + part16) / h + m.exp(part15)))
    part18 = tilt * part6 / 8 + (h * part17 - part9) / tilt
    part19 = m.minimum(part13, m.minimum(m.sqrt(part6 * part14), part18))
    return m.minimum(1, r_emp + part19)


def _bound_grid_linear(m: Any, G: Any, r_emp: Any, alpha: Any, delta: Any, ghosts: Any, lags: Any, log_growth: Any, log_size: Any, per_point: Any, samples: Any, tilt: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = m.log1p(-alpha)
    part3 = samples * part2
    part4 = -m.expm1(part3) + samples * part1
    part5 = (alpha + part1) / part4
    part6 = part5 * (1 + m.exp(part3)) / (1 + (1 - alpha))
    part7 = m.log(delta / G)
    part8 = (part6 + (2 + lags / ghosts) / ghosts) * (log_growth - part7)
    part9 = samples - lags
    part10 = m.exp(lags * part2) * -m.expm1(part9 * part2)
    part11 = m.sqrt(part8 / 2) + (part10 + part9 * part1) / part4
    part12 = part6 / part5 / part5 * m.exp_remainder(tilt * part5)
    part13 = (log_size + m.log1p(per_point * (tilt + part12)) - part7) / tilt
    part14 = r_emp + m.minimum(part11, tilt * part6 / 8 + part13)
    return m.minimum(1, part14)


BY_STEP: dict[str, Callable[..., Any]] = {
    "bound.weights.a": _bound_weights_a,
    "bound.weights.a_counted": _bound_weights_a_counted,
    "bound.weights.c": _bound_weights_c,
    "bound.weights.d": _bound_weights_d,
    "bound.weights.d_linear": _bound_weights_d_linear,
    "bound.weights.b": _bound_weights_b,
    "bound.weights.b_counted": _bound_weights_b_counted,
    "bound.weights.ladder": _bound_weights_ladder,
    "bound.weights.ladder_linear": _bound_weights_ladder_linear,
    "bound.weights.a_and_b": _bound_weights_a_and_b,
    "bound.weights.a_and_b_counted": _bound_weights_a_and_b_counted,
    "bound.weights.c_and_ladder": _bound_weights_c_and_ladder,
    "bound.weights.d_and_b": _bound_weights_d_and_b,
    "bound.exponential.a": _bound_exponential_a,
    "bound.exponential.a_counted": _bound_exponential_a_counted,
    "bound.exponential.c": _bound_exponential_c,
    "bound.exponential.d": _bound_exponential_d,
    "bound.exponential.d_linear": _bound_exponential_d_linear,
    "bound.exponential.b": _bound_exponential_b,
    "bound.exponential.b_counted": _bound_exponential_b_counted,
    "bound.exponential.ladder": _bound_exponential_ladder,
    "bound.exponential.ladder_linear": _bound_exponential_ladder_linear,
    "bound.exponential.a_and_b": _bound_exponential_a_and_b,
    "bound.exponential.a_and_b_counted": _bound_exponential_a_and_b_counted,
    "bound.exponential.c_and_ladder": _bound_exponential_c_and_ladder,
    "bound.exponential.d_and_b": _bound_exponential_d_and_b,
    "bound.finite.a": _bound_finite_a,
    "bound.finite.a_counted": _bound_finite_a_counted,
    "bound.finite.c": _bound_finite_c,
    "bound.finite.d": _bound_finite_d,
    "bound.finite.d_linear": _bound_finite_d_linear,
    "bound.finite.b": _bound_finite_b,
    "bound.finite.b_counted": _bound_finite_b_counted,
    "bound.finite.ladder": _bound_finite_ladder,
    "bound.finite.ladder_linear": _bound_finite_ladder_linear,
    "bound.finite.a_and_b": _bound_finite_a_and_b,
    "bound.finite.a_and_b_counted": _bound_finite_a_and_b_counted,
    "bound.finite.c_and_ladder": _bound_finite_c_and_ladder,
    "bound.finite.d_and_b": _bound_finite_d_and_b,
    "bound.grid": _bound_grid,
    "bound.grid_linear": _bound_grid_linear,
}
