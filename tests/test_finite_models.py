"""The rules, the cited lemmas and the proved steps, tried on random finite models."""

import itertools
from dataclasses import replace
from fractions import Fraction

import pytest
from random_models import Trial
from random_spaces import can_try

from vcforget import library
from vcforget.derivations import arrays, chain, cited, general
from vcforget.derivations.future import code_length, definitions
from vcforget.derivations.online import mixture, process, strengths, weighting
from vcforget.derivations.optimal import statements as optimal
from vcforget.derivations.repaired import (
    first_zero,
    fixed_arrays,
    ghost_counts,
    ghosts,
    statements_d,
    tails,
    tilted_arrays,
    tilted_samples,
    tilting,
)
from vcforget.derivations.returned.tilts import PICKS_A_RUNG
from vcforget.derivations.setting import R, R_emp, X, growth, loss
from vcforget.derivations.symbols import P, alpha, delta, errs, h, i, kappa, n, omega, w, z
from vcforget.kernel import axioms
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.language import (
    FALSE,
    TRUE,
    all_of,
    choose,
    conjuncts,
    eq,
    exists,
    expect,
    forall,
    function,
    implies,
    indicator,
    series,
    sqrt,
)
from vcforget.kernel.models import FiniteModel, Memoriser
from vcforget.kernel.semantics import Scene
from vcforget.kernel.sorts import INT, POINT
from vcforget.kernel.terms import Term, substitute, subterms, term, variable
from vcforget.kernel.verdicts import Statement
from vcforget.library import differences, geometric
from vcforget.library import independent_variables as independent
from vcforget.proofs import replace as replacing


def with_real_losses(statement):
    """No random f would be the mean of the mistakes over thresholds, so it is made so."""
    if general.attach not in statement.variables:
        return statement
    values = {**definitions.THRESHOLDS, tilted_arrays.plain: loss}
    claim, *given = (substitute(p, values) for p in (statement.claim, *statement.given))
    return Statement(tuple(given), claim)


def results(statement, wanted, example=None, fixed=()):
    return list(trials(statement, wanted, example, fixed))


def trials(statement, wanted, example=None, fixed=()):
    """The claim's value in trials that meet the hypotheses: True, False, or None for an overlap."""
    found, statement = 0, with_real_losses(statement)
    for seed in range(10 * wanted):
        tries = [Trial(seed, values=fixed)]
        if example is not None:  # for hypotheses too narrow to meet by chance
            listed = [v for v, x in example.values.items() if isinstance(x, list)]
            values = {**example.values, **example.point(listed)}
            tries += [Trial(seed, model, values) for model in (None, example.model)]
        if trial := next((t for t in tries if t.meets(statement.given)), None):
            value = trial.evaluate(statement.claim)
            if value is not None or is_evaluable(trial, statement.claim):
                found += 1
                yield value
        if found == wanted:
            break


def is_evaluable(trial, claim):
    try:
        for part in conjuncts(claim):
            for side in part.args if part.op in ("eq", "le", "lt", "ge", "gt") else ():
                trial.evaluate(side)
    except RefusedError:
        return False
    return True


GEOMETRIC = {
    axioms.F: function(i, term(Fraction(1, 3)) ** i),
    axioms.G: function(i, 2 * term(Fraction(1, 2)) ** i),
    axioms.q: Fraction(1, 3),
}
RULES = [
    pytest.param(name, sort, id=f"{name}-{sort}")
    for sort in (POINT, INT)
    for name in axioms.axioms(sort)
    if name not in ("limit", "sequence_limit")  # test_calculus_rules.py tries these
    if not name.startswith("is_") and not name.endswith("_density")  # and test_laws.py these
    if name
    not in ("conditioning", "given_the_past", "same_past")  # and test_random_spaces.py these
    if sort == POINT or axioms.axioms(sort)[name] != axioms.axioms(POINT)[name]
]


@pytest.mark.parametrize(("name", "sort"), RULES)
def test_axiom(name, sort):
    *given, claim = axioms.axioms(sort)[name]
    fixed = GEOMETRIC if "series" in name else {}
    if name == "induction":
        fixed = {axioms.holds: function(i, i >= 1)}
    if name == "iterate":
        fixed = {axioms.step: function(i, function(axioms.x, axioms.x**2 - i))}
    if name == "reindexing":
        fixed = {variable("J", (INT, INT)): function(i, 1 - i)}
    if name == "same_terms":
        fixed = {axioms.F: function(i, 2 * i - 1), axioms.G: function(i, i + i - 1)}
    if name == "masses":
        fixed = {axioms.G: function(i, (i + 1) / 6), axioms.k: 2}
    if name == "series_telescoping":
        fall = function(i, -1 * term(Fraction(1, 2)) ** i)
        fixed = {**fixed, axioms.F: fall, axioms.k: 1, axioms.c: 2}
    if name == "expectation_series":
        terms = next(v for v in claim.free if v.value == "T")
        fixed = {**fixed, terms: function(i, Trial(0)._term((sort, "real"), []))}
    found = results(Statement(tuple(given), claim), 3 if name == "redrawing" else 12, fixed=fixed)
    assert found
    assert False not in found


def is_probabilistic(step):
    return any(
        part.op in ("expect", "growth", "patterns") for part in subterms(step.statement.claim)
    )


SOUND = [
    pytest.param(step, id=step.id)
    for step in chain.STEPS.values()
    if step.expected in ("proved", "cited") and not step.id.endswith("_follows")
    if not step.id.startswith("formula.") and is_probabilistic(step)
    if not can_try(step.statement.given, step.statement.claim)  # else test_random_spaces.py does
    # No finite model has these laws or a limit. test_laws.py tries the moments that follow.
    if not step.id.startswith(("laws.", "window."))
]


CENTRED = function(z, loss(w, z) - R)
TWO_WORDS = {definitions.used: function(i, i < 2), definitions.bits: function(i, 1)}
# The loss alternates with one coin, so that the first row reveals all the others.
_ALTERNATING = function(
    i, function(z, choose(eq(i, 1), 1 - loss(w, z), indicator(i >= 0) * loss(w, z)))
)
DEPENDENT = {
    process.f: _ALTERNATING,
    weighting.clock: function(i, i / 4),
    **{mixture.T: 2, mixture.t: 2, strengths.K: 1, strengths.k: 0, delta: Fraction(9, 10)},
    **{tilting.lam: 4, tilting.Level: Fraction(1, 10)},
}
# A mean over all of Theorem D's arrays is slow unless they are small.
ONE_ROW = {n: 1, geometric.m: 1, general.f: loss, tilted_arrays.count: function(i, i + 1)}
TWO_ROWS = {**ONE_ROW, n: 2}
# The number of mistakes on two samples, which either of them moves by at most 1.
MISTAKES = {
    differences.f: function(omega, loss(w, omega(0)) + loss(w, omega(1))),
    differences.d: function(
        i, function(z, function(differences.other, abs(loss(w, z) - loss(w, differences.other))))
    ),
    **{differences.most: function(i, 1), differences.m: 0, n: 1},
}
# Functions that are never negative, of term 0 and of term 1 of an independent sequence.
POSITIVE = {
    independent.f: function(axioms.x, axioms.x**2),
    independent.g: function(axioms.x, abs(axioms.x)),
}
OF_TWO_TERMS = {**POSITIVE, independent.H: function(axioms.F, axioms.F(0) + 1), axioms.k: 1}
FIXED = {
    **dict.fromkeys([differences.mcdiarmid_step, library.mcdiarmid], MISTAKES),
    **{step: DEPENDENT for step in chain.STEPS.values() if step.id.startswith("online.")},
    **{
        step: OF_TWO_TERMS
        for step in chain.STEPS.values()
        if step.id.startswith("independent.") and step.id.endswith("factor")
    },
    cited.berry_esseen: {
        cited.g: CENTRED,
        general.s: sqrt(series(general.a(i) ** 2, i) * expect(P, z, CENTRED(z) ** 2)),
    },
    **dict.fromkeys([code_length.any_weights, code_length.code_length], TWO_WORDS),
    **dict.fromkeys([tilted_samples.ghosts, tilted_samples.finite_sum], ONE_ROW),
    **dict.fromkeys(
        [tilted_samples.factors, tilted_samples.at_least_chernoff, tilted_arrays.averaged],
        TWO_ROWS,
    ),
}
# A model cannot list all functions. On one point, two of them are every labelling.
_FOLLOWED = exists(w, optimal.FOLLOWS_LABELLING)
LISTED = {
    optimal.EVERY_LABELLING: all_of(
        h <= 1, *(substitute(_FOLLOWED, {optimal.labelling: function(i, p)}) for p in (TRUE, FALSE))
    ),
    # OF_TWO_TERMS meets these.
    independent.ignores(independent.H, axioms.k): TRUE,
    **{forall(axioms.x, f(axioms.x) >= 0): TRUE for f in POSITIVE},
    # Nor all reals. A trial's function of a real has one value at 1, and one elsewhere.
    PICKS_A_RUNG: all_of(*map(PICKS_A_RUNG.args[0], (0, 1))),
}


@pytest.mark.parametrize("step", SOUND)
def test_step(step):
    found = results(
        replace(step.statement, given=tuple(LISTED.get(p, p) for p in step.statement.given)),
        20 if step.expected == "cited" else 3,
        step.outcome.example,
        FIXED.get(step, ()),
    )
    assert found
    assert False not in found


@pytest.mark.parametrize(
    ("step", "spoil"),
    [
        *((s, sqrt) for s in (tails.weighted_sum, library.hoeffding_relative, fixed_arrays.member)),
        (tails.relative_sum, lambda right: sqrt(sqrt(right))),
        (ghosts.row, lambda right: substitute(right, {i: i + 1})),
        (ghosts.linear_form, lambda _: arrays.on_array(ghosts.b, ghosts.c)),
        (cited.sauer_shelah, lambda right: right - 1),
    ],
)
def test_these_trials_catch_a_wrong_step(step, spoil):
    left, right = step.statement.claim.args
    wrong = Term(step.statement.claim.op, left, spoil(right))
    assert False in trials(replace(step.statement, claim=wrong), 60)


# One sample has all the weight, and the tilt is strong, so that the bounds have little to spare.
TIGHT = {
    **{**ONE_ROW, ghost_counts.sizes: function(i, 1), general.a: function(i, indicator(i < 1))},
    **{general.V: 1, tilting.largest: 1, tilting.lam: 2, delta: Fraction(3, 4), h: 1},
    **{tilting.base: 1, tilting.per_point: 1, i: 0, geometric.size: 1},
}
SPOILT_D = {
    "no count of patterns": (statements_d.theorem_d, tilting.LOG_COUNT_VC, 0),
    "no count below a line": (statements_d.theorem_d_linear, tilting.LOG_COUNT_LINEAR, 0),
    "one pattern on the array": (tilted_arrays.union, growth(ghost_counts.GHOSTS), 1),
    "one pattern of real losses": (tilted_arrays.union_of_means, growth(ghost_counts.GHOSTS), 1),
    "a free cut-off": (tilted_samples.at_least_chernoff, tilted_samples.CUT_OFF(geometric.m), 0),
    "the next lag's risk": (
        tilted_samples.row,
        tilted_arrays.RISK,
        substitute(tilted_arrays.RISK, {i: i + 1}),
    ),
    "the real sample ignored": (first_zero.averaged, 1 - general.x * first_zero.Z, 1),
    "half the ghosts": (ghost_counts.linear, tilting.MEAN_GHOSTS, tilting.lam / 2),
    "half the logarithm": (
        ghost_counts.by_dimension,
        tilting.LOG_COUNT_VC,
        tilting.LOG_COUNT_VC / 2,
    ),
}


@pytest.mark.parametrize(("step", "part", "instead"), SPOILT_D.values(), ids=SPOILT_D)
def test_these_trials_catch_a_wrong_step_of_theorem_d(step, part, instead):
    wrong = replace(step.statement, claim=replacing(step.statement.claim, part, term(instead)))
    assert wrong.claim is not step.statement.claim
    assert False in trials(wrong, 30, fixed=TIGHT)
    assert set(results(step.statement, 5, fixed=TIGHT)) - {None} == {True}


@pytest.mark.parametrize("lengths", [(0, 0), (0, 1), (2, 0)])
def test_the_growth_function_is_cited_for_empty_rows_too(lengths):
    rows = {n: 2, arrays.k: function(i, choose(i < 1, *lengths) - 1), general.N: sum(lengths)}
    statement = cited.representatives.statement
    assert results(statement, 4, fixed=rows) == [True] * 4
    shorter = replacing(statement.claim, growth(general.N), growth(general.N) - 1)
    assert False in trials(replace(statement, claim=shorter), 4, fixed=rows)


def test_the_memoriser_encloses_the_same_class_listed_in_full():
    sets = [held for size in range(3) for held in itertools.combinations(range(4), size)]
    table = tuple(tuple(z not in held for z in range(4)) for held in sets)
    values = {alpha: Fraction(3, 4), kappa: Fraction(2, 5)}
    listed = Scene(FiniteModel(table, ((Fraction(1, 4),) * 4,), horizon=3), values)
    symbolic = Scene(Memoriser(4, 2), values)
    for t in (X, *map(growth, range(6))):
        assert symbolic.evaluate(t).exact == listed.evaluate(t).exact is not None
    remembers = forall(i, implies((0 <= i) & (i < n), ~errs(w, omega(i))))
    for claim, truth in [
        (forall(w, R >= Fraction(1, 2)), True),
        (forall(w, R > Fraction(1, 2)), False),
        (forall(omega, exists(w, function(n, remembers)(2))), True),
        (forall(omega, exists(w, function(n, remembers)(3))), False),
    ]:
        assert listed.evaluate(claim) is truth
        assert symbolic.evaluate(claim) is (truth or None)


def test_a_divergent_series_has_no_value():
    always_errs = FiniteModel(((True,),), ((1,),), horizon=2)
    with pytest.raises(RefusedError):
        Scene(always_errs, {alpha: -1, w: 0, omega: (0,)}).evaluate(R_emp)
