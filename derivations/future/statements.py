"""What the paper leaves for future work, with exponential weights. No proof is here.

AIC and BIC are asymptotic, and assumed: nothing proved rests on them. The kernel has no smooth
families of densities. So each of their quantities is a named function of α, whose meaning and
regularity conditions are in the note. Of an arbitrary function the claims are false.
"""

from typing import Any

from vcforget import proofs
from vcforget.proofs import REAL, Step, assumption, exists, section, variable

from ..general import SIGN, Pr, y
from ..paper.derived import variance_factor
from ..repaired import statements as repairs
from ..repaired import statements_d, tilting
from ..repaired.any_loss import special_case
from ..repaired.definitions import exponential
from ..repaired.widths import exponential_width_c
from ..setting import CONFIDENCE, RATE, VC_AT_MOST, for_small_alpha
from ..symbols import alpha, delta, epsilon, h, w
from . import definitions
from .definitions import BEYOND, THRESHOLDS, bic_value, d, real, span, theorem


def for_real_losses(step: Step, name: str, **changes: Any) -> Step:
    """The step with the real-valued loss in place of the 0/1 loss."""
    details: dict[str, Any] = {
        "title": step.title,
        "note": step.note,
        "given": lambda: [*map(real, step.statement.given)],
        "example": step.example,
    }
    return theorem(name, claim=lambda: real(step.statement.claim), **details | changes)


any_weights_a = special_case(repairs.any_a, "real.theorem_a", THRESHOLDS)
any_weights_b = special_case(repairs.any_b, "real.theorem_b", THRESHOLDS)
any_weights_c = special_case(repairs.any_c, "real.theorem_c", THRESHOLDS)
any_weights_d = special_case(statements_d.any_d, "real.theorem_d", THRESHOLDS)
any_width = special_case(statements_d.any_width, "real.width_d", THRESHOLDS)
linear_d = special_case(statements_d.any_d_linear, "real.theorem_d_linear", THRESHOLDS)
linear_width = special_case(statements_d.any_width_linear, "real.width_d_linear", THRESHOLDS)

FOR_ANY_WEIGHTS = (
    any_weights_a,
    any_weights_b,
    any_weights_c,
    any_weights_d,
    any_width,
    linear_d,
    linear_width,
)

_STARRED = "A star marks such a loss, and h bounds the pseudo-dimension of the losses."
theorem_a = for_real_losses(
    repairs.exponential_a,
    "future.theorem_a",
    title="Theorem A for losses between 0 and 1",
    note="A star marks such a loss. It is the chance that it exceeds a uniform threshold, which "
    "lift(z) attaches to the sample z. The VC dimension of those events is the pseudo-dimension "
    "of the losses.",
)
theorem_b = for_real_losses(
    repairs.exponential_b,
    "future.theorem_b",
    title="Theorem B for losses between 0 and 1",
    note=f"{_STARRED} Fix n and m before seeing the data.",
)
theorem_b_identical = for_real_losses(repairs.exponential_b_identical, "future.theorem_b_identical")
theorem_c = for_real_losses(
    repairs.exponential_c,
    "future.theorem_c",
    title="Theorem C for losses between 0 and 1",
    note=_STARRED,
)
theorem_d = for_real_losses(
    statements_d.exponential_d,
    "future.theorem_d",
    title="Theorem D for losses between 0 and 1",
    note=f"{_STARRED} Fix λ before seeing the data.",
)
width_d = for_real_losses(
    statements_d.exponential_width_d,
    "future.width_d",
    title="The width of Theorem D for losses between 0 and 1",
    note=theorem_d.note,
)

with section(given=[*RATE, *CONFIDENCE, *VC_AT_MOST, h >= 1, SIGN, span > 0]):
    loss_range = theorem(
        "future.loss_range",
        lambda: (Pr(exists(w, BEYOND)) <= delta).where({**exponential(), y: exponential_width_c()}),
        title="Theorem C for losses between low and low + M",
        note="Two stars mark such a loss. h bounds the pseudo-dimension of the losses, which "
        "rescaling does not change.",
    )
    loss_range_d = theorem(
        "future.loss_range_d",
        lambda: (Pr(exists(w, BEYOND)) <= delta).where(
            {**exponential(), y: tilting.exponential_width_d()}
        ),
        title="Theorem D for losses between low and low + M, at a λ near the best",
        note=loss_range.note,
    )

code_length = theorem(
    "future.code_length",
    lambda: (definitions.SOME_WORD_FAILS <= delta).where(exponential()),
    given=[*RATE, *CONFIDENCE, SIGN, *definitions.CODE],
    title="The code-length bound, for losses between 0 and 1",
    note="Word g, if it is used, has bits(g) bits and stands for the member listed(g). The sum is "
    "Kraft's, so any prefix code will do, finite or not, if it is fixed before the data are seen.",
)

risk, fit, evidence = proofs.variables("risk fit evidence", (REAL, REAL))
C = variable("C")

aic = assumption(
    "future.aic",
    lambda: for_small_alpha(
        abs(risk(alpha) - definitions.aic_value(fit(alpha))) <= epsilon * variance_factor()
    ),
    given=[d >= 1, epsilon > 0],
    title="AIC with forgetting, as α → 0",
    note="fit(α) and risk(α) are the means, over the samples, of the weighted log-loss and of the "
    "risk at the parameter that minimises the former. The samples are independent draws from one "
    "density of the model, whose d parameters are identifiable, with the true value interior. The "
    "log-density has three derivatives with integrable bounds, the Fisher information is "
    "invertible, and the scaled squared error of the fit is uniformly integrable. For a wrong "
    "model, Takeuchi's trace replaces d.",
)

bic = assumption(
    "future.bic",
    exists(C, for_small_alpha(abs(evidence(alpha) - bic_value(fit(alpha))) <= C * alpha)),
    given=[d >= 1],
    title="BIC with forgetting, as α → 0",
    note="evidence(α) is the mean of −α times the logarithm of the discounted likelihood, "
    "integrated over a prior. Each sample's density has its weight over α as its power. This is "
    "Laplace's method under the conditions of future.aic, for a prior density that is continuous "
    "and positive at the true value, with a remainder that is bounded in mean. Giving the newest "
    "sample the power 1 is a convention, and the result is not a code length.",
)

COORDINATES, _SEEN = "(c, 1, d)", "(i, 0, n - 1)"
_LOSS = "((X[c, {}] - Sum(a[j]*X[c, j], (j, 0, n - 1)))**2/(2*s[c]**2) + log(2*π*s[c]**2)/2)"
OPTIMISM = f"({_LOSS.format('n')} - Sum(a[i]*{_LOSS.format('i')}, {_SEEN}))"
SQUARES = f"Sum(a[i]**2, {_SEEN})"
aic_gaussian = proofs.theorem(
    "future.aic_gaussian",
    f"E[Sum({OPTIMISM}, {COORDINATES})] == {SQUARES}*d",
    given=[
        *("d >= 0", "n >= 0", f"Sum(a[i], {_SEEN}) == 1", f"ForAll(s[c] > 0, {COORDINATES})"),
        f"ForAll(Independent(X[c, i], (i, -oo, oo)), {COORDINATES})",
        f"ForAll(X[c, i] ~ Normal(m[c], s[c]), (i, 0, n), {COORDINATES})",
    ],
    integers=["c", "d", "i", "n"],
    random="X",
    title="For the mean of a Gaussian in d dimensions, the optimism is exactly V·d",
    note="X[c, i] is coordinate c of sample i. The model knows the variances, and its best fit is "
    "the weighted mean of n samples, with any weights a. The optimism is its log-loss on a further "
    "sample, less the weighted log-loss on those n.",
)
