"""The rules that a line may name as its reason. `print(rules.marginal)` shows one."""

import itertools
from collections.abc import Callable
from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.sorts import POINT, Sort
from vcforget.proofs.lemmas import Lemma
from vcforget.syntax.printing import as_text
from vcforget.tactics import functional_lemmas, lemmas
from vcforget.tactics.sequences.lemmas import cauchy_schwarz_rule, jensen_rule

_axiom = cache(facts.axiom)


class _Rule(Lemma):
    """An axiom of the kernel, for so many sorts of sample, or a lemma that is proved from them."""

    def __init__(self, proved: Callable[[], Fact] | None = None, *, samples: int = 0) -> None:
        self._proved, self._samples = proved, samples

    def __set_name__(self, owner: type, name: str) -> None:
        self._id = name

    @property
    def _name(self) -> str:
        return self._id

    def _facts(self, *samples: Sort) -> list[Fact]:
        if self._proved is not None:
            return [self._proved()]
        sorts = samples or [POINT]
        return [_axiom(self._id, *each) for each in itertools.product(sorts, repeat=self._samples)]

    def __repr__(self) -> str:
        (fact,) = self._facts()
        given = "".join(f"\n  given {as_text(hypothesis)}" for hypothesis in fact.given)
        return f"{self._id}: {as_text(fact.claim)}{given}"


class _Rules:
    exp_log = _Rule()
    exp_tangent = _Rule(lemmas.exp_tangent)
    exp_convex = _Rule(lemmas.exp_convex)
    log_order = _Rule(lemmas.log_order)
    log_product = _Rule(lemmas.log_product)
    log_concave = _Rule(lemmas.log_concave)
    power_next = _Rule()
    factorial_next = _Rule()
    binomial_edges = _Rule()
    pascal = _Rule()
    normal_tail = _Rule()
    same_terms = _Rule()

    sum_empty = _Rule()
    sum_next = _Rule()
    sum_term = _Rule(functional_lemmas.sum_term)
    sum_single = _Rule(functional_lemmas.sum_single)
    cauchy_schwarz = _Rule(cauchy_schwarz_rule)
    jensen = _Rule(jensen_rule)
    product_empty = _Rule()
    product_next = _Rule()
    largest_upper = _Rule()
    largest_attained = _Rule()
    geometric_series = _Rule()
    series_split = _Rule()
    series_linear = _Rule()
    series_telescoping = _Rule()
    series_dominated = _Rule()
    series_bounded = _Rule()
    series_limit = _Rule()

    supremum_upper = _Rule()
    patterns = _Rule()

    integrable_bounded = _Rule(samples=1)
    integrable_dominated = _Rule(samples=1)
    expectation_linear = _Rule(samples=1)
    expectation_monotone = _Rule(samples=1)
    monotone_convergence = _Rule(samples=1)
    expectation_sum = _Rule(samples=1)
    expectation_series = _Rule(samples=1)
    fubini = _Rule(samples=2)
    uniform = _Rule()
    masses = _Rule()
    marginal = _Rule(samples=1)
    independent_pair = _Rule(samples=1)
    independent_product = _Rule(samples=1)
    redrawing = _Rule(samples=1)
    reindexing = _Rule(samples=1)
    independence = _Rule(samples=1)
    independence_shown = _Rule(samples=1)
    conditioning = _Rule(samples=1)
    given_the_past = _Rule(samples=1)
    same_past = _Rule(samples=1)

    is_bernoulli = _Rule(samples=1)
    is_binomial = _Rule(samples=1)
    is_poisson = _Rule(samples=1)
    is_uniform = _Rule(samples=1)
    is_exponential = _Rule(samples=1)
    is_normal = _Rule(samples=1)
    uniform_density = _Rule(samples=1)
    exponential_density = _Rule(samples=1)
    normal_density = _Rule(samples=1)

    def __repr__(self) -> str:
        return "\n".join(repr(r) for r in vars(_Rules).values() if isinstance(r, _Rule))


rules = _Rules()
