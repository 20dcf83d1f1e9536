"""Formulas from the steps that hold.

Generated from the derivations by `python -m vcforget.commands.formulas`. Do not edit.
"""

# ruff: noqa: E501

from typing import Any, overload

from numpy.typing import ArrayLike

from vcforget.codegen.arguments import Range
from vcforget.codegen.runtime import Floats, Formula, Precise

__all__ = [
    "aic", "aic_mp", "best_alpha", "best_alpha_mp", "bic", "bic_mp", "code_length_width",
    "code_length_width_mp", "effective_sample_size", "effective_sample_size_mp", "least_width",
    "least_width_mp", "log_free_capacity", "log_free_capacity_mp", "log_free_width",
    "log_free_width_mp", "real_loss_chernoff_width", "real_loss_chernoff_width_mp",
    "real_loss_width", "real_loss_width_mp", "variance_factor", "variance_factor_mp"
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


def _variance_factor_form(m: Any, alpha: Any) -> Any:
    return alpha / (2 - alpha)


_VARIANCE_FACTOR = Formula(
    [_variance_factor_form],
    {'alpha': Range(above=0, below=1)},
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


def _effective_sample_size_form(m: Any, alpha: Any) -> Any:
    return (2 - alpha) / alpha


_EFFECTIVE_SAMPLE_SIZE = Formula(
    [_effective_sample_size_form],
    {'alpha': Range(above=0, below=1)},
)


@overload
def log_free_width(*, h: float, alpha: float, delta: float) -> float: ...
@overload
def log_free_width(*, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike) -> Floats: ...
def log_free_width(*, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike) -> Any:
    """The width of Theorem C, which replaces (7). `vcforget.width` also tries Theorem A.

        √((α/(2 − α))·(7.13·h + 0.61·(log(e·(h + 1)) − log(δ))))

    Here α is `alpha`, δ is `delta`.

    Standing: exponential.theorem_c (Theorem C, which rescues the abstract's O(√(hα))) is proved.
    """
    return _LOG_FREE_WIDTH(h, alpha, delta)


def log_free_width_mp(
    *, h: Precise, alpha: Precise, delta: Precise, digits: int | None = None
) -> Any:
    """`log_free_width` in mpmath, to `digits` or the working precision."""
    return _LOG_FREE_WIDTH.precisely(digits, h, alpha, delta)


def _log_free_width_form(m: Any, h: Any, alpha: Any, delta: Any) -> Any:
    part1 = m.ratio(61, 100) * m.safe_sub(m.log(m.e * (h + 1)), m.log(delta))
    return m.sqrt(alpha / (2 - alpha) * m.safe_add(m.ratio(713, 100) * h, part1))


_LOG_FREE_WIDTH = Formula(
    [_log_free_width_form],
    {'h': Range(least=1, whole=True), 'alpha': Range(above=0, below=1), 'delta': Range(above=0, below=1)},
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


def _log_free_capacity_form(m: Any, h: Any, delta: Any) -> Any:
    part1 = m.ratio(61, 100) * m.safe_sub(m.log(m.e * (h + 1)), m.log(delta))
    return m.safe_add(m.ratio(713, 100) * h, part1)


_LOG_FREE_CAPACITY = Formula(
    [_log_free_capacity_form],
    {'h': Range(least=1, whole=True), 'delta': Range(above=0, below=1)},
)


@overload
def least_width(*, h: float, alpha: float) -> float: ...
@overload
def least_width(*, h: ArrayLike, alpha: ArrayLike) -> Floats: ...
def least_width(*, h: ArrayLike, alpha: ArrayLike) -> Any:
    """Theorem N's √(hV)/7. At δ ≤ 0.05, a width that is valid for every class of VC dimension h is
    larger than this. It is a lower limit, and no guarantee.

        √(h·α/(2 − α))/7

    Here α is `alpha`.

    Standing: exponential.least_width (So no valid width is below √(hV)/7) is proved.
    """
    return _LEAST_WIDTH(h, alpha)


def least_width_mp(*, h: Precise, alpha: Precise, digits: int | None = None) -> Any:
    """`least_width` in mpmath, to `digits` or the working precision."""
    return _LEAST_WIDTH.precisely(digits, h, alpha)


def _least_width_form(m: Any, h: Any, alpha: Any) -> Any:
    return m.sqrt(h * (alpha / (2 - alpha))) / 7


def _least_width_test1_form(m: Any, h: Any, alpha: Any) -> Any:
    return alpha <= 1 / h


_LEAST_WIDTH = Formula(
    [_least_width_form],
    {'h': Range(least=1, whole=True), 'alpha': Range(above=0, below=1)},
    ([_least_width_test1_form], 'alpha must be at most 1/h'),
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


def _best_alpha_form(m: Any, capacity: Any, drift: Any) -> Any:
    part1 = drift ** m.ratio(2, 3) / m.cbrt(capacity)
    return 2 * part1 / m.safe_add(part1, 1)


def _best_alpha_test1_form(m: Any, capacity: Any, drift: Any) -> Any:
    return drift ** 2 < capacity


_BEST_ALPHA = Formula(
    [_best_alpha_form],
    {'capacity': Range(above=0), 'drift': Range(above=0)},
    ([_best_alpha_test1_form], 'drift must be less than the square root of capacity'),
)


@overload
def real_loss_width(*, h: float, alpha: float, delta: float, loss_range: float) -> float: ...
@overload
def real_loss_width(
    *, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike, loss_range: ArrayLike
) -> Floats: ...
def real_loss_width(
    *, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike, loss_range: ArrayLike
) -> Any:
    """The width of Theorem C for losses in an interval of length `loss_range`, where `h` bounds the
    pseudo-dimension of the losses.

        M·√((α/(2 − α))·(7.13·h + 0.61·(log(e·(h + 1)) − log(δ))))

    Here α is `alpha`, δ is `delta`, M is `loss_range`.

    Standing: future.loss_range (Theorem C for losses between low and low + M) is proved.
    """
    return _REAL_LOSS_WIDTH(h, alpha, delta, loss_range)


def real_loss_width_mp(
    *, h: Precise, alpha: Precise, delta: Precise, loss_range: Precise, digits: int | None = None
) -> Any:
    """`real_loss_width` in mpmath, to `digits` or the working precision."""
    return _REAL_LOSS_WIDTH.precisely(digits, h, alpha, delta, loss_range)


def _real_loss_width_form(m: Any, h: Any, alpha: Any, delta: Any, loss_range: Any) -> Any:
    part1 = m.ratio(61, 100) * m.safe_sub(m.log(m.e * (h + 1)), m.log(delta))
    part2 = m.sqrt(alpha / (2 - alpha) * m.safe_add(m.ratio(713, 100) * h, part1))
    return loss_range * part2


_REAL_LOSS_WIDTH = Formula(
    [_real_loss_width_form],
    {'h': Range(least=1, whole=True), 'alpha': Range(above=0, below=1), 'delta': Range(above=0, below=1), 'loss_range': Range(above=0)},
)


@overload
def real_loss_chernoff_width(
    *, h: float, alpha: float, delta: float, loss_range: float
) -> float: ...
@overload
def real_loss_chernoff_width(
    *, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike, loss_range: ArrayLike
) -> Floats: ...
def real_loss_chernoff_width(
    *, h: ArrayLike, alpha: ArrayLike, delta: ArrayLike, loss_range: ArrayLike
) -> Any:
    """The width of Theorem D for losses in an interval of length `loss_range`, where `h` bounds
    their pseudo-dimension. Its λ is a closed form near the best.

        M·(min(√(8(h·log(e·(1 + √(8/h)/√(α/(2 − α)))) − log(δ)))/√(α/(2 − α)), 4/α)·α/(2 − α)/8 +
        (h·log(e·((min(√(8(h·log(e·(1 + √(8/h)/√(α/(2 − α)))) − log(δ)))/√(α/(2 − α)), 4/α) + ((α/(2
        − α))/α²)·(exp(min(√(8(h·log(e·(1 + √(8/h)/√(α/(2 − α)))) − log(δ)))/√(α/(2 − α)), 4/α)·α) −
        1 − min(√(8(h·log(e·(1 + √(8/h)/√(α/(2 − α)))) − log(δ)))/√(α/(2 − α)), 4/α)·α))/h +
        exp(min(√(8(h·log(e·(1 + √(8/h)/√(α/(2 − α)))) − log(δ)))/√(α/(2 − α)), 4/α)·α))) −
        log(δ))/min(√(8(h·log(e·(1 + √(8/h)/√(α/(2 − α)))) − log(δ)))/√(α/(2 − α)), 4/α))

    Here α is `alpha`, δ is `delta`, M is `loss_range`.

    Standing: future.loss_range_d (Theorem D for losses between low and low + M, at a λ near the
    best) is proved.
    """
    return _REAL_LOSS_CHERNOFF_WIDTH(h, alpha, delta, loss_range)


def real_loss_chernoff_width_mp(
    *, h: Precise, alpha: Precise, delta: Precise, loss_range: Precise, digits: int | None = None
) -> Any:
    """`real_loss_chernoff_width` in mpmath, to `digits` or the working precision."""
    return _REAL_LOSS_CHERNOFF_WIDTH.precisely(digits, h, alpha, delta, loss_range)


def _real_loss_chernoff_width_form(m: Any, h: Any, alpha: Any, delta: Any, loss_range: Any) -> Any:
    part1 = 2 - alpha
    part2 = alpha / part1
    part3 = m.sqrt(part2)
    part4 = m.log(m.e * m.safe_add(1, m.sqrt(8 / h) / part3))
    part5 = m.log(delta)
    part6 = m.minimum(m.sqrt(8 * m.safe_sub(h * part4, part5)) / part3, 4 / alpha)
    part7 = part6 * alpha
    part8 = m.safe_add(part6, m.exp_remainder(part7) / alpha / part1)
    part9 = h * m.log(m.e * m.safe_add(part8 / h, m.exp(part7)))
    part10 = part6 * part2 / 8 + (part9 - part5) / part6
    return loss_range * part10


_REAL_LOSS_CHERNOFF_WIDTH = Formula(
    [_real_loss_chernoff_width_form],
    {'h': Range(least=1, whole=True), 'alpha': Range(above=0, below=1), 'delta': Range(above=0, below=1), 'loss_range': Range(above=0)},
)


@overload
def code_length_width(*, bits: float, alpha: float, delta: float) -> float: ...
@overload
def code_length_width(*, bits: ArrayLike, alpha: ArrayLike, delta: ArrayLike) -> Floats: ...
def code_length_width(*, bits: ArrayLike, alpha: ArrayLike, delta: ArrayLike) -> Any:
    """The width for a member with so many `bits` in a prefix code that is fixed in advance. It
    holds for all members at once, for losses between 0 and 1.

        √((α/(2 − α))·(b·log(2) − log(δ))/2)

    Here b is `bits`, α is `alpha`, δ is `delta`.

    In future.code_length, b stands for bits[g].

    Standing: future.code_length (The code-length bound, for losses between 0 and 1) is proved.
    """
    return _CODE_LENGTH_WIDTH(bits, alpha, delta)


def code_length_width_mp(
    *, bits: Precise, alpha: Precise, delta: Precise, digits: int | None = None
) -> Any:
    """`code_length_width` in mpmath, to `digits` or the working precision."""
    return _CODE_LENGTH_WIDTH.precisely(digits, bits, alpha, delta)


def _code_length_width_form(m: Any, bits: Any, alpha: Any, delta: Any) -> Any:
    part1 = alpha / (2 - alpha) * m.safe_sub(bits * m.log(2), m.log(delta))
    return m.sqrt(part1 / 2)


_CODE_LENGTH_WIDTH = Formula(
    [_code_length_width_form],
    {'bits': Range(least=0), 'alpha': Range(above=0, below=1), 'delta': Range(above=0, below=1)},
)


@overload
def aic(*, r_emp: float, parameters: float, alpha: float) -> float: ...
@overload
def aic(*, r_emp: ArrayLike, parameters: ArrayLike, alpha: ArrayLike) -> Floats: ...
def aic(*, r_emp: ArrayLike, parameters: ArrayLike, alpha: ArrayLike) -> Any:
    """AIC with forgetting, per sample: an estimate of the risk of a fitted model, whose weighted
    log-loss in nats is `r_emp`. It is asymptotic as α → 0, and assumed: it is not proved, and it is
    no bound.

        R_emp + (α/(2 − α))·d

    Here R_emp is `r_emp`, d is `parameters`, α is `alpha`.

    In future.aic, R_emp stands for fit(α).

    Standing: future.aic (AIC with forgetting, as α → 0) is assumed. future.aic_gaussian (For the
    mean of a Gaussian in d dimensions, the optimism is exactly V·d) is proved.
    """
    return _AIC(r_emp, parameters, alpha)


def aic_mp(
    *, r_emp: Precise, parameters: Precise, alpha: Precise, digits: int | None = None
) -> Any:
    """`aic` in mpmath, to `digits` or the working precision."""
    return _AIC.precisely(digits, r_emp, parameters, alpha)


def _aic_form(m: Any, r_emp: Any, parameters: Any, alpha: Any) -> Any:
    return r_emp + alpha / (2 - alpha) * parameters


_AIC = Formula(
    [_aic_form],
    {'r_emp': Range(least=-1.7976931348623157e+308), 'parameters': Range(least=1, whole=True), 'alpha': Range(above=0, below=1)},
)


@overload
def bic(*, r_emp: float, parameters: float, alpha: float) -> float: ...
@overload
def bic(*, r_emp: ArrayLike, parameters: ArrayLike, alpha: ArrayLike) -> Floats: ...
def bic(*, r_emp: ArrayLike, parameters: ArrayLike, alpha: ArrayLike) -> Any:
    """BIC with forgetting, per sample, of a fitted model whose weighted log-loss in nats is
    `r_emp`. It compares models at one α. It is asymptotic as α → 0, and assumed: it is not proved,
    and it is no bound.

        R_emp − d·α·log(α)/2

    Here R_emp is `r_emp`, d is `parameters`, α is `alpha`.

    In future.bic, R_emp stands for fit(α).

    Standing: future.bic (BIC with forgetting, as α → 0) is assumed.
    """
    return _BIC(r_emp, parameters, alpha)


def bic_mp(
    *, r_emp: Precise, parameters: Precise, alpha: Precise, digits: int | None = None
) -> Any:
    """`bic` in mpmath, to `digits` or the working precision."""
    return _BIC.precisely(digits, r_emp, parameters, alpha)


def _bic_form(m: Any, r_emp: Any, parameters: Any, alpha: Any) -> Any:
    return r_emp - parameters * alpha * m.log(alpha) / 2


_BIC = Formula(
    [_bic_form],
    {'r_emp': Range(least=-1.7976931348623157e+308), 'parameters': Range(least=1, whole=True), 'alpha': Range(above=0, below=1)},
)
