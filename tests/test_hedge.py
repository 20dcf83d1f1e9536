"""The mixture over the rates, held to the recursion and the bound that Theorem H is about."""

import itertools
import math

import mpmath
import numpy as np
import pytest
from pytest import approx  # noqa: PT013
from synthetic import stream

from vcforget.derivations.online import mixture as proved
from vcforget.derivations.online import statements
from vcforget.streams import ForgettingClassifier, Rate
from vcforget.streams.hedging import FLOOR
from vcforget.streams.rates import GRID
from vcforget.streams.selection import Selector


class Table:
    """A learner whose rows are its own losses, when every label is 1."""

    dimension = growth = None

    def learn(self, rows, labels):
        return np.where(rows, -1, 1), np.zeros(rows.shape)


def played(wrong, memory, cuts=()):
    """The selector after these losses and an unscored first row, with the trace of each part."""
    selector = Selector(Table(), GRID[: wrong.shape[1]], 0.05, memory)
    parts = np.split(np.vstack([wrong[:1], wrong]), cuts)
    return selector, [selector.learn(part, np.ones(len(part))) for part in parts]


OPERATIONS = {
    **{"add": mpmath.fadd, "sub": mpmath.fsub, "mul": mpmath.fmul, "div": mpmath.fdiv},
    **{"neg": mpmath.fneg, "exp": mpmath.exp, "log": mpmath.log, "max": max},
    "apply": lambda f, x: f(int(x)),
    "sum": lambda f, low, high: mpmath.fsum(map(f, range(int(low), int(high) + 1))),
}


def in_mpmath(term, values):
    if term.op == "variable":
        return values[term]
    if term.op == "number":
        return mpmath.fdiv(term.value.numerator, term.value.denominator)
    if term.op == "lambda":
        return lambda x: in_mpmath(term.args[1], values | {term.args[0]: x})
    return OPERATIONS[term.op](*(in_mpmath(arg, values) for arg in term.args))


def as_proved(wrong, keep):
    """The errors, the shares and the regret bound, from the terms in the theorem's statement."""
    rates = range(1, wrong.shape[1] + 1)
    L, D, errors, shares = [[0 for _ in rates]], [1], [], []
    values = {
        proved.z: lambda t: lambda g: int(wrong[t, g - 1]),
        proved.L: lambda t: lambda g: L[t][g - 1],
        proved.D: D.__getitem__,
        **{proved.G: len(rates), proved.T: len(wrong), proved.beta: keep, proved.least: FLOOR},
    }

    def value(term, t=0, g=1):
        with mpmath.workdps(40):
            return float(in_mpmath(term, values | {proved.t: t, proved.g: g}))

    for t in range(len(wrong)):
        errors.append(value(proved.error(proved.t), t))
        shares.append([value(proved.share(proved.t, proved.g), t, g) for g in rates])
        L.append([value(proved.NEXT_L, t, g) for g in rates])
        D.append(value(proved.NEXT_D, t))
    _, margin = statements.regret.statement.claim.args[1].args
    return errors, np.array(shares), value(margin)


@pytest.mark.parametrize(("rates", "memory"), [(2, 500), (5, 4), (3, 1.5)])
def test_the_code_runs_the_proved_recursion(rates, memory):
    wrong = np.random.default_rng(rates).random((40, rates)) < 0.4
    wrong[15:32] = wrong[15:32, :1]  # the rates agree, and at the shortest memory D meets its floor
    selector, traces = played(wrong, memory, cuts=[1, 2, 20])
    errors, shares, margin = as_proved(wrong, 1 - 1 / memory)
    assert np.concatenate([t.losses["hedge"] for t in traces])[1:] == approx(errors, abs=1e-9)
    assert np.vstack([t.hedge_shares() for t in traces])[1:] == approx(shares, abs=1e-9)
    assert selector.hedge.regret_bound == approx(margin, rel=1e-9)
    assert selector.error("hedge") == approx(np.mean(errors))


def test_rates_that_are_far_behind_are_left_out_at_no_cost_in_digits():
    wrong = np.random.default_rng(0).random((300, 3)) < [0.1, 0.1, 0.9]
    selector, (trace,) = played(wrong, memory=500)
    errors, shares, margin = as_proved(wrong, 1 - 1 / 500)
    assert shares[-1, 2] < 1e-20
    assert trace.losses["hedge"][1:] == approx(errors, abs=1e-12)
    assert selector.hedge.regret_bound == approx(margin, rel=1e-12)


def regret(selector, method="hedge"):
    return selector.error(method) - min(row["prequential_error"] for row in selector.table())


def test_the_bound_holds_on_every_short_sequence():
    for cells in itertools.product([False, True], repeat=8):
        selector, _ = played(np.reshape(cells, (4, 2)), memory=3)
        assert regret(selector) <= selector.hedge.regret_bound


def test_rates_that_err_in_turn_defeat_the_leader_and_the_vote_but_not_the_mixture():
    wrong = np.tile([[False, True], [True, False]], (2000, 1))
    selector, (trace,) = played(wrong, memory=500)
    assert selector.error("leader") == 1
    assert np.mean(trace.of("hedge") != 1) > 0.99
    assert 0.01 < regret(selector) <= selector.hedge.regret_bound < 0.04


def test_a_long_agreement_does_not_break_it():
    wrong = np.zeros((30_000, 3), bool)
    wrong[-100:] = np.random.default_rng(0).random((100, 3)) < 0.5
    with np.errstate(all="raise", under="ignore"):
        selector, _ = played(wrong, memory=10)
    assert regret(selector) <= selector.hedge.regret_bound < 0.01


def test_the_classifier_gives_the_bound_for_the_hedge_alone():
    rows, labels = stream("abrupt", 3000)
    model = ForgettingClassifier(method="hedge").fit(rows, labels)
    best = min(row["prequential_error"] for row in model.table_)
    assert model.prequential_error_ <= best + model.regret_bound_ < best + 0.01
    assert not hasattr(ForgettingClassifier().fit(rows[:50], labels[:50]), "regret_bound_")
    alone = ForgettingClassifier(method="hedge", rates=Rate(alpha=0.1)).fit(rows[:50], labels[:50])
    assert (alone.prequential_error_, alone.regret_bound_) == (
        alone.table_[0]["prequential_error"],
        0,
    )
    unscored = ForgettingClassifier(method="hedge").partial_fit(rows[:1], labels[:1], [-1, 1])
    assert math.isnan(unscored.regret_bound_)
