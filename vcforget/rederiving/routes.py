"""From the three ingredients to a checked bound."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from vcforget.derivations import general
from vcforget.derivations.general import DEVIATION, EXAMPLE, L, N, V, chance, k, sign, t, u, x
from vcforget.derivations.paper.excess_risk import NEVER_ERRS
from vcforget.derivations.paper.normal import member
from vcforget.derivations.repaired import any_tail, consequences, other_weights, theorem_a
from vcforget.derivations.repaired.any_tail import eta
from vcforget.derivations.repaired.finite import T
from vcforget.derivations.repaired.ghosts import K
from vcforget.derivations.repaired.theorem_a import SPREAD, TAPERED, c
from vcforget.derivations.setting import CONFIDENCE, delta, i, j, n, omega, w
from vcforget.errors import InputError
from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import (
    TRUE,
    all_of,
    conjuncts,
    eq,
    exists,
    exp,
    function,
    log,
    minimum,
)
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, substitute, term
from vcforget.kernel.verdicts import Statement
from vcforget.proofs.legacy import Step
from vcforget.rederiving import own_tail
from vcforget.rederiving.ingredients import Count, G, Weights, count_from, weights_from
from vcforget.rederiving.own_tail import level
from vcforget.rederiving.reading import read
from vcforget.rederiving.result import Derivation
from vcforget.syntax.parser import parse
from vcforget.tactics.lemmas import at, log_sign
from vcforget.tactics.proof import Proof
from vcforget.tactics.search.deciding import Effort


def rederive(
    *,
    weights: Any = "exponential",
    count: Any = "sauer",
    tail: Any = "hoeffding",
    samples: int | None = None,
    given: Iterable[str] = (),
) -> Derivation:
    """Derive and check the width κ of Theorem A from other ingredients.

    weights: "exponential", "finite" (the same over finitely many samples), "window", or a SymPy
        expression in the lag `i`, which is scaled to sum to 1.
    count: "sauer" (by VC dimension), "finite" (a class of so many members), or a SymPy expression
        in `N` that bounds your class's growth function on N points.
    tail: "hoeffding", or a SymPy expression in `x` and `V` that you claim bounds the chance that a
        weighted sum of independent losses falls short of its mean by more than x.
    samples: with your own weights, use only so many. They then need no closed-form sums.
    given: ranges for other symbols in your expressions, as text, such as "0 < r < 1".
    """
    texts = [given] if isinstance(given, str) else given
    ranges = [part for text in texts for part in conjuncts(parse(text, ["h"]))]
    chosen, counted = weights_from(weights, samples, ranges), count_from(count)
    if not isinstance(tail, str) or tail != "hoeffding":
        inequality = read("tail", tail, {"x": x, "V": V}, '"hoeffding"', parameters=False)
        return _by_own_tail(chosen, counted, inequality, ranges)
    if isinstance(count, str) and count == "finite":
        return _by_union(chosen, ranges)
    return _by_theorem_a(chosen, counted, ranges)


def _step(given: Sequence[Term], claim: Term, argument: Callable[[Proof], Any]) -> Step:
    given = [*dict.fromkeys(p for p in (*given, *CONFIDENCE) if p.free)]
    example = EXAMPLE.but({c: 10, T: 5, G: 2, x: 10**9}, model=NEVER_ERRS)
    own = [p for p in given if all(v.sort in (INT, REAL) for v in p.free)]
    own = [
        p
        for p in own
        if x not in p.free and not example.shows_true(substitute(p, example.point(p.free)))
    ]
    if own:
        point = example.point([n, c])
        found = Effort().witness(
            Statement(tuple(substitute(p, point) for p in own), TRUE), "proved"
        )
        if found is None:
            raise InputError("no values of the parameters were found that meet the hypotheses")
        example = example.but(found[0])
    return Step("your.bound", "Your bound", "proved", given, claim, argument, example=example)


def _meeting_conditions(p: Proof, weights: Weights, lags: Term) -> None:
    p.keep(p.use(facts.instantiate(weights.conditions(), {n: lags})))
    p.keep(p.use(other_weights.risks_exist(a=weights.values[general.a])))


def _with_ghosts(weights: Weights, count: Count) -> tuple[dict[Term, Term], list[Term]]:
    """Values for the symbols of Theorem A, and the hypotheses that go with them."""
    lags = weights.values.get(n, n)
    points = {N: 2 * lags + c}
    values = {**weights.values, **points, L: substitute(count.logarithm, points), sign: term(1)}
    return values, [
        *weights.given,
        lags >= 0,
        c >= 1,
        *(substitute(p, points) for p in count.given),
    ]


def _by_theorem_a(weights: Weights, count: Count, ranges: Sequence[Term]) -> Derivation:
    values, given = _with_ghosts(weights, count)

    def argument(p: Proof) -> Fact:
        _meeting_conditions(p, weights, values.get(n, n))
        p.keep(*count.reasons(p, values[N]))
        return p.use(facts.instantiate(theorem_a.theorem_a(), values))

    claim = substitute(theorem_a.theorem_a.statement.claim, values)
    kappa = substitute(theorem_a.root() if values[t].value == 0 else theorem_a.width(), values)
    return Derivation(_step([*given, *ranges], claim, argument), kappa)


def _by_union(weights: Weights, ranges: Sequence[Term]) -> Derivation:
    """A finite class needs no ghost samples."""
    values = {**weights.values, sign: term(1), delta: delta / G, w: member(j)}
    fails = substitute(DEVIATION > consequences.single_width(), values)

    def argument(p: Proof) -> Fact:
        _meeting_conditions(p, weights, term(0))
        p.keep(p.have((delta / G > 0) & (delta / G < 1)))
        one = p.use(facts.instantiate(consequences.single(), values))
        events = function(j, function(omega, fails))
        return p.use(
            consequences.split_delta(law=general.SAMPLES, events=events, n=G), at(one, j=i)
        )

    claim = chance(exists(j, all_of(0 <= j, j <= G - 1, fails))) <= delta
    return Derivation(_step([*weights.given, G >= 1, *ranges], claim, argument), fails.args[1])


def _by_own_tail(weights: Weights, count: Count, tail: Term, ranges: Sequence[Term]) -> Derivation:
    values, given = _with_ghosts(weights, count)
    premise, inverse = own_tail.premise(tail), own_tail.inverse(tail)
    spread, margin = substitute(SPREAD, values), minimum(values[V], 1)
    needed = values[L] + log(2 / margin) - log(delta)
    solved = {V: spread, level: needed}
    root = x if inverse is None else substitute(inverse.statement.claim.args[0].args[0], solved)
    rare = substitute(tail, {x: root, V: spread}) <= exp(-needed)
    values |= {k: substitute(TAPERED, values), x: root, eta: margin, K: exp(-needed)}

    def argument(p: Proof) -> list[Fact]:
        _meeting_conditions(p, weights, values.get(n, n))
        p.keep(
            *count.reasons(p, values[N]),
            tapered := p.use(facts.instantiate(theorem_a.taper(), values)),
        )
        q = p.apart(V > 0, L >= 0, *CONFIDENCE, n >= 0, c >= 1)
        bare = L + log(2 / minimum(V, 1)) - log(delta)
        signs = q.have(
            all_of(SPREAD > 0, minimum(V, 1) > 0, bare > 0), log_sign(x=2 / minimum(V, 1))
        )
        spent = q.have(eq(exp(L) * (2 * exp(-bare) / minimum(V, 1)), delta))
        p.keep(*(p.use(facts.instantiate(fact, values)) for fact in (signs, spent)))
        if inverse is not None:
            p.keep(p.use(facts.instantiate(inverse(), solved)))
        scaled = substitute(any_tail.INFLATED, values)
        each = p.use(facts.instantiate(premise(), {**values, u: scaled, V: spread}), tapered)
        return [p.use(facts.instantiate(any_tail.any_tail(), values), each, p.have(rare))]

    claim = substitute(any_tail.any_tail.statement.claim.args[0] <= delta, values)
    unsolved = [x > 0, rare] if inverse is None else []
    kappa = root + margin if values[t].value == 0 else root + margin + values[t]
    return Derivation(
        _step([*given, *ranges, *unsolved], claim, argument), kappa, rare if unsolved else None
    )
