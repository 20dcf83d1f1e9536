"""The ratio test, which bounds a series of any signs, and so the error of a partial sum."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from vcforget.kernel.axioms import F, i, m, n, q
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function, series, summable
from vcforget.kernel.terms import Term, substitute
from vcforget.syntax.matching import atoms
from vcforget.tactics import functional_lemmas, neighbours, polynomials, prover, sum_lemmas
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import at, axiom, lemma, u, x, y
from vcforget.tactics.screening import looks_false
from vcforget.tactics.sum_lemmas import each, for_each, instance
from vcforget.tactics.sums import gosper, summands
from vcforget.tactics.sums import series as closed


def by_tail(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    """A goal that sets a sum beside the value of its series, or that has a series of any signs."""
    plain = summands.plain(context)
    for atom in filter(summands.is_sum, atoms(goal)):
        body, low, *high = atom.args
        with suppress(StuckError):
            reasons = _partial(plain, atom, goal) if high else []
            start = neighbours.tidy(high[0] + 1)[0] if high else low
            reasons.append(bound := _by_ratio(plain, body, start))
            powers = [t.args for t in atoms(bound.claim) if t.op == "pow"]
            sizes = [at(neighbours.power_within(), x=a, y=abs(a), n=b) for a, b in powers]
            return prover.prove(context, goal, [*hints, *reasons, *sizes])
    raise context.stuck(goal)


def _partial(context: Context, atom: Term, goal: Term) -> list[Fact]:
    """The sum as the value of the series less its tail."""
    body, low, high = atom.args
    if not any(t.op in ("exp", "log", "e") for t in atoms(goal)) or high in body.free:
        raise context.stuck(goal)
    whole = closed.closed_form(context, Term("series", body, low))
    tail = Term("series", body, neighbours.tidy(high + 1)[0])
    claim = eq(atom, whole.claim.args[1].args[1] - tail)
    return [context.conclude(claim, whole, axiom("series_split", F=body, m=low, n=high))]


def _by_ratio(context: Context, body: Term, low: Term) -> Fact:
    """The largest ratio of one term to the last is the first, or else that of the powers alone."""
    index = context.fresh(body.args[0], body, low)
    inside, (addend, *others) = context.supposing(low <= index), gosper.addends(body(index), index)
    if others or not addend.powers:
        raise context.stuck(body)
    ratio = polynomials.factored(addend.whole_ratio(index))
    for most in (abs(addend.only("pow", "exp").ratio(index)), abs(substitute(ratio, {index: low}))):
        if not looks_false(inside, (abs(ratio) <= most) & (most < 1)):
            rule = at(_ratio_test(), F=body, m=low, q=most)
            reasons = [neighbours.identity(inside, body(index + 1), ratio * body(index))]
            reasons += [
                prover.prove(inside, abs(ratio) <= most),
                _shrunk(x=ratio, y=most, u=body(index)),
            ]
            steps = for_each(context, rule.given[-1], *reasons, index=index)
            first, tidied = neighbours.tidy(rule.claim)
            return context.conclude(first, rule, steps, prover.prove(context, most < 1), *tidied)
    raise context.stuck(body)


@lemma(abs(x) <= y, claim=abs(x * u) <= y * abs(u))
def _shrunk() -> list[Fact]:
    return []


@cache
def _ratio_test() -> Fact:
    shrinking, sizes = each(abs(F(i + 1)) <= q * abs(F(i)), m, None), function(i, abs(F(i)))
    context, rest = Context((q < 1, shrinking)), function(i, -(abs(F(i)) / (1 - q)))
    most = abs(F(m)) / (1 - q)
    capped = at(sum_lemmas.capped(), F=sizes, G=rest, k=m)
    steps = context.solve(capped.given[-1].args[0](i), instance(shrinking))
    reasons = [
        capped,
        for_each(context, capped.given[-1], steps),
        for_each(context, capped.given[-2]),
    ]
    whole = at(sum_lemmas.series_capped(), F=sizes, c=most)
    reasons.append(axiom("sum_empty", F=sizes, n=m - 1))
    reasons += [whole, for_each(context, whole.given[1], *reasons, index=n)]
    negated = axiom("series_linear", F=sizes, G=function(i, 0), c=-1)
    rules = [axiom("series_dominated", G=sizes), axiom("series_monotone", G=sizes)]
    rules.append(axiom("series_monotone", F=negated.claim.args[0].args[0], G=F))
    reasons += [negated, functional_lemmas.series_zero(), *rules]
    reasons += [for_each(context, rule.given[-1]) for rule in rules]
    return context.conclude(summable(F(i), i, m) & (abs(series(F(i), i, m)) <= most), *reasons)
