"""Forms that keep their digits in floating point, each proved equal to the form it replaces."""

from vcforget.derivations.paper.counting import COUNT, power_bound
from vcforget.derivations.repaired.finite import UNSEEN, T
from vcforget.derivations.setting import RATE, alpha, cutoff, h, n, theorem
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import PI, eq, exp, factorial, log
from vcforget.kernel.terms import Term, variable
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.proof import Proof

x = variable("x")
STIRLING_REMAINDER = log(factorial(h)) - (h * log(h) - h + log(2 * PI * h) / 2)


@theorem(
    "stable.power",
    "A power of 1 − α, without rounding 1 − α",
    given=RATE,
    claim=eq((1 - alpha) ** n, exp(n * log(1 - alpha))),
)
def power(p: Proof) -> list[Fact]:
    return [axiom("power_positive_base", x=1 - alpha, y=n)]


@theorem(
    "stable.difference",
    "A difference of two such powers, without cancelling",
    given=RATE,
    claim=eq((1 - alpha) ** n - UNSEEN, (1 - alpha) ** n * (1 - (1 - alpha) ** (T - n))),
)
def difference(p: Proof) -> list[Fact]:
    return []


def _in_stirlings_form(base: Term) -> Term:
    return h * (1 + log(base / h)) - (log(2 * PI * h) / 2 + STIRLING_REMAINDER)


@theorem(
    "stable.log_power",
    "The logarithm of xʰ/h!, without forming either",
    given=[x > 0, h >= 1],
    claim=eq(log(power_bound(x)), _in_stirlings_form(x)),
)
def log_power(p: Proof) -> list[Fact]:
    return []


@theorem(
    "stable.log_count",
    "The logarithm of the count (15)",
    given=[cutoff >= 1, h >= 1],
    claim=eq(log(COUNT), log(COUNT.args[0]) + _in_stirlings_form(2 * cutoff)),
)
def log_count(p: Proof) -> list[Fact]:
    return []
