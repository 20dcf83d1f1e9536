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


def _bound_exponential_a(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, lags: Any, sides: Any) -> Any:
    part1 = 1 - alpha
    part2 = alpha / (1 + part1) + (2 + lags / ghosts) / ghosts
    part3 = m.log((2 * lags + ghosts + h + 1) / h)
    part4 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part5 = h * (1 + part3) - part4 - m.log(delta / sides)
    part6 = m.sqrt(part2 * part5 / 2) + m.exp(lags * m.log1p(-alpha))
    return m.minimum(1, r_emp + part6 + drift * (part1 / alpha))


def _bound_exponential_a_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, lags: Any, log_growth: Any, sides: Any) -> Any:
    part1 = 1 - alpha
    part2 = alpha / (1 + part1) + (2 + lags / ghosts) / ghosts
    part3 = m.sqrt(part2 * (log_growth - m.log(delta / sides)) / 2)
    part4 = r_emp + (part3 + m.exp(lags * m.log1p(-alpha)))
    return m.minimum(1, part4 + drift * (part1 / alpha))


def _bound_exponential_c(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, sides: Any) -> Any:
    part1 = 1 - alpha
    part2 = m.log(m.e * (h + 1)) - m.log(delta / sides)
    part3 = alpha / (1 + part1) * (m.ratio(713, 100) * h + m.ratio(61, 100) * part2)
    return m.minimum(1, r_emp + m.sqrt(part3) + drift * (part1 / alpha))


def _bound_exponential_d(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, sides: Any, tilt: Any) -> Any:
    part1 = 1 - alpha
    part2 = alpha / (1 + part1)
    part3 = tilt * alpha
    part4 = tilt + part2 / alpha / alpha * m.exp_remainder(part3)
    part5 = h * m.log(m.e * (part4 / h + m.exp(part3)))
    part6 = tilt * part2 / 8 + (part5 - m.log(delta / sides)) / tilt
    return m.minimum(1, r_emp + part6 + drift * (part1 / alpha))


def _bound_exponential_d_linear(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, log_size: Any, per_point: Any, sides: Any, tilt: Any) -> Any:
    part1 = 1 - alpha
    part2 = alpha / (1 + part1)
    part3 = part2 / alpha / alpha * m.exp_remainder(tilt * alpha)
    part4 = log_size + m.log1p(per_point * (tilt + part3)) - m.log(delta / sides)
    part5 = r_emp + (tilt * part2 / 8 + part4 / tilt) + drift * (part1 / alpha)
    return m.minimum(1, part5)


def _bound_exponential_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, identical: Any, lags: Any) -> Any:
    part1 = ghosts + 1
    part2 = 1 + m.log((part1 * lags + h + 1) / h)
    part3 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part4 = m.maximum(1, h * part2 - part3 - m.log(delta))
    part5 = 1 - alpha
    part6 = m.where(m.equal(identical, 1), lambda: alpha / (1 + part5), lambda: alpha)
    part7 = 2 * part4 * part1 * (ghosts * part6 + alpha) / ghosts ** 2
    part8 = r_emp + m.exp(lags * m.log1p(-alpha))
    part9 = m.sqrt(part7) * m.sqrt(part7 + 4 * part8)
    part10 = part9 / 2 + part7 / 2 + part8 + drift * (part5 / alpha)
    return m.minimum(1, part10)


def _bound_exponential_b_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any) -> Any:
    part1 = 2 * m.maximum(1, log_growth - m.log(delta)) * (ghosts + 1)
    part2 = 1 - alpha
    part3 = m.where(m.equal(identical, 1), lambda: alpha / (1 + part2), lambda: alpha)
    part4 = part1 * (ghosts * part3 + alpha) / ghosts ** 2
    part5 = r_emp + m.exp(lags * m.log1p(-alpha))
    part6 = m.sqrt(part4) * m.sqrt(part4 + 4 * part5)
    part7 = part6 / 2 + part4 / 2 + part5 + drift * (part2 / alpha)
    return m.minimum(1, part7)


def _bound_exponential_ladder(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, identical: Any, lowest_tilt: Any, rung: Any, rungs: Any, spacing: Any) -> Any:
    part1 = lowest_tilt * m.exp(rung * spacing)
    part2 = 1 - alpha
    part3 = 1 + part2
    part4 = alpha / part3
    part5 = part1 * alpha
    part6 = part1 + part4 / alpha / alpha * m.exp_remainder(part5)
    part7 = h * m.log(m.e * (part6 / h + m.exp(part5)))
    part8 = part7 - m.log(delta / rungs)
    part9 = r_emp + part8 / part1
    part10 = part1 * part4
    part11 = -m.expm1(-part5)
    part12 = -m.expm1(-alpha * (part1 * r_emp + part8)) / part11
    part13 = 1 + part2 * part3
    part14 = alpha ** 2 / part13
    part15 = part1 * m.sqrt(part14 / 27)
    part16 = (part15 + m.sqrt(part15 ** 2 + 4 * part9)) ** 2
    part17 = m.where(m.equal(identical, 1), lambda: 2 * part9 / (1 - part10 / 2 + m.ratio(137, 1000) * part1 ** 2 * part14 - m.ratio(1, 64) * part1 ** 3 * alpha ** 3 / (1 + part2 * part13) + m.sqrt((1 - part10 / 2 + m.ratio(137, 1000) * part1 ** 2 * part14 - m.ratio(1, 64) * part1 ** 3 * alpha ** 3 / (1 + part2 * part13)) ** 2 + 2 * (part10 * (part11 / part5) ** 2) * part9)), lambda: 1)
    part18 = m.minimum(m.minimum(part9 + part10 / 8, part12), m.minimum(part16 / 4, part17))
    return m.minimum(1, part18 + drift * (part2 / alpha))


def _bound_exponential_ladder_linear(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, identical: Any, log_size: Any, lowest_tilt: Any, per_point: Any, rung: Any, rungs: Any, spacing: Any) -> Any:
    part1 = lowest_tilt * m.exp(rung * spacing)
    part2 = 1 - alpha
    part3 = 1 + part2
    part4 = alpha / part3
    part5 = part1 * alpha
    part6 = part1 + part4 / alpha / alpha * m.exp_remainder(part5)
    part7 = log_size + m.log1p(per_point * part6) - m.log(delta / rungs)
    part8 = r_emp + part7 / part1
    part9 = part1 * part4
    part10 = -m.expm1(-part5)
    part11 = -m.expm1(-alpha * (part1 * r_emp + part7)) / part10
    part12 = 1 + part2 * part3
    part13 = alpha ** 2 / part12
    part14 = part1 * m.sqrt(part13 / 27)
    part15 = (part14 + m.sqrt(part14 ** 2 + 4 * part8)) ** 2
    part16 = m.where(m.equal(identical, 1), lambda: 2 * part8 / (1 - part9 / 2 + m.ratio(137, 1000) * part1 ** 2 * part13 - m.ratio(1, 64) * part1 ** 3 * alpha ** 3 / (1 + part2 * part12) + m.sqrt((1 - part9 / 2 + m.ratio(137, 1000) * part1 ** 2 * part13 - m.ratio(1, 64) * part1 ** 3 * alpha ** 3 / (1 + part2 * part12)) ** 2 + 2 * (part9 * (part10 / part5) ** 2) * part8)), lambda: 1)
    part17 = m.minimum(m.minimum(part8 + part9 / 8, part11), m.minimum(part15 / 4, part16))
    return m.minimum(1, part17 + drift * (part2 / alpha))


def _bound_exponential_a_and_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, identical: Any, lags: Any, relative_ghosts: Any, relative_lags: Any) -> Any:
    part1 = 1 - alpha
    part2 = alpha / (1 + part1)
    part3 = m.log((2 * lags + ghosts + h + 1) / h)
    part4 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part5 = m.log(delta / 2)
    part6 = (part2 + (2 + lags / ghosts) / ghosts) * (h * (1 + part3) - part4 - part5)
    part7 = m.log1p(-alpha)
    part8 = r_emp + (m.sqrt(part6 / 2) + m.exp(lags * part7))
    part9 = relative_ghosts + 1
    part10 = 1 + m.log((part9 * relative_lags + h + 1) / h)
    part11 = 2 * m.maximum(1, h * part10 - part4 - part5)
    part12 = relative_ghosts * m.where(m.equal(identical, 1), lambda: part2, lambda: alpha) + alpha
    part13 = part11 * part9 * part12 / relative_ghosts ** 2
    part14 = r_emp + m.exp(relative_lags * part7)
    part15 = m.sqrt(part13) * m.sqrt(part13 + 4 * part14)
    part16 = m.minimum(part8, part15 / 2 + part13 / 2 + part14)
    return m.minimum(1, part16 + drift * (part1 / alpha))


def _bound_exponential_a_and_b_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any, relative_ghosts: Any, relative_lags: Any, relative_log_growth: Any) -> Any:
    part1 = 1 - alpha
    part2 = alpha / (1 + part1)
    part3 = m.log(delta / 2)
    part4 = (part2 + (2 + lags / ghosts) / ghosts) * (log_growth - part3)
    part5 = m.log1p(-alpha)
    part6 = r_emp + (m.sqrt(part4 / 2) + m.exp(lags * part5))
    part7 = 2 * m.maximum(1, relative_log_growth - part3) * (relative_ghosts + 1)
    part8 = relative_ghosts * m.where(m.equal(identical, 1), lambda: part2, lambda: alpha) + alpha
    part9 = part7 * part8 / relative_ghosts ** 2
    part10 = r_emp + m.exp(relative_lags * part5)
    part11 = m.sqrt(part9) * m.sqrt(part9 + 4 * part10)
    part12 = m.minimum(part6, part11 / 2 + part9 / 2 + part10)
    return m.minimum(1, part12 + drift * (part1 / alpha))


def _bound_exponential_c_and_ladder(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, identical: Any, lowest_tilt: Any, rung: Any, rungs: Any, spacing: Any) -> Any:
    part1 = 1 - alpha
    part2 = 1 + part1
    part3 = alpha / part2
    part4 = delta / 2
    part5 = m.ratio(61, 100) * (m.log(m.e * (h + 1)) - m.log(part4))
    part6 = lowest_tilt * m.exp(rung * spacing)
    part7 = part6 * alpha
    part8 = part6 + part3 / alpha / alpha * m.exp_remainder(part7)
    part9 = h * m.log(m.e * (part8 / h + m.exp(part7)))
    part10 = part9 - m.log(part4 / rungs)
    part11 = r_emp + part10 / part6
    part12 = part6 * part3
    part13 = -m.expm1(-part7)
    part14 = -m.expm1(-alpha * (part6 * r_emp + part10)) / part13
    part15 = 1 + part1 * part2
    part16 = alpha ** 2 / part15
    part17 = part6 * m.sqrt(part16 / 27)
    part18 = (part17 + m.sqrt(part17 ** 2 + 4 * part11)) ** 2
    part19 = m.where(m.equal(identical, 1), lambda: 2 * part11 / (1 - part12 / 2 + m.ratio(137, 1000) * part6 ** 2 * part16 - m.ratio(1, 64) * part6 ** 3 * alpha ** 3 / (1 + part1 * part15) + m.sqrt((1 - part12 / 2 + m.ratio(137, 1000) * part6 ** 2 * part16 - m.ratio(1, 64) * part6 ** 3 * alpha ** 3 / (1 + part1 * part15)) ** 2 + 2 * (part12 * (part13 / part7) ** 2) * part11)), lambda: 1)
    part20 = m.minimum(m.minimum(part11 + part12 / 8, part14), m.minimum(part18 / 4, part19))
    part21 = m.minimum(r_emp + m.sqrt(part3 * (m.ratio(713, 100) * h + part5)), part20)
    return m.minimum(1, part21 + drift * (part1 / alpha))


def _bound_exponential_d_and_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any, log_size: Any, per_point: Any, tilt: Any) -> Any:
    part1 = 1 - alpha
    part2 = alpha / (1 + part1)
    part3 = part2 / alpha / alpha * m.exp_remainder(tilt * alpha)
    part4 = m.log(delta / 2)
    part5 = (log_size + m.log1p(per_point * (tilt + part3)) - part4) / tilt
    part6 = 2 * m.maximum(1, log_growth - part4) * (ghosts + 1)
    part7 = ghosts * m.where(m.equal(identical, 1), lambda: part2, lambda: alpha) + alpha
    part8 = part6 * part7 / ghosts ** 2
    part9 = r_emp + m.exp(lags * m.log1p(-alpha))
    part10 = m.sqrt(part8) * m.sqrt(part8 + 4 * part9)
    part11 = m.minimum(r_emp + (tilt * part2 / 8 + part5), part10 / 2 + part8 / 2 + part9)
    return m.minimum(1, part11 + drift * (part1 / alpha))


def _bound_finite_a(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, lags: Any, samples: Any, sides: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = alpha + part1
    part3 = m.log1p(-alpha)
    part4 = samples * part3
    part5 = samples * part1
    part6 = -m.expm1(part4) + part5
    part7 = 1 - alpha
    part8 = part2 / part6 * (1 + m.exp(part4)) / (1 + part7)
    part9 = m.log((2 * lags + ghosts + h + 1) / h)
    part10 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part11 = h * (1 + part9) - part10 - m.log(delta / sides)
    part12 = (part8 + (2 + lags / ghosts) / ghosts) * part11 / 2
    part13 = samples - lags
    part14 = m.exp(lags * part3) * -m.expm1(part13 * part3)
    part15 = m.sqrt(part12) + (part14 + part13 * part1) / part6
    part16 = m.minimum((part7 + part5) / part2, (samples - 1) / (1 + part1))
    return m.minimum(1, r_emp + part15 + drift * part16)


def _bound_finite_a_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, lags: Any, log_growth: Any, samples: Any, sides: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = alpha + part1
    part3 = m.log1p(-alpha)
    part4 = samples * part3
    part5 = samples * part1
    part6 = -m.expm1(part4) + part5
    part7 = 1 - alpha
    part8 = part2 / part6 * (1 + m.exp(part4)) / (1 + part7)
    part9 = (part8 + (2 + lags / ghosts) / ghosts) * (log_growth - m.log(delta / sides))
    part10 = samples - lags
    part11 = m.exp(lags * part3) * -m.expm1(part10 * part3)
    part12 = m.sqrt(part9 / 2) + (part11 + part10 * part1) / part6
    part13 = m.minimum((part7 + part5) / part2, (samples - 1) / (1 + part1))
    return m.minimum(1, r_emp + part12 + drift * part13)


def _bound_finite_c(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, samples: Any, sides: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = alpha + part1
    part3 = samples * m.log1p(-alpha)
    part4 = samples * part1
    part5 = part2 / (-m.expm1(part3) + part4) * (1 + m.exp(part3))
    part6 = 1 - alpha
    part7 = m.log(m.e * (h + 1)) - m.log(delta / sides)
    part8 = part5 / (1 + part6) * (m.ratio(713, 100) * h + m.ratio(61, 100) * part7)
    part9 = m.minimum((part6 + part4) / part2, (samples - 1) / (1 + part1))
    return m.minimum(1, r_emp + m.sqrt(part8) + drift * part9)


def _bound_finite_d(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, samples: Any, sides: Any, tilt: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = alpha + part1
    part3 = samples * m.log1p(-alpha)
    part4 = samples * part1
    part5 = part2 / (-m.expm1(part3) + part4)
    part6 = 1 - alpha
    part7 = part5 * (1 + m.exp(part3)) / (1 + part6)
    part8 = tilt * part5
    part9 = part7 / part5 / part5 * m.exp_remainder(part8)
    part10 = m.log(m.e * ((tilt + part9) / h + m.exp(part8)))
    part11 = tilt * part7 / 8 + (h * part10 - m.log(delta / sides)) / tilt
    part12 = m.minimum((part6 + part4) / part2, (samples - 1) / (1 + part1))
    return m.minimum(1, r_emp + part11 + drift * part12)


def _bound_finite_d_linear(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, log_size: Any, per_point: Any, samples: Any, sides: Any, tilt: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = alpha + part1
    part3 = samples * m.log1p(-alpha)
    part4 = samples * part1
    part5 = part2 / (-m.expm1(part3) + part4)
    part6 = 1 - alpha
    part7 = part5 * (1 + m.exp(part3)) / (1 + part6)
    part8 = part7 / part5 / part5 * m.exp_remainder(tilt * part5)
    part9 = log_size + m.log1p(per_point * (tilt + part8)) - m.log(delta / sides)
    part10 = m.minimum((part6 + part4) / part2, (samples - 1) / (1 + part1))
    part11 = r_emp + (tilt * part7 / 8 + part9 / tilt) + drift * part10
    return m.minimum(1, part11)


def _bound_finite_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, identical: Any, lags: Any, samples: Any) -> Any:
    part1 = ghosts + 1
    part2 = 1 + m.log((part1 * lags + h + 1) / h)
    part3 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part4 = m.maximum(1, h * part2 - part3 - m.log(delta))
    part5 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part6 = alpha + part5
    part7 = m.log1p(-alpha)
    part8 = samples * part7
    part9 = samples * part5
    part10 = -m.expm1(part8) + part9
    part11 = part6 / part10
    part12 = 1 - alpha
    part13 = m.where(m.equal(identical, 1), lambda: part11 * (1 + m.exp(part8)) / (1 + part12), lambda: part11)
    part14 = 2 * part4 * part1 * (ghosts * part13 + part11) / ghosts ** 2
    part15 = samples - lags
    part16 = m.exp(lags * part7) * -m.expm1(part15 * part7)
    part17 = r_emp + (part16 + part15 * part5) / part10
    part18 = m.sqrt(part14) * m.sqrt(part14 + 4 * part17)
    part19 = m.minimum((part12 + part9) / part6, (samples - 1) / (1 + part5))
    part20 = part18 / 2 + part14 / 2 + part17 + drift * part19
    return m.minimum(1, part20)


def _bound_finite_b_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any, samples: Any) -> Any:
    part1 = 2 * m.maximum(1, log_growth - m.log(delta)) * (ghosts + 1)
    part2 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part3 = alpha + part2
    part4 = m.log1p(-alpha)
    part5 = samples * part4
    part6 = samples * part2
    part7 = -m.expm1(part5) + part6
    part8 = part3 / part7
    part9 = 1 - alpha
    part10 = m.where(m.equal(identical, 1), lambda: part8 * (1 + m.exp(part5)) / (1 + part9), lambda: part8)
    part11 = part1 * (ghosts * part10 + part8) / ghosts ** 2
    part12 = samples - lags
    part13 = m.exp(lags * part4) * -m.expm1(part12 * part4)
    part14 = r_emp + (part13 + part12 * part2) / part7
    part15 = m.sqrt(part11) * m.sqrt(part11 + 4 * part14)
    part16 = m.minimum((part9 + part6) / part3, (samples - 1) / (1 + part2))
    part17 = part15 / 2 + part11 / 2 + part14 + drift * part16
    return m.minimum(1, part17)


def _bound_finite_ladder(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, identical: Any, lowest_tilt: Any, rung: Any, rungs: Any, samples: Any, spacing: Any) -> Any:
    part1 = lowest_tilt * m.exp(rung * spacing)
    part2 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part3 = alpha + part2
    part4 = samples * m.log1p(-alpha)
    part5 = samples * part2
    part6 = part3 / (-m.expm1(part4) + part5)
    part7 = m.exp(part4)
    part8 = 1 + part7
    part9 = 1 - alpha
    part10 = 1 + part9
    part11 = part6 * part8 / part10
    part12 = part1 * part6
    part13 = part11 / part6 / part6 * m.exp_remainder(part12)
    part14 = m.e * ((part1 + part13) / h + m.exp(part12))
    part15 = h * m.log(part14) - m.log(delta / rungs)
    part16 = r_emp + part15 / part1
    part17 = part1 * part11
    part18 = -m.expm1(-part6 * (part1 * r_emp + part15))
    part19 = -m.expm1(-part12)
    part20 = 1 + part7 * part8
    part21 = 1 + part9 * part10
    part22 = part6 ** 2 * part20 / part21
    part23 = part1 * m.sqrt(part22 / 27)
    part24 = (part23 + m.sqrt(part23 ** 2 + 4 * part16)) ** 2
    part25 = m.where(m.equal(identical, 1), lambda: 2 * part16 / (1 - part17 / 2 + m.ratio(137, 1000) * part1 ** 2 * part22 - m.ratio(1, 64) * part1 ** 3 * (part6 ** 3 * (1 + part7 * part20)) / (1 + part9 * part21) + m.sqrt((1 - part17 / 2 + m.ratio(137, 1000) * part1 ** 2 * part22 - m.ratio(1, 64) * part1 ** 3 * (part6 ** 3 * (1 + part7 * part20)) / (1 + part9 * part21)) ** 2 + 2 * (part17 * (part19 / part12) ** 2) * part16)), lambda: 1)
    part26 = m.minimum(m.minimum(part16 + part17 / 8, part18 / part19), m.minimum(part24 / 4, part25))
    part27 = m.minimum((part9 + part5) / part3, (samples - 1) / (1 + part2))
    return m.minimum(1, part26 + drift * part27)


def _bound_finite_ladder_linear(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, identical: Any, log_size: Any, lowest_tilt: Any, per_point: Any, rung: Any, rungs: Any, samples: Any, spacing: Any) -> Any:
    part1 = lowest_tilt * m.exp(rung * spacing)
    part2 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part3 = alpha + part2
    part4 = samples * m.log1p(-alpha)
    part5 = samples * part2
    part6 = part3 / (-m.expm1(part4) + part5)
    part7 = m.exp(part4)
    part8 = 1 + part7
    part9 = 1 - alpha
    part10 = 1 + part9
    part11 = part6 * part8 / part10
    part12 = part1 * part6
    part13 = part11 / part6 / part6 * m.exp_remainder(part12)
    part14 = log_size + m.log1p(per_point * (part1 + part13)) - m.log(delta / rungs)
    part15 = r_emp + part14 / part1
    part16 = part1 * part11
    part17 = -m.expm1(-part6 * (part1 * r_emp + part14))
    part18 = -m.expm1(-part12)
    part19 = 1 + part7 * part8
    part20 = 1 + part9 * part10
    part21 = part6 ** 2 * part19 / part20
    part22 = part1 * m.sqrt(part21 / 27)
    part23 = (part22 + m.sqrt(part22 ** 2 + 4 * part15)) ** 2
    part24 = m.where(m.equal(identical, 1), lambda: 2 * part15 / (1 - part16 / 2 + m.ratio(137, 1000) * part1 ** 2 * part21 - m.ratio(1, 64) * part1 ** 3 * (part6 ** 3 * (1 + part7 * part19)) / (1 + part9 * part20) + m.sqrt((1 - part16 / 2 + m.ratio(137, 1000) * part1 ** 2 * part21 - m.ratio(1, 64) * part1 ** 3 * (part6 ** 3 * (1 + part7 * part19)) / (1 + part9 * part20)) ** 2 + 2 * (part16 * (part18 / part12) ** 2) * part15)), lambda: 1)
    part25 = m.minimum(m.minimum(part15 + part16 / 8, part17 / part18), m.minimum(part23 / 4, part24))
    part26 = m.minimum((part9 + part5) / part3, (samples - 1) / (1 + part2))
    return m.minimum(1, part25 + drift * part26)


def _bound_finite_a_and_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, h: Any, identical: Any, lags: Any, relative_ghosts: Any, relative_lags: Any, samples: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = alpha + part1
    part3 = m.log1p(-alpha)
    part4 = samples * part3
    part5 = samples * part1
    part6 = -m.expm1(part4) + part5
    part7 = part2 / part6
    part8 = 1 - alpha
    part9 = part7 * (1 + m.exp(part4)) / (1 + part8)
    part10 = m.log((2 * lags + ghosts + h + 1) / h)
    part11 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part12 = m.log(delta / 2)
    part13 = (part9 + (2 + lags / ghosts) / ghosts) * (h * (1 + part10) - part11 - part12)
    part14 = samples - lags
    part15 = m.exp(lags * part3) * -m.expm1(part14 * part3)
    part16 = m.sqrt(part13 / 2) + (part15 + part14 * part1) / part6
    part17 = relative_ghosts + 1
    part18 = 1 + m.log((part17 * relative_lags + h + 1) / h)
    part19 = 2 * m.maximum(1, h * part18 - part11 - part12)
    part20 = relative_ghosts * m.where(m.equal(identical, 1), lambda: part9, lambda: part7) + part7
    part21 = part19 * part17 * part20 / relative_ghosts ** 2
    part22 = samples - relative_lags
    part23 = m.exp(relative_lags * part3) * -m.expm1(part22 * part3)
    part24 = r_emp + (part23 + part22 * part1) / part6
    part25 = m.sqrt(part21) * m.sqrt(part21 + 4 * part24)
    part26 = m.minimum(r_emp + part16, part25 / 2 + part21 / 2 + part24)
    part27 = m.minimum((part8 + part5) / part2, (samples - 1) / (1 + part1))
    return m.minimum(1, part26 + drift * part27)


def _bound_finite_a_and_b_counted(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any, relative_ghosts: Any, relative_lags: Any, relative_log_growth: Any, samples: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = alpha + part1
    part3 = m.log1p(-alpha)
    part4 = samples * part3
    part5 = samples * part1
    part6 = -m.expm1(part4) + part5
    part7 = part2 / part6
    part8 = 1 - alpha
    part9 = part7 * (1 + m.exp(part4)) / (1 + part8)
    part10 = m.log(delta / 2)
    part11 = (part9 + (2 + lags / ghosts) / ghosts) * (log_growth - part10)
    part12 = samples - lags
    part13 = m.exp(lags * part3) * -m.expm1(part12 * part3)
    part14 = m.sqrt(part11 / 2) + (part13 + part12 * part1) / part6
    part15 = 2 * m.maximum(1, relative_log_growth - part10) * (relative_ghosts + 1)
    part16 = relative_ghosts * m.where(m.equal(identical, 1), lambda: part9, lambda: part7) + part7
    part17 = part15 * part16 / relative_ghosts ** 2
    part18 = samples - relative_lags
    part19 = m.exp(relative_lags * part3) * -m.expm1(part18 * part3)
    part20 = r_emp + (part19 + part18 * part1) / part6
    part21 = m.sqrt(part17) * m.sqrt(part17 + 4 * part20)
    part22 = m.minimum(r_emp + part14, part21 / 2 + part17 / 2 + part20)
    part23 = m.minimum((part8 + part5) / part2, (samples - 1) / (1 + part1))
    return m.minimum(1, part22 + drift * part23)


def _bound_finite_c_and_ladder(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, h: Any, identical: Any, lowest_tilt: Any, rung: Any, rungs: Any, samples: Any, spacing: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = alpha + part1
    part3 = samples * m.log1p(-alpha)
    part4 = samples * part1
    part5 = part2 / (-m.expm1(part3) + part4)
    part6 = m.exp(part3)
    part7 = 1 + part6
    part8 = 1 - alpha
    part9 = 1 + part8
    part10 = part5 * part7 / part9
    part11 = delta / 2
    part12 = m.ratio(61, 100) * (m.log(m.e * (h + 1)) - m.log(part11))
    part13 = lowest_tilt * m.exp(rung * spacing)
    part14 = part13 * part5
    part15 = part10 / part5 / part5 * m.exp_remainder(part14)
    part16 = m.e * ((part13 + part15) / h + m.exp(part14))
    part17 = h * m.log(part16) - m.log(part11 / rungs)
    part18 = r_emp + part17 / part13
    part19 = part13 * part10
    part20 = -m.expm1(-part5 * (part13 * r_emp + part17))
    part21 = -m.expm1(-part14)
    part22 = 1 + part6 * part7
    part23 = 1 + part8 * part9
    part24 = part5 ** 2 * part22 / part23
    part25 = part13 * m.sqrt(part24 / 27)
    part26 = (part25 + m.sqrt(part25 ** 2 + 4 * part18)) ** 2
    part27 = m.where(m.equal(identical, 1), lambda: 2 * part18 / (1 - part19 / 2 + m.ratio(137, 1000) * part13 ** 2 * part24 - m.ratio(1, 64) * part13 ** 3 * (part5 ** 3 * (1 + part6 * part22)) / (1 + part8 * part23) + m.sqrt((1 - part19 / 2 + m.ratio(137, 1000) * part13 ** 2 * part24 - m.ratio(1, 64) * part13 ** 3 * (part5 ** 3 * (1 + part6 * part22)) / (1 + part8 * part23)) ** 2 + 2 * (part19 * (part21 / part14) ** 2) * part18)), lambda: 1)
    part28 = m.minimum(m.minimum(part18 + part19 / 8, part20 / part21), m.minimum(part26 / 4, part27))
    part29 = m.minimum(r_emp + m.sqrt(part10 * (m.ratio(713, 100) * h + part12)), part28)
    part30 = m.minimum((part8 + part4) / part2, (samples - 1) / (1 + part1))
    return m.minimum(1, part29 + drift * part30)


def _bound_finite_d_and_b(m: Any, r_emp: Any, alpha: Any, delta: Any, drift: Any, ghosts: Any, identical: Any, lags: Any, log_growth: Any, log_size: Any, per_point: Any, samples: Any, tilt: Any) -> Any:
    part1 = m.where(m.equal(alpha, 0), lambda: 1, lambda: 0)
    part2 = alpha + part1
    part3 = m.log1p(-alpha)
    part4 = samples * part3
    part5 = samples * part1
    part6 = -m.expm1(part4) + part5
    part7 = part2 / part6
    part8 = 1 - alpha
    part9 = part7 * (1 + m.exp(part4)) / (1 + part8)
    part10 = part9 / part7 / part7 * m.exp_remainder(tilt * part7)
    part11 = m.log(delta / 2)
    part12 = (log_size + m.log1p(per_point * (tilt + part10)) - part11) / tilt
    part13 = 2 * m.maximum(1, log_growth - part11) * (ghosts + 1)
    part14 = ghosts * m.where(m.equal(identical, 1), lambda: part9, lambda: part7) + part7
    part15 = part13 * part14 / ghosts ** 2
    part16 = samples - lags
    part17 = m.exp(lags * part3) * -m.expm1(part16 * part3)
    part18 = r_emp + (part17 + part16 * part1) / part6
    part19 = m.sqrt(part15) * m.sqrt(part15 + 4 * part18)
    part20 = m.minimum(r_emp + (tilt * part9 / 8 + part12), part19 / 2 + part15 / 2 + part18)
    part21 = m.minimum((part8 + part5) / part2, (samples - 1) / (1 + part1))
    return m.minimum(1, part20 + drift * part21)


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
