"""The checked expressions that become functions under `vcforget.formulas`."""

from functools import partial

from vcforget.proofs import Term, log

from . import rates, setting
from .exporting import Argument, Formula
from .future import code_length, gaussian_mean, real_losses
from .future import definitions as future
from .future.statements import fit
from .general import V
from .online import mixture, theorem_m
from .online import statements as online
from .online.mixture import COSTS, REGRET, beta
from .online.strengths import BOUND
from .online.weighting import fourth
from .optimal import statements as optimal
from .optimal.theorem_n import no_narrower
from .paper import counting, derived, printed, solving, tails, theorems, variance
from .paper.printed import COUNT
from .repaired import consequences, drift, finite_history, forgetting, theorem_c, tilting
from .repaired import definitions as defined
from .repaired.definitions import T
from .repaired.tilting import Level, lam
from .repaired.widths import CAPACITY_C, best_rate, exponential_width_c, single_width
from .setting import CONFIDENCE, RATE
from .symbols import alpha, cutoff, delta, h, r_emp


def _at_least(name: str, variable: Term, least: int) -> Argument:
    return Argument(name, variable, (variable >= least,))


def _positive(name: str, variable: Term) -> Argument:
    return Argument(name, variable, (variable > 0,))


ALPHA, DELTA = Argument("alpha", alpha, RATE), Argument("delta", delta, CONFIDENCE)
R_EMP = Argument("r_emp", r_emp, (r_emp >= 0, r_emp <= 1))
H, CUTOFF, SAMPLES = (
    _at_least("h", h, 1),
    _at_least("cutoff", cutoff, 1),
    _at_least("samples", T, 1),
)
VARIANCE = _positive("variance", V)
LOG_LOSS, PARAMETERS = Argument("r_emp", r_emp, ()), _at_least("parameters", future.d, 1)

_printed, _repaired, _part = (
    partial(Formula, module) for module in ("printed", "repaired", "_parts")
)
_NO_GUARANTEE = " This is not a valid guarantee: use `vcforget.width` or `vcforget.risk_bound`."
_ASSUMED = " It is asymptotic as α → 0, and assumed: it is not proved, and it is no bound."


FORMULAS = (
    _printed(
        "log_count",
        "The logarithm of the count in (15), where `cutoff` is the paper's l. It is not a valid "
        "guarantee on the size of W.",
        solving.solved,
        lambda: log(COUNT),
        [H, CUTOFF],
        standing=[counting.eq15],
    ),
    _printed(
        "kappa",
        "κ from (17) = δ on the branch κ′ > 0, where `cutoff` is the paper's l." + _NO_GUARANTEE,
        solving.solved,
        derived.solved_kappa,
        [H, CUTOFF, ALPHA, DELTA],
        standing=[tails.eq17],
        conditions={
            "(17) has no real root: delta must be at most the count, so raise cutoff": log(COUNT)
            >= log(delta)
        },
    ),
    _printed(
        "theorem1_width",
        "The right side of (7) as printed, without R_emp." + _NO_GUARANTEE,
        solving.width_7,
        lambda: printed.WIDTH_7,
        [H, ALPHA, DELTA],
        standing=[theorems.theorem1],
    ),
    _printed(
        "theorem2_bound",
        "The right side of (8) as printed." + _NO_GUARANTEE,
        theorems.theorem2,
        lambda: printed.BOUND_8,
        [R_EMP, H, ALPHA, DELTA],
        meanings={r_emp: setting.R_emp},
    ),
    _repaired(
        "variance_factor",
        "V, the sum of the squared weights in (4). The weighted risk has variance R(1 − R)·V.",
        variance.variance,
        derived.variance_factor,
        [ALPHA],
    ),
    _repaired(
        "effective_sample_size",
        "How many equally weighted samples give the same variance as (4).",
        variance.effective_sample_size,
        derived.effective_size,
        [ALPHA],
    ),
    _repaired(
        "log_free_width",
        "The width of Theorem C, which replaces (7). `vcforget.width` also tries Theorem A.",
        forgetting.version_c,
        exponential_width_c,
        [H, ALPHA, DELTA],
    ),
    _repaired(
        "log_free_capacity",
        "The capacity A in Theorem C, whose width is √(A·V).",
        theorem_c.theorem_c,
        lambda: CAPACITY_C,
        [H, DELTA],
    ),
    _repaired(
        "least_width",
        "Theorem N's √(hV)/7. At δ ≤ 0.05, a width that is valid for every class of VC dimension h "
        "is larger than this. It is a lower limit, and no guarantee.",
        no_narrower,
        lambda: optimal.FLOOR,
        [H, ALPHA],
        conditions={"alpha must be at most 1/h": alpha <= 1 / h},
    ),
    _repaired(
        "best_alpha",
        "The α that minimises Theorem C's bound on the current risk, if no risk moves by more than "
        "`drift` in a step.",
        drift.best,
        best_rate,
        [_positive("capacity", defined.capacity), _positive("drift", defined.Delta)],
        conditions={
            "drift must be less than the square root of capacity": defined.Delta**2
            < defined.capacity
        },
    ),
    _repaired(
        "real_loss_width",
        "The width of Theorem C for losses in an interval of length `loss_range`, where `h` bounds "
        "the pseudo-dimension of the losses.",
        real_losses.in_any_range,
        lambda: future.span * exponential_width_c(),
        [H, ALPHA, DELTA, _positive("loss_range", future.span)],
    ),
    _repaired(
        "real_loss_chernoff_width",
        "The width of Theorem D for losses in an interval of length `loss_range`, where `h` bounds "
        "their pseudo-dimension. Its λ is a closed form near the best.",
        real_losses.ranged_width_d,
        lambda: future.span * tilting.exponential_width_d(),
        [H, ALPHA, DELTA, _positive("loss_range", future.span)],
        reasons=[real_losses.good_tilt.at(defined.exponential())],
    ),
    _repaired(
        "code_length_width",
        "The width for a member with so many `bits` in a prefix code that is fixed in advance. It "
        "holds for all members at once, for losses between 0 and 1.",
        code_length.code_length,
        lambda: future.CODE_WIDTH.where(defined.exponential()),
        [_at_least("bits", future.b, 0), ALPHA, DELTA],
        meanings={future.b: future.bits(defined.g)},
    ),
    _repaired(
        "aic",
        "AIC with forgetting, per sample: an estimate of the risk of a fitted model, whose "
        "weighted log-loss in nats is `r_emp`." + _ASSUMED,
        gaussian_mean.aic,
        future.aic_value,
        [LOG_LOSS, PARAMETERS, ALPHA],
        standing=[gaussian_mean.exact],
        meanings={r_emp: fit(alpha)},
    ),
    _repaired(
        "bic",
        "BIC with forgetting, per sample, of a fitted model whose weighted log-loss in nats is "
        "`r_emp`. It compares models at one α." + _ASSUMED,
        gaussian_mean.bic,
        future.bic_value,
        [LOG_LOSS, PARAMETERS, ALPHA],
        meanings={r_emp: fit(alpha)},
    ),
    _part("half_life", "In steps.", rates.decay, lambda: rates.HALF_LIFE, [ALPHA]),
    _part("time_constant", "In steps.", rates.decay, lambda: rates.TIME_CONSTANT, [ALPHA]),
    _part(
        "alpha_for_half_life",
        "The inverse of `half_life`.",
        rates.for_decay,
        lambda: rates.FOR_HALF_LIFE,
        [_positive("half_life", rates.tau)],
    ),
    _part(
        "alpha_for_time_constant",
        "The inverse of `time_constant`.",
        rates.for_decay,
        lambda: rates.FOR_TIME_CONSTANT,
        [_positive("time_constant", rates.tau)],
    ),
    _part(
        "alpha_for_size",
        "The inverse of the effective sample size.",
        rates.for_moments,
        rates.for_size,
        [Argument("size", rates.size, (rates.size > 1,))],
    ),
    _part(
        "alpha_for_mean_lag",
        "The inverse of `mean_lag`.",
        rates.for_moments,
        rates.for_age,
        [_positive("mean_lag", rates.age)],
    ),
    _part(
        "standard_error",
        "Of the weighted risk, for 0/1 losses with one distribution whose risk is `r_emp`.",
        rates.standard_error,
        lambda: rates.STANDARD_ERROR,
        [R_EMP, VARIANCE],
    ),
    _part("mean_lag", "The mean age of a sample.", drift.bias, derived.mean_lag, [ALPHA]),
    _part(
        "finite_variance",
        "V after so many samples.",
        finite_history.squares,
        lambda: defined.finite()[V],
        [ALPHA, SAMPLES],
        reasons=[finite_history.unseen],
    ),
    _part(
        "finite_largest_weight",
        "The newest sample's weight, after so many samples.",
        finite_history.conditions,
        lambda: defined.finite()[defined.largest],
        [ALPHA, SAMPLES],
        reasons=[finite_history.unseen],
    ),
    _part(
        "single_width",
        "The width for one classifier.",
        consequences.single,
        single_width,
        [VARIANCE, DELTA],
    ),
    _part(
        "hedge_regret",
        "The most by which the mixture's mean expected loss exceeds a fixed rate's.",
        online.regret,
        lambda: REGRET,
        [
            Argument("keep", beta, (beta > 0, beta <= 1)),
            _at_least("last_cost", mixture.last, 0),
            _at_least("all_costs", mixture.all_costs, 0),
            _at_least("rows", T, 1),
        ],
        meanings=COSTS,
    ),
    _part(
        "conditional_risk_bound",
        "The least of Lemma I's bounds, at one strength of the tilt and one level.",
        theorem_m.reading,
        lambda: BOUND,
        [
            R_EMP,
            VARIANCE,
            _positive("fourth", fourth),
            _positive("largest", defined.largest),
            _positive("strength", lam),
            _positive("level", Level),
        ],
        reasons=[theorem_m.domain],
    ),
)
