"""Random variables by name, as terms. Each name here means what it does in the text of `check`."""

from collections.abc import Callable
from dataclasses import dataclass

from vcforget.errors import InputError
from vcforget.kernel.language import OUTCOME, SPACE, function
from vcforget.kernel.sorts import INT, POINT, Law
from vcforget.kernel.terms import Operand, Term, fresh, term
from vcforget.proofs.terms import variable
from vcforget.syntax import probability
from vcforget.syntax.probability import HISTORY, RANDOM, RANDOM_SEQUENCE


def random_variable(name: str, meaning: str = "") -> Term:
    """A real random variable. Outside E and Pr, a relation about it holds almost surely."""
    return variable(name, RANDOM, meaning)(OUTCOME)


def random_sequence(name: str, meaning: str = "") -> Term:
    """A sequence of random variables. X(i) is the term that text calls X[i]."""
    X = variable(name, RANDOM_SEQUENCE, meaning)
    return function(i := fresh(Term("variable", value="i", sort=INT), X), X(i, OUTCOME))


@dataclass(frozen=True)
class _Mean:
    build: Callable[[Term, Term], Term]

    def __call__(self, x: Operand, given: Term = SPACE) -> Term:
        if not isinstance(given, Term) or given.sort != Law(POINT):
            raise InputError(f"a mean may be given Past(t), and not {given}")
        return self.build(term(x), given)

    def __getitem__(self, x: Operand) -> Term:
        return self(x)


E = _Mean(probability.mean)
"""E(x) or E[x] is the mean, which is defined only if it is finite. E(x, Past(t)) is conditional."""
Var = _Mean(probability.variance)
"""Var(x) or Var[x] is the variance, and Var(x, Past(t)) the conditional one."""
Pr = _Mean(probability.chance)
"""Pr(event) is the probability, and Pr(event, Past(t)) the conditional one."""


def Past(time: Operand, *sequences: Term) -> Term:
    """All the terms, up to this index, of these random sequences or else of all that there are."""
    seen = [probability.head(x.args[1])[0] if x.op == "lambda" else x for x in sequences]
    if any(v.op != "variable" or v.sort not in (RANDOM_SEQUENCE, HISTORY) for v in seen):
        raise InputError("after its time, Past takes what `random_sequence` returned")
    return probability.past(term(time), seen)


def integrable(x: Term) -> Term:
    """That its mean is finite, which in text is E[x] < oo."""
    return Term("integrable", *E(x).args)


def almost_surely(event: Term) -> Term:
    """That one event, such as (X > 0) | (Y > 0), has probability 1."""
    return probability.almost_surely(event)


def Independent(*parts: Term) -> Term:
    """That these are mutually independent, or that all the terms of this one sequence are."""
    if len(parts) == 1 and parts[0].op == "lambda":
        return probability.independent_terms(parts[0].args[1], parts[0].args[0])
    if any(isinstance(term(part).sort, tuple) for part in parts):
        raise InputError("Independent takes one sequence, or several single random variables")
    return probability.independent(*map(term, parts))


_Law = tuple[str, tuple[Operand, ...]]


def distributed(x: Term, law: _Law) -> Term:
    """distributed(X, Normal(0, 1)) is what text writes as X ~ Normal(0, 1)."""
    return probability.distributed(term(x), law[0], *map(term, law[1]))


def Normal(mean: Operand, sd: Operand) -> _Law:
    """The normal law with this standard deviation, for `distributed`."""
    return "Normal", (mean, sd)


def Bernoulli(p: Operand) -> _Law:
    """The law of 1 with chance p, and else 0."""
    return "Bernoulli", (p,)


def Binomial(n: Operand, p: Operand) -> _Law:
    """The law of the number of successes in n independent trials."""
    return "Binomial", (n, p)


def Uniform(low: Operand, high: Operand) -> _Law:
    """The uniform law on an interval of the reals."""
    return "Uniform", (low, high)


def Exponential(rate: Operand) -> _Law:
    """The exponential law, whose mean is 1/rate."""
    return "Exponential", (rate,)


def Poisson(mean: Operand) -> _Law:
    """The Poisson law."""
    return "Poisson", (mean,)
