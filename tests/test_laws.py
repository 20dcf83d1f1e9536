"""The kernel's table of laws, and the library's moments, against SciPy's distributions."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from vcforget import library
from vcforget.kernel import laws
from vcforget.kernel.evaluation import Evaluator
from vcforget.kernel.language import conjuncts
from vcforget.kernel.terms import substitute

THIRD = Fraction(1, 3)
CASES = {
    "bernoulli": ((THIRD,), stats.bernoulli(1 / 3)),
    "binomial": ((5, THIRD), stats.binom(5, 1 / 3)),
    "poisson": ((Fraction(5, 2),), stats.poisson(2.5)),
    "uniform": ((-1, 3), stats.uniform(-1, 4)),
    "exponential": ((3,), stats.expon(scale=1 / 3)),
    "normal": ((1, 2), stats.norm(1, 2)),
}


def number(t, values):
    return float(Evaluator().value(substitute(t, values), {}).low)


@pytest.mark.parametrize("name", CASES)
def test_a_law_has_the_chances_and_the_support_of_its_name(name):
    law, (parameters, peer) = laws.LAWS[f"is_{name}"], CASES[name]
    values = dict(zip(law.parameters, parameters, strict=True))
    low, high = peer.support()
    for point in range(-3, 8):
        at = values | {laws.k: point, laws.x: point}
        assert Evaluator().value(substitute(law.support, at), {}) == (low <= point <= high)
        if low <= point <= high and law.density is None:
            assert number(law.chance, at) == pytest.approx(peer.pmf(point), rel=1e-12)
        elif low <= point <= high:
            assert number(law.chance, at) == pytest.approx(peer.cdf(point), rel=1e-12)
            assert number(law.density, at) == pytest.approx(peer.pdf(point), rel=1e-12)


@pytest.mark.parametrize("name", CASES)
def test_the_library_gives_the_moments_and_the_generating_function(name):
    parameters, peer = CASES[name]
    steps = [getattr(library, f"{name}_{kind}", None) for kind in ("moments", "generating")]
    found = []
    for step in (step for step in steps if step is not None):
        assert step.status == "proved"
        values = dict(zip(step.statement.given[0].args[2:], parameters, strict=True))
        values |= {v: THIRD for v in step.statement.variables if v.value == "s"}
        equations = (p for p in conjuncts(step.statement.claim) if p.op == "eq")
        found += [number(p.args[1], values) for p in equations]
    generating = peer.expect(lambda x: np.exp(np.minimum(x, 500) / 3))
    assert found == pytest.approx([peer.moment(1), peer.moment(2), generating], rel=1e-7)
