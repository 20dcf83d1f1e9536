"""What it means for a random variable to have one of the named laws."""

from dataclasses import dataclass

from vcforget.kernel.language import (
    PI,
    TRUE,
    all_of,
    binomial,
    conjuncts,
    eq,
    exists,
    exp,
    expect,
    factorial,
    forall,
    implies,
    indicator,
    integrable,
    integral,
    normal_tail,
    sqrt,
)
from vcforget.kernel.sorts import CURVE, INT
from vcforget.kernel.terms import Term, substitute, term, variable

x, k, n = variable("x"), variable("k", INT), variable("n", INT)
a, b, p, mean, sd, rate = map(variable, ["a", "b", "p", "mean", "sd", "rate"])


@dataclass(frozen=True)
class NamedLaw:
    """A law on the integers k, or if it has a density, on the reals x."""

    parameters: tuple[Term, ...]
    domain: Term  # of the parameters
    support: Term  # of k or x. The ends of an interval have no chance, and are never taken
    chance: Term  # of k, or of x or less
    density: Term | None = None

    def allows(self, *parameters: Term) -> Term:
        return substitute(self.domain, dict(zip(self.parameters, parameters, strict=True)))

    def meaning(self, law: Term, sample: Term, variate: Term) -> Term:
        if self.density is None:
            value, taken, event = k, exists(k, self.support & eq(variate, k)), eq(variate, k)
        else:
            inside = all_of(*(Term("lt", *end.args) for end in conjuncts(self.support)))
            value, taken, event = x, substitute(inside, {x: variate}), variate <= x
        each = implies(self.support, eq(expect(law, sample, indicator(event)), self.chance))
        return forall(sample, taken) & forall(value, each)

    def integration(self, law: Term, sample: Term, variate: Term) -> tuple[Term, ...]:
        """Hypotheses, and the claim that a mean over a range of values is a Lebesgue integral."""
        assert self.density is not None
        low, high, g = variable("low"), variable("high"), variable("g", CURVE)
        part = law, sample, indicator((low <= variate) & (variate <= high)) * g(variate)
        ends = all_of(low <= high, *(substitute(self.support, {x: end}) for end in (low, high)))
        area = integral(g(x) * self.density, x, low, high)
        return self.domain, ends, integrable(*part), eq(expect(*part), area)


_IS_CHANCE = (0 <= p) & (p <= 1)
_BINOMIAL = binomial(n, k) * p**k * (1 - p) ** (n - k)
_BELL = exp(-((x - mean) ** 2) / (2 * sd**2)) / (sd * sqrt(2 * PI))
LAWS = {
    "is_bernoulli": NamedLaw((p,), _IS_CHANCE, (0 <= k) & (k <= 1), k * p + (1 - k) * (1 - p)),
    "is_binomial": NamedLaw((n, p), (n >= 0) & _IS_CHANCE, (0 <= k) & (k <= n), _BINOMIAL),
    "is_poisson": NamedLaw((mean,), mean >= 0, k >= 0, exp(-mean) * mean**k / factorial(k)),
    "is_uniform": NamedLaw((a, b), a < b, (a <= x) & (x <= b), (x - a) / (b - a), 1 / (b - a)),
    "is_exponential": NamedLaw(
        (rate,), rate > 0, term(0) <= x, 1 - exp(-rate * x), rate * exp(-rate * x)
    ),
    "is_normal": NamedLaw((mean, sd), sd > 0, TRUE, 1 - normal_tail((x - mean) / sd), _BELL),
}
