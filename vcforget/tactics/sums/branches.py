"""Sums whose terms have an absolute value, or other cases, of which the range leaves only one."""

from contextlib import suppress

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import parts
from vcforget.tactics import functional_lemmas, prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.rewriting import rewrite
from vcforget.tactics.search import cases
from vcforget.tactics.sums import series, summands


def closed_form(context: Context, atom: Term) -> Fact:
    """For a finite sum, a simpler sum; for a series of terms that are not negative, its value."""
    index, (body, low, *high) = summands.index_for(context, atom), atom.args
    inside = context.supposing(low <= index, *(index <= end for end in high))
    summand, reasons = _decided(inside, body(index))
    if not reasons:
        raise context.stuck(atom)
    plain, same = function(index, summand), inside.conclude(eq(body(index), summand), *reasons)

    def termwise(inner: Context, claim: Term) -> Fact:
        here = inner.given[-1].args[0 if high else 1]  # from the guard of the range
        equal = facts.instantiate(same, {index: here})
        signs = [] if high else [prover.prove(inner, plain(here) >= 0)]
        return inner.conclude(claim, equal, *signs)

    orders = (body, plain), (plain, body)
    if high:
        rules = [functional_lemmas.sum_monotone(F=f, G=g, m=low, n=high[0]) for f, g in orders]
        claim, known = eq(atom, Term("sum", plain, low, *high)), []
    else:
        known = [series.closed_form(context, Term("series", plain, low))]
        rules = [axiom("series_monotone", F=f, G=g, m=low) for f, g in orders]
        rules.append(axiom("series_dominated", F=body, G=plain, m=low))
        claim = Term("summable", body, low) & eq(atom, known[0].claim.args[1].args[1])
    each = [summands.termwise(context, rule.given[-1], termwise) for rule in rules]
    return context.conclude(claim, *known, *rules, *each)


def _decided(context: Context, t: Term) -> tuple[Term, list[Fact]]:
    for part in parts(t):
        for _, value in cases.branches(part):
            with suppress(StuckError):
                met = prover.side_condition(context, eq(part, value))
                simpler, congruence = rewrite(t, part, value)
                simpler, reasons = _decided(context, simpler)
                return simpler, [met, congruence, *reasons]
    return t, []
