"""Formulas from the steps that hold.

Generated from the derivations by `python -m vcforget.codegen`. Do not edit.
"""

from typing import Any, overload

from numpy.typing import ArrayLike

from vcforget.formulas._runtime import Floats, Formula, Precise, Range

__all__ = [
    "best_alpha",
    "best_alpha_mp",
    "effective_sample_size",
    "effective_sample_size_mp",
    "log_free_capacity",
    "log_free_capacity_mp",
    "log_free_width",
    "log_free_width_mp",
    "variance_factor",
    "variance_factor_mp",
]


@overload
def variance_factor(*, alpha: float) -> float: ...
@overload
def variance_factor(*, alpha: ArrayLike) -> Floats: ...
def variance_factor(*, alpha: ArrayLike) -> Any:
    """V, the sum of the squared weights in (4). The weighted risk has variance R(1 − R)·V.

        α/(2 − α)

    Here α is `alpha`.

    Standing: repaired.variance (The variance is smaller by the factor V) is proved.
    """
    return _VARIANCE_FACTOR(alpha)


def variance_factor_mp(*, alpha: Precise, digits: int | None = None) -> Any:
    """`variance_factor` in mpmath, to `digits` or the working precision."""
    return _VARIANCE_FACTOR.precisely(digits, alpha)


def _variance_factor(m: Any, alpha: Any) -> Any:
    return alpha / (2 - alpha)


_VARIANCE_FACTOR = Formula(
    _variance_factor,
    alpha=Range(above=0, below=1),
)


@overload
def effective_sample_size(*, alpha: float) -> float: ...
@overload
def effective_sample_size(*, alpha: ArrayLike) -> Floats: ...
def effective_sample_size(*, alpha: ArrayLike) -> Any:
    """How many equally weighted samples give the same variance as (4).

        (2 − α)/α

    Here α is `alpha`.

    Standing: repaired.effective_size (The effective sample size) is proved.
    """
    return _EFFECTIVE_SAMPLE_SIZE(alpha)


def effective_sample_size_mp(*, alpha: Precise, digits: int | None = None) -> Any:
    """`effective_sample_size` in mpmath, to `digits` or the working precision."""
    return _EFFECTIVE_SAMPLE_SIZE.precisely(digits, alpha)


def _effective_sample_size(m: Any, alpha: Any) -> Any:
    return (2 - alpha) / alpha


_EFFECTIVE_SAMPLE_SIZE = Formula(
    _effective_sample_size,
    alpha=Range(above=0, below=1),
)


@overload
def log_free_width(*, h: float, alpha: float, delta: float) -> float: ...
@overload
def log_free_width(*, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike) -> Floats: ...
def log_free_width(*, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike) -> Any:
    """The width of Theorem C, which replaces (7). `vcforget.width` also tries Theorem A.

        √((α/(2 − α))·(7.13·h + 0.61·(log(e·(h + 1)) − log(δ))))

    Here α is `alpha`, δ is `delta`.

    Standing: repaired.log_free (Theorem C, which rescues the abstract's O(√(hα))) is proved.
    """
    return _LOG_FREE_WIDTH(h, alpha, delta)


def log_free_width_mp(
    *,
    h: Precise,
    alpha: Precise,
    delta: Precise,
    digits: int | None = None,
) -> Any:
    """`log_free_width` in mpmath, to `digits` or the working precision."""
    return _LOG_FREE_WIDTH.precisely(digits, h, alpha, delta)


def _log_free_width(m: Any, h: Any, alpha: Any, delta: Any) -> Any:
    part1 = m.ratio(61, 100) * (m.log(m.e * (h + 1)) - m.log(delta))
    part2 = alpha / (2 - alpha) * (m.ratio(713, 100) * h + part1)
    return m.sqrt(part2)


_LOG_FREE_WIDTH = Formula(
    _log_free_width,
    h=Range(least=1, whole=True),
    alpha=Range(above=0, below=1),
    delta=Range(above=0, below=1),
)


@overload
def log_free_capacity(*, h: float, delta: float) -> float: ...
@overload
def log_free_capacity(*, h: ArrayLike, delta: ArrayLike) -> Floats: ...
def log_free_capacity(*, h: ArrayLike, delta: ArrayLike) -> Any:
    """The capacity A in Theorem C, whose width is √(A·V).

        7.13·h + 0.61·(log(e·(h + 1)) − log(δ))

    Here δ is `delta`.

    Standing: repaired.theorem_c (Theorem C for any weights) is proved.
    """
    return _LOG_FREE_CAPACITY(h, delta)


def log_free_capacity_mp(*, h: Precise, delta: Precise, digits: int | None = None) -> Any:
    """`log_free_capacity` in mpmath, to `digits` or the working precision."""
    return _LOG_FREE_CAPACITY.precisely(digits, h, delta)


def _log_free_capacity(m: Any, h: Any, delta: Any) -> Any:
    part1 = m.ratio(61, 100) * (m.log(m.e * (h + 1)) - m.log(delta))
    return m.ratio(713, 100) * h + part1


_LOG_FREE_CAPACITY = Formula(
    _log_free_capacity,
    h=Range(least=1, whole=True),
    delta=Range(above=0, below=1),
)


@overload
def best_alpha(*, capacity: float, drift: float) -> float: ...
@overload
def best_alpha(*, capacity: ArrayLike, drift: ArrayLike) -> Floats: ...
def best_alpha(*, capacity: ArrayLike, drift: ArrayLike) -> Any:
    """The α that minimises Theorem C's bound on the current risk, if no risk moves by more than
    `drift` in a step.

        2Δ^(2/3)/A^(1/3)/(Δ^(2/3)/A^(1/3) + 1)

    Here A is `capacity`, Δ is `drift`.

    Standing: repaired.best_rate (The α at which that bound is least, for the capacity A of Theorem
    C) is proved.
    """
    return _BEST_ALPHA(capacity, drift)


def best_alpha_mp(*, capacity: Precise, drift: Precise, digits: int | None = None) -> Any:
    """`best_alpha` in mpmath, to `digits` or the working precision."""
    return _BEST_ALPHA.precisely(digits, capacity, drift)


def _best_alpha(m: Any, capacity: Any, drift: Any) -> Any:
    part1 = drift ** m.ratio(2, 3) / capacity ** m.ratio(1, 3)
    return 2 * part1 / (part1 + 1)


def _best_alpha_condition1(m: Any, capacity: Any, drift: Any) -> Any:
    return drift ** 2 < capacity


_BEST_ALPHA = Formula(
    _best_alpha,
    (
        _best_alpha_condition1,
        "drift must be less than the square root of capacity",
    ),
    capacity=Range(above=0),
    drift=Range(above=0),
)
