"""Every bound that is returned is the conclusion of one proved step.

The claims are read here term by term in mpmath, which shares nothing with the generated code.
"""

import itertools
import math
import operator
from functools import cache, partial

import mpmath
import numpy as np
import pytest

import vcforget
from vcforget import explain_risk_bound, explain_width, stump_growth
from vcforget.bounds.grid import grid_bound
from vcforget.formulas._guarantees import BY_STEP
from vcforget.kernel.terms import subterms

OPERATIONS = {
    **{op: getattr(operator, op) for op in ("add", "sub", "mul", "neg", "pow")},
    **{op: getattr(operator, op) for op in ("lt", "le", "gt", "ge", "eq")},
    **{op: getattr(mpmath, op) for op in ("exp", "log", "sqrt", "factorial")},
    **{"div": operator.truediv, "min": min, "max": max, "indicator": mpmath.mpf},
    **{"e": lambda: +mpmath.e, "pi": lambda: +mpmath.pi, "choose": lambda p, x, y: x if p else y},
}


def value_of(term, numbers):
    """A series in a bound is the weighted risk. A sequence's number is that of the entry in use."""

    @cache
    def value(t):
        if t.op == "number":
            return mpmath.fdiv(t.value.numerator, t.value.denominator)
        if t.op in ("variable", "apply", "series"):
            name = "r_emp" if t.op == "series" else (t.args[0] if t.args else t).value
            return mpmath.mpf(numbers[name])
        return OPERATIONS[t.op](*map(value, t.args))

    return value(term)


@cache
def read(step_id):
    """From Pr(some risk > bound) ≤ δ: the bound, the weights in it, and the numeric hypotheses."""
    statement = vcforget.step(step_id).statement
    chance, allowed = statement.claim.args
    assert (statement.claim.op, allowed.value) == ("le", "delta")
    above = next(t for t in subterms(chance) if t.op == "gt" and t.args[1].op == "min")
    (estimate,) = {t for t in subterms(above.args[1]) if t.op == "series"}
    plain = {*OPERATIONS, "number", "variable"}
    numeric = [p for p in statement.given if all(t.op in plain for t in subterms(p))]
    return above.args[1], estimate.args[0], numeric


def assert_is_the_claim(found, r_emp, place=(), digits=40):
    def at(x):
        return np.asarray(x)[place].item()

    numbers = {name: at(x) for name, x in found.parameters.items()} | {"r_emp": r_emp}
    bound, _, hypotheses = read(at(found.step))
    with mpmath.workdps(digits):
        exact = value_of(bound, numbers)
        assert all(value_of(p, numbers) for p in hypotheses)
        assert exact <= at(found.value) <= exact * (1 + 1e-11), (at(found.step), numbers)
    return at(found.step)


MIXTURE = 0.999 ** np.arange(9000)[::-1] + 0.1 * 0.9998 ** np.arange(9000)[::-1]
WEIGHTS = [
    *({"alpha": alpha} for alpha in (0.2, 1e-3, 1e-14)),
    *({"alpha": alpha, "samples": 900} for alpha in (0.2, 1e-3, 0)),
    {"alpha": 0, "samples": 10**15},
    *({"weights": w} for w in (MIXTURE, 0.8 ** np.arange(200)[::-1], [1] * 500 + [0] * 9)),
]
CLASSES = [
    *({"h": h} for h in (0, 1, 10)),
    *({"growth": g} for g in (50, stump_growth(features=5), lambda points: (points + 1) ** 2)),
    {"h": 4, "growth": lambda points: points + 1},
]


def every_combination(weights):
    for size, drift in itertools.product(CLASSES, (0, 1e-17, 1e-6)):
        usable = "ACD" if "h" in size else "A" if callable(size["growth"]) else "AD"
        usable += "D" * (size.get("growth") == stump_growth(features=5))
        shared = {**weights, **size, "drift": drift, "delta": 0.1}
        for theorem, two_sided in itertools.product([None, *usable], (False, True)):
            yield explain_width(**shared, theorem=theorem, two_sided=two_sided), 0.0, shared
        ways = [{"method": method} for method in ("both", "absolute", "relative")]
        ways += [{"theorem": "D"}] * ("D" in usable)
        for way, identical in itertools.product(ways, (False,) if drift else (False, True)):
            for r_emp in (0.0, 0.3) if drift < 1e-9 else (0.02,):
                found = explain_risk_bound(r_emp=r_emp, **shared, **way, identical=identical)
                assert found.parameters.get("identical", identical) == identical
                yield found, r_emp, shared


@cache
def steps_met(place):
    met = set()
    for found, r_emp, given in every_combination(WEIGHTS[place]):
        met.add(assert_is_the_claim(found, r_emp))
        for name in {"alpha", "samples", "delta", "drift"} & {*given}:
            assert found.parameters[name] == given[name]
    return met


@pytest.mark.parametrize("place", range(len(WEIGHTS)))
def test_each_value_is_its_steps_claim_at_its_parameters(place):
    assert len(steps_met(place)) >= 10


def test_the_combinations_meet_every_step_that_an_array_of_weights_can():
    met = set().union(*map(steps_met, range(len(WEIGHTS))))
    # Theorem C gets a share of δ only past some 1e9 weights.
    assert set(BY_STEP) - met == {"bound.weights.c_and_ladder", "bound.grid", "bound.grid_linear"}


@pytest.mark.parametrize("step_id", BY_STEP)
def test_each_step_is_proved_without_conditions(step_id):
    step = vcforget.step(step_id)
    assert (step.status, step.conditional_on) == ("proved", [])


@pytest.mark.parametrize("growth", [None, stump_growth(features=3)])
def test_the_grid_of_rates(growth):
    alphas, risks = [0.1, 0.01, 1e-4, 0], [0.0, 0.1, 0.2, 0.3]
    found = grid_bound(r_emp=risks, alphas=alphas, samples=700, delta=0.05, h=2, growth=growth)
    for place, r_emp in enumerate(risks):
        assert_is_the_claim(found, r_emp, place)
    size = {"growth": growth} if growth else {"h": 2}
    alone = vcforget.width(**size, alpha=alphas, samples=700, delta=0.05 / 4)
    assert found.value == pytest.approx(np.minimum(risks + alone, 1))


@pytest.mark.parametrize("samples", [None, 1, 10**18, 1e100])
def test_arrays_and_extremes(samples):
    h, alpha = np.array([[0], [1], [10**9]]), [1e-300, 1e-160, 1e-60, 1e-9, 0.5, 1 - 1e-12]
    for delta in (1e-300, 1 - 1e-9):
        setting = {"h": h, "alpha": alpha, "delta": delta, "samples": samples}
        widths, bounds = explain_width(**setting), explain_risk_bound(r_emp=0, **setting)
        for place in np.ndindex(3, 6):
            assert_is_the_claim(widths, 0, place, digits=700)
            assert_is_the_claim(bounds, 0, place, digits=700)


@pytest.mark.parametrize(("alpha", "samples"), [(0.1, None), (0.1, 4), (0, 4)])
def test_the_claim_has_the_weights_that_were_asked_for(alpha, samples):
    _, summand, _ = read(explain_width(h=1, alpha=alpha, samples=samples).step)
    index, body = summand.args
    weight = partial(value_of, body.args[0])
    found = [float(weight({"alpha": alpha, "samples": samples, index.value: i})) for i in range(5)]
    plain = [(1 - alpha) ** i * (samples is None or i < samples) for i in range(5)]
    assert found == pytest.approx(np.array(plain) / (sum(plain) if samples else 1 / alpha))


@pytest.mark.parametrize("weights", [MIXTURE, [5, 0, 1, 3] * 300 + [0, 0]])
def test_the_hypotheses_on_any_weights_hold(weights):
    by_lag = np.array(weights[::-1]) / math.fsum(weights)
    found = explain_risk_bound(r_emp=0, h=1, weights=weights).parameters
    for name, power in (("variance", 2), ("cubes", 3), ("fourths", 4)):
        assert found[name] == pytest.approx(math.fsum(by_lag**power), rel=1e-14, abs=0)
    assert found["largest"] == pytest.approx(by_lag.max(), rel=1e-14, abs=0)
    assert found["mean_lag"] == pytest.approx(math.fsum(by_lag * np.arange(len(by_lag))), rel=1e-14)


def test_the_hypotheses_at_a_cutoff_hold():
    weights, growth = 0.99 ** np.arange(5000)[::-1], lambda points: (points + 1) ** 2
    found = explain_risk_bound(r_emp=0, growth=growth, weights=weights).parameters
    for prefix, points in (("", lambda n, c: 2 * n + c), ("relative_", lambda n, m: n * (m + 1))):
        lags, ghosts = int(found[prefix + "lags"]), int(found[prefix + "ghosts"])
        assert 0 < math.fsum(weights[:-lags]) / math.fsum(weights) <= found[prefix + "tail"]
        assert found[prefix + "log_growth"] == math.log(growth(points(lags, ghosts)))
