"""AIC and BIC with forgetting. They are asymptotic, and assumed: nothing proved rests on them.

The kernel has no smooth families of densities. So each quantity is a named function of α, whose
meaning and regularity conditions are in the note. Of an arbitrary function the claims are false.
"""

from vcforget.derivations.future.gaussian_mean import d
from vcforget.derivations.paper import weights
from vcforget.derivations.setting import alpha, epsilon, for_small_alpha, r_emp
from vcforget.kernel.language import exists, log
from vcforget.kernel.sorts import REAL
from vcforget.kernel.terms import Term, variable
from vcforget.proofs.legacy import assumption

risk, fit, evidence = (variable(name, (REAL, REAL)) for name in ("risk", "fit", "evidence"))
C = variable("C")


def aic_value(estimate: Term = r_emp) -> Term:
    return estimate + weights.variance_factor() * d


def bic_value(estimate: Term = r_emp) -> Term:
    return estimate - d * alpha * log(alpha) / 2


aic = assumption(
    "future.aic",
    "AIC with forgetting, as α → 0",
    given=[d >= 1, epsilon > 0],
    claim=lambda: for_small_alpha(
        abs(risk(alpha) - aic_value(fit(alpha))) <= epsilon * weights.variance_factor()
    ),
    note="fit(α) and risk(α) are the means, over the samples, of the weighted log-loss and of the "
    "risk at the parameter that minimises the former. The samples are independent draws from one "
    "density of the model, whose d parameters are identifiable, with the true value interior. The "
    "log-density has three derivatives with integrable bounds, the Fisher information is "
    "invertible, and the scaled squared error of the fit is uniformly integrable. For a wrong "
    "model, Takeuchi's trace replaces d.",
)

bic = assumption(
    "future.bic",
    "BIC with forgetting, as α → 0",
    given=[d >= 1],
    claim=exists(C, for_small_alpha(abs(evidence(alpha) - bic_value(fit(alpha))) <= C * alpha)),
    note="evidence(α) is the mean of −α times the logarithm of the discounted likelihood, "
    "integrated over a prior. Each sample's density has its weight over α as its power. This is "
    "Laplace's method under the conditions of future.aic, for a prior density that is continuous "
    "and positive at the true value, with a remainder that is bounded in mean. Giving the newest "
    "sample the power 1 is a convention, and the result is not a code length.",
)
