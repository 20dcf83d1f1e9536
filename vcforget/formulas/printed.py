"""The paper's formulas as printed. They are not valid guarantees.

Generated from the derivations by `python -m vcforget.commands.formulas`. Do not edit.
"""

# ruff: noqa: E501

from typing import Any, overload

from numpy.typing import ArrayLike

from vcforget.codegen.arguments import Range
from vcforget.codegen.runtime import Floats, Formula, Precise

__all__ = [
    "kappa", "kappa_mp", "log_count", "log_count_mp", "theorem1_width", "theorem1_width_mp",
    "theorem2_bound", "theorem2_bound_mp"
]


@overload
def log_count(*, h: float, cutoff: float) -> float: ...
@overload
def log_count(*, h: ArrayLike, cutoff: ArrayLike) -> Floats: ...
def log_count(*, h: ArrayLike, cutoff: ArrayLike) -> Any:
    """The logarithm of the count in (15), where `cutoff` is the paper's l. It is not a valid
    guarantee on the size of W.

        log(1.5·(2l)^h/h!)

    Here l is `cutoff`.

    Standing: paper.kappa (κ, solved from (17) = δ on the branch κ′ > 0) is proved. paper.eq15 ((15)
    as printed) is refuted.
    """
    return _LOG_COUNT(h, cutoff)


def log_count_mp(*, h: Precise, cutoff: Precise, digits: int | None = None) -> Any:
    """`log_count` in mpmath, to `digits` or the working precision."""
    return _LOG_COUNT.precisely(digits, h, cutoff)


def _log_count_form(m: Any, h: Any, cutoff: Any) -> Any:
    part1 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part2 = h * (1 + m.log(2 * cutoff / h)) - part1
    return m.log(m.ratio(3, 2)) + part2


_LOG_COUNT = Formula(
    [_log_count_form],
    {'h': Range(least=1, whole=True), 'cutoff': Range(least=1, whole=True)},
)


@overload
def kappa(*, h: float, cutoff: float, alpha: float, delta: float) -> float: ...
@overload
def kappa(*, h: ArrayLike, cutoff: ArrayLike, alpha: ArrayLike, delta: ArrayLike) -> Floats: ...
def kappa(*, h: ArrayLike, cutoff: ArrayLike, alpha: ArrayLike, delta: ArrayLike) -> Any:
    """κ from (17) = δ on the branch κ′ > 0, where `cutoff` is the paper's l. This is not a valid
    guarantee: use `vcforget.width` or `vcforget.risk_bound`.

        √(α·(log(1.5·(2l)^h/h!) − log(δ))/(4(2 − α))) + 4√2·α·(1 − α)^l

    Here l is `cutoff`, α is `alpha`, δ is `delta`.

    Standing: paper.kappa (κ, solved from (17) = δ on the branch κ′ > 0) is proved. paper.eq17 ((17)
    as printed) is refuted.
    """
    return _KAPPA(h, cutoff, alpha, delta)


def kappa_mp(
    *, h: Precise, cutoff: Precise, alpha: Precise, delta: Precise, digits: int | None = None
) -> Any:
    """`kappa` in mpmath, to `digits` or the working precision."""
    return _KAPPA.precisely(digits, h, cutoff, alpha, delta)


def _kappa_form(m: Any, h: Any, cutoff: Any, alpha: Any, delta: Any) -> Any:
    part1 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part2 = h * (1 + m.log(2 * cutoff / h)) - part1
    part3 = alpha * (m.log(m.ratio(3, 2)) + part2 - m.log(delta)) / (4 * (2 - alpha))
    part4 = 4 * m.sqrt(2) * alpha * m.exp(cutoff * m.log1p(-alpha))
    return m.sqrt(part3) + part4


def _kappa_test1_form(m: Any, h: Any, cutoff: Any, alpha: Any, delta: Any) -> Any:
    part1 = m.log(2 * m.pi * h) / 2 + m.stirling_remainder(h)
    part2 = h * (1 + m.log(2 * cutoff / h)) - part1
    return m.log(m.ratio(3, 2)) + part2 >= m.log(delta)


def _kappa_test1_written(m: Any, h: Any, cutoff: Any, alpha: Any, delta: Any) -> Any:
    part1 = m.ratio(3, 2) * ((2 * cutoff) ** h / m.gamma(h + 1))
    return m.log(part1) >= m.log(delta)


_KAPPA = Formula(
    [_kappa_form],
    {'h': Range(least=1, whole=True), 'cutoff': Range(least=1, whole=True), 'alpha': Range(above=0, below=1), 'delta': Range(above=0, below=1)},
    ([_kappa_test1_form, _kappa_test1_written], '(17) has no real root: delta must be at most the count, so raise cutoff'),
)


@overload
def theorem1_width(*, h: float, alpha: float, delta: float) -> float: ...
@overload
def theorem1_width(*, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike) -> Floats: ...
def theorem1_width(*, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike) -> Any:
    """The right side of (7) as printed, without R_emp. This is not a valid guarantee: use
    `vcforget.width` or `vcforget.risk_bound`.

        √(((h·log(2e) − log(δ))/(4(2 − α)))·α) + 4√2·α·(1 − α)^h

    Here α is `alpha`, δ is `delta`.

    Standing: paper.eq7_algebra (With the factorial step, κ at l = h gives the width in (7)) is
    proved. paper.theorem1 (Theorem 1 as printed) is refuted.
    """
    return _THEOREM1_WIDTH(h, alpha, delta)


def theorem1_width_mp(
    *, h: Precise, alpha: Precise, delta: Precise, digits: int | None = None
) -> Any:
    """`theorem1_width` in mpmath, to `digits` or the working precision."""
    return _THEOREM1_WIDTH.precisely(digits, h, alpha, delta)


def _theorem1_width_form(m: Any, h: Any, alpha: Any, delta: Any) -> Any:
    part1 = m.safe_sub(h * m.log(2 * m.e), m.log(delta)) / (4 * (2 - alpha))
    part2 = 4 * m.sqrt(2) * alpha * m.exp(h * m.log1p(-alpha))
    return m.safe_add(m.sqrt(part1 * alpha), part2)


_THEOREM1_WIDTH = Formula(
    [_theorem1_width_form],
    {'h': Range(least=1, whole=True), 'alpha': Range(above=0, below=1), 'delta': Range(above=0, below=1)},
)


@overload
def theorem2_bound(*, r_emp: float, h: float, alpha: float, delta: float) -> float: ...
@overload
def theorem2_bound(
    *, r_emp: ArrayLike, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike
) -> Floats: ...
def theorem2_bound(
    *, r_emp: ArrayLike, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike
) -> Any:
    """The right side of (8) as printed. This is not a valid guarantee: use `vcforget.width` or
    `vcforget.risk_bound`.

        R_emp + ((h·log(2e) − log(δ))/(2(2 − α)))·α·(1 + √(1 + (4(2 − α)/(h·log(2e) −
        log(δ)))·R_emp)) + 4√2·α·(1 − α)^h

    Here R_emp is `r_emp`, α is `alpha`, δ is `delta`.

    In paper.theorem2, R_emp stands for Σ[i≥0] α·(1 − α)^i·1[errs(w, ω(i))].

    Standing: paper.theorem2 (Theorem 2 as printed) is refuted.
    """
    return _THEOREM2_BOUND(r_emp, h, alpha, delta)


def theorem2_bound_mp(
    *, r_emp: Precise, h: Precise, alpha: Precise, delta: Precise, digits: int | None = None
) -> Any:
    """`theorem2_bound` in mpmath, to `digits` or the working precision."""
    return _THEOREM2_BOUND.precisely(digits, r_emp, h, alpha, delta)


def _theorem2_bound_form(m: Any, r_emp: Any, h: Any, alpha: Any, delta: Any) -> Any:
    part1 = m.safe_sub(h * m.log(2 * m.e), m.log(delta))
    part2 = 2 - alpha
    part3 = m.safe_add(1, m.sqrt(m.safe_add(1, 4 * part2 / part1 * r_emp)))
    part4 = 4 * m.sqrt(2) * alpha * m.exp(h * m.log1p(-alpha))
    return m.safe_add(m.safe_add(r_emp, part1 / (2 * part2) * alpha * part3), part4)


_THEOREM2_BOUND = Formula(
    [_theorem2_bound_form],
    {'r_emp': Range(least=0, most=1), 'h': Range(least=1, whole=True), 'alpha': Range(above=0, below=1), 'delta': Range(above=0, below=1)},
)
