"""What it means for a random variable to have one of the named laws."""

from dataclasses import dataclass

from vcforget.kernel.language import (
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
    normal_tail,
)
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, substitute, term, variable

x, k, n = variable("x"), variable("k", INT), variable("n", INT)
a, b, p, mean, sd, rate = map(variable, ["a", "b", "p", "mean", "sd", "rate"])


@dataclass(frozen=True)
class NamedLaw:
    """A law on the integers k has the chance of each; one on the reals x, that of x or less."""

    parameters: tuple[Term, ...]
    domain: Term  # of the parameters
    value: Term  # k or x
    support: Term  # the values that it takes; the ends of an interval have no chance
    chance: Term

    def allows(self, *parameters: Term) -> Term:
        return substitute(self.domain, dict(zip(self.parameters, parameters, strict=True)))

    def meaning(self, law: Term, sample: Term, variate: Term) -> Term:
        if self.value is k:
            taken, event = exists(k, self.support & eq(variate, k)), eq(variate, k)
        else:
            inside = all_of(*(Term("lt", *end.args) for end in conjuncts(self.support)))
            taken, event = substitute(inside, {x: variate}), variate <= x
        each = implies(self.support, eq(expect(law, sample, indicator(event)), self.chance))
        return forall(sample, taken) & forall(self.value, each)


_IS_CHANCE = (0 <= p) & (p <= 1)
LAWS = {
    "is_bernoulli": NamedLaw((p,), _IS_CHANCE, k, (0 <= k) & (k <= 1), k * p + (1 - k) * (1 - p)),
    "is_binomial": NamedLaw(
        (n, p),
        (n >= 0) & _IS_CHANCE,
        k,
        (0 <= k) & (k <= n),
        binomial(n, k) * p**k * (1 - p) ** (n - k),
    ),
    "is_poisson": NamedLaw((mean,), mean >= 0, k, k >= 0, exp(-mean) * mean**k / factorial(k)),
    "is_uniform": NamedLaw((a, b), a < b, x, (a <= x) & (x <= b), (x - a) / (b - a)),
    "is_exponential": NamedLaw((rate,), rate > 0, x, term(0) <= x, 1 - exp(-rate * x)),
    "is_normal": NamedLaw((mean, sd), sd > 0, x, TRUE, 1 - normal_tail((x - mean) / sd)),
}
