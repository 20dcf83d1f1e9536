"""Plausible and wrong uses of the rules of expectation, each beside its right use."""

from fractions import Fraction

import pytest

from vcforget import library
from vcforget.derivations.arrays import A, arrays
from vcforget.derivations.general import SAMPLES, E, Pr, laws
from vcforget.derivations.setting import loss
from vcforget.derivations.symbols import errs, i, j, n, omega, w, z
from vcforget.kernel import facts
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.language import choose, eq, exists, expect, function, indicator, series, sup
from vcforget.kernel.models import FiniteModel
from vcforget.kernel.semantics import Scene
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import term, variable
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import at, axiom
from vcforget.tactics.lines.justifying import NORMAL_FORMS, Justifier
from vcforget.tactics.lines.reasons import Reason

HALF, LOSS = Fraction(1, 2), function(z, loss(w, z))
DRIFTING = FiniteModel(((True, False),), ((HALF, HALF), (Fraction(1, 4), Fraction(3, 4))), 2)


def follows(claim, *reasons):
    try:
        Justifier([Reason(fact, "") for fact in reasons], reach=NORMAL_FORMS)(Context(), claim)
    except StuckError:
        return False
    return True


def is_false(claim):
    return Scene(DRIFTING, {w: 0, omega: (0,)}).evaluate(claim) is False


def test_no_union_bound_over_a_set_that_depends_on_the_sample():
    events = function(i, function(omega, errs(w, omega(0))))
    size = loss(w, omega(0))  # the list has one event, but only on the paths where it happens
    fixed, random = (
        at(facts.resort(library.union.fact, omega.sort), law=SAMPLES, events=events, n=k)
        for k in (term(1), size)
    )
    assert follows(fixed.claim, fixed)
    wrong = Pr(exists(i, (0 <= i) & (i <= size - 1) & errs(w, omega(0)))) <= E(size) * E(size)
    assert is_false(wrong)
    assert not follows(wrong, random)
    # The rule's own sample is renamed, so the size is that of some other, fixed path.
    assert random.claim.args[0].args[1].args[0] is not omega


def test_no_swap_across_lags():
    entry = function(A, loss(w, A(1, 0)))
    cells = function(i, function(j, laws(i)))
    swap = axiom("redrawing", laws=cells, J=function(i, 0), X=entry)

    def hidden_from(lag):
        point = choose(eq(0, 0), omega(lag), A(1, 0))
        return eq(E(arrays.E(loss(w, point))), arrays.E(entry(A)))

    assert follows(hidden_from(1), swap)
    assert is_false(hidden_from(0))
    assert not follows(hidden_from(0), swap)


@pytest.mark.parametrize(("lag", "allowed"), [(1, True), (0, False)])
def test_no_factoring_of_dependent_terms(lag, allowed):
    rule = axiom("independent_pair", laws=laws, X=LOSS, Y=LOSS, m=0, n=lag)
    assert follows(rule.claim, rule) == allowed
    assert is_false(rule.claim) != allowed


def test_no_factoring_of_terms_that_share_a_sample():
    shared = function(i, function(z, loss(w, omega(0))))
    rule = axiom("independent_product", laws=laws, T=shared, m=0, n=1)
    assert omega in rule.claim.free  # so it is a constant there, and not the sample


@pytest.mark.parametrize(("shift", "allowed"), [(0, True), (1, False)])
def test_no_markov_on_a_signed_variable(shift, allowed):
    variable_ = function(omega, 2 * loss(w, omega(0)) - shift)
    rule = at(facts.resort(library.markov.fact, omega.sort), law=SAMPLES, X=variable_, x=1)
    assert follows(rule.claim, rule) == allowed
    assert is_false(rule.claim) != allowed


def test_no_event_with_an_uncountable_quantifier():
    x = variable("x")
    with pytest.raises(MalformedError, match="measurable"):
        Pr(exists(x, x > loss(w, omega(0))))


@pytest.mark.parametrize(
    "unbounded",
    [n * loss(w, omega(0)), 1 / expect(laws(n), z, loss(w, z)), sup(w, n * indicator(n > 0))],
)
def test_boundedness_is_not_granted_by_form_to_what_grows(unbounded):
    with pytest.raises(RefusedError):
        facts.boundedness(unbounded, n)


def test_a_random_series_is_bounded_only_if_its_weights_converge():
    k = variable("k", INT)
    harmonic = facts.boundedness(series(1 / (k + 1) * loss(w, omega(k)), k), omega)
    assert not follows(harmonic.claim, harmonic)
    geometric = facts.boundedness(series(term(HALF) ** k * loss(w, omega(k)), k), omega)
    assert follows(geometric.claim, geometric)


def test_a_series_does_not_capture_its_start():
    F = variable("F", (INT, "real"))
    positive_parts = facts.domination(function(i, F(i) * indicator(F(i) > 0)), i + 1)
    _, never_negative = positive_parts.given
    assert not follows(never_negative)
