"""From the three ingredients to a checked bound."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from vcforget.derivations import general
from vcforget.derivations.arrays import k
from vcforget.derivations.general import DEVIATION, EXAMPLE, K, L, N, Pr, V, a, sign, t, u, x
from vcforget.derivations.paper.normal import member
from vcforget.derivations.repaired import any_tail, consequences, other_weights, theorem_a
from vcforget.derivations.repaired.any_tail import eta
from vcforget.derivations.repaired.definitions import T, c, largest
from vcforget.derivations.repaired.theorem_a import TAPERED
from vcforget.derivations.repaired.widths import GHOST_VARIANCE, root_a, single_width, width_a
from vcforget.derivations.setting import CONFIDENCE, NEVER_ERRS
from vcforget.derivations.symbols import delta, j, n, omega, w
from vcforget.errors import InputError
from vcforget.kernel.verdicts import Statement
from vcforget.proofs import (
    INTEGER,
    REAL,
    TRUE,
    Lemma,
    Proof,
    Step,
    Term,
    all_of,
    eq,
    exists,
    exp,
    function,
    log,
    minimum,
    number,
    substitute,
)
from vcforget.rederiving import own_tail
from vcforget.rederiving.bound import Bound
from vcforget.rederiving.counts import Count, G, read_count
from vcforget.rederiving.own_tail import level, variance
from vcforget.rederiving.reading import Parameters
from vcforget.rederiving.result import Derivation
from vcforget.rederiving.weights import Own, Weights, read_weights, scaled
from vcforget.tactics.deciding import BudgetedSearch


def rederive(
    *,
    weights: Any = "exponential",
    count: Any = "sauer",
    tail: Any = "hoeffding",
    samples: Any = None,
    given: Iterable[Any] = (),
) -> Derivation:
    """Derive and check the width κ of Theorem A from other ingredients.

    weights: "exponential", "finite" (the same over finitely many samples), "window", or a SymPy
        expression in the lag `i`, which is scaled to sum to 1.
    count: "sauer" (by VC dimension), "finite" (a class of so many members), or a SymPy expression
        in `N` that bounds your class's growth function on N points.
    tail: "hoeffding", or a SymPy expression that you claim bounds the chance that a weighted sum of
        independent losses falls short of its mean by more than `x`. It may use `V` (the sum of the
        squared weights), `variance` (of the weighted sum) and `largest` (the largest weight).
    samples: with your own weights, use only so many. It is a number or a SymPy symbol.
    given: ranges for other symbols in your expressions, such as "0 < r < 1".
    """
    parameters = Parameters()
    chosen, counted = read_weights(weights, samples, parameters), read_count(count, parameters)
    is_hoeffding = isinstance(tail, str) and tail == "hoeffding"
    inequality = None if is_hoeffding else own_tail.read_tail(tail)
    ranges = parameters.ranges(given)
    if isinstance(chosen, Own):
        chosen = scaled(chosen, ranges, parameters)
    if inequality is not None:
        bound = _by_own_tail(chosen, counted, inequality, ranges)
    elif isinstance(count, str) and count == "finite":
        bound = _by_union(chosen, ranges)
    else:
        bound = _by_theorem_a(chosen, counted, ranges)
    return Derivation(replace(bound, symbols=parameters.symbols))


def _step(given: Sequence[Term], claim: Term, argument: Callable[[Proof], Any]) -> Step:
    given = [*dict.fromkeys(p for p in (*given, *CONFIDENCE) if p.free)]
    example = EXAMPLE.at({c: 10, T: 5, G: 2, x: 10**9}, model=NEVER_ERRS)
    own = [p for p in given if all(v.sort in (INTEGER, REAL) for v in p.free) and x not in p.free]
    unmet = {v for p in own if not example.shows_true(p) for v in p.free}
    if unmet:
        point = example.point([n, c])
        needs = tuple(substitute(p, point) for p in own)
        if (found := BudgetedSearch().witness(Statement(needs, TRUE), "proved")) is None:
            raise InputError("no values of the parameters were found that meet the hypotheses")
        example = example.at(found[0])
    return Step("your.bound", "Your bound", "proved", given, claim, argument, example=example)


def _meeting_conditions(p: Proof, weights: Weights, lags: Term) -> list[Lemma]:
    met = p.use(weights.conditions.at({n: lags}))
    return [met, p.use(other_weights.risks_exist.at(a=weights.values[a]), by=met)]


def _with_ghosts(weights: Weights, count: Count) -> tuple[dict[Term, Term], list[Term]]:
    """Values for the symbols of Theorem A, and the hypotheses that go with them."""
    lags = weights.values.get(n, n)
    points = {N: 2 * lags + c}
    values = {**weights.values, **points, L: substitute(count.logarithm, points), sign: number(1)}
    counted = (substitute(p, points) for p in count.given)
    return values, [*weights.given, lags >= 0, c >= 1, *counted]


def _by_theorem_a(weights: Weights, count: Count, ranges: Sequence[Term]) -> Bound:
    values, given = _with_ghosts(weights, count)

    def argument(p: Proof) -> Lemma:
        known = [*_meeting_conditions(p, weights, values.get(n, n)), count.shown(p, values[N])]
        return p.use(theorem_a.theorem_a.at(values), by=known)

    claim = substitute(theorem_a.theorem_a.statement.claim, values)
    kappa = substitute(root_a() if values[t].value == 0 else width_a(), values)
    return Bound(_step([*given, *ranges], claim, argument), kappa)


def _by_union(weights: Weights, ranges: Sequence[Term]) -> Bound:
    """A finite class needs no ghost samples."""
    values = {**weights.values, sign: number(1), delta: delta / G, w: member(j)}
    fails = substitute(DEVIATION > single_width(), values)

    def argument(p: Proof) -> Lemma:
        known = [
            *_meeting_conditions(p, weights, number(0)),
            p.have((delta / G > 0) & (delta / G < 1)),
        ]
        one = p.use(consequences.single.at(values), by=known)
        events = function(j, omega, fails)
        return p.use(consequences.split_delta.at(law=general.SAMPLES, events=events, n=G), by=one)

    claim = Pr(exists(j, all_of(0 <= j, j <= G - 1, fails))) <= delta
    kappa = substitute(single_width(), values)
    return Bound(_step([*weights.given, G >= 1, *ranges], claim, argument), kappa)


def _by_own_tail(weights: Weights, count: Count, tail: Term, ranges: Sequence[Term]) -> Bound:
    values, given = _with_ghosts(weights, count)
    spread, margin = substitute(GHOST_VARIANCE, values), minimum(values[V], 1)
    needed = values[L] + log(2 / margin) - log(delta)
    # The tail is used on the weights as the ghosts inflate them.
    inflated = {V: spread, variance: spread / 4, level: needed}
    if largest in tail.free:
        peak, is_peak = weights.largest()
        inflated[largest] = peak + 1 / c
    premise, inverse = own_tail.premise(tail), own_tail.inverse(tail)
    root = x if inverse is None else substitute(inverse.root, inflated)
    rare = substitute(tail, {**inflated, x: root}) <= exp(-needed)
    values |= {k: substitute(TAPERED, values), x: root, eta: margin, K: exp(-needed)}
    on_array = {**values, **inflated, u: substitute(any_tail.INFLATED_WEIGHTS, values)}

    def argument(p: Proof) -> list[Lemma]:
        known = [*_meeting_conditions(p, weights, values.get(n, n)), count.shown(p, values[N])]
        tapered = p.use(theorem_a.taper.at(values), by=known)
        bare = L + log(2 / minimum(V, 1)) - log(delta)
        ranges = [V > 0, L >= 0, *CONFIDENCE, n >= 0, c >= 1]
        signs = p.lemma(all_of(GHOST_VARIANCE > 0, minimum(V, 1) > 0, bare > 0), given=ranges)
        spent = p.lemma(eq(exp(L) * (2 * exp(-bare) / minimum(V, 1)), delta), given=ranges)
        signs, spent = (p.use(each.at(values), by=known) for each in (signs, spent))
        sizes = [tapered, signs]
        if variance in tail.free:
            sizes.append(p.use(other_weights.variance.at(on_array), by=tapered))
        if largest in tail.free:
            below = p.use(is_peak.at({n: 0}), by=known)
            sizes.append(
                p.use(other_weights.inflated.at({**values, largest: peak}), by=[*known, below])
            )
        solved = p.have(rare) if inverse is None else p.use(inverse.step.at(inflated), by=sizes)
        each = p.use(premise.at(on_array), by=[*sizes, solved])
        everywhere = p.have(substitute(any_tail.RARE, values), by=[each, solved])
        return [p.use(any_tail.any_tail.at(values), by=[*known, *sizes, solved, everywhere]), spent]

    exceeded = any_tail.SOME_EXCEEDS
    unsolved = [x > 0, rare] if inverse is None else []
    kappa = root + margin if values[t].value == 0 else root + margin + values[t]
    step = _step([*given, *ranges, *unsolved], substitute(exceeded <= delta, values), argument)
    step.despite = [premise]  # with a false tail, the result still shows what would follow
    return Bound(step, kappa, rare if unsolved else None)
