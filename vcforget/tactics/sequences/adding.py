"""From what holds at an arbitrary index of a range to what holds of the sums over it."""

from collections.abc import Sequence

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import function
from vcforget.kernel.terms import Term, term
from vcforget.tactics import functional_lemmas
from vcforget.tactics.context import Context
from vcforget.tactics.sequences.indices import Span
from vcforget.tactics.sum_lemmas import applied

Combination = Sequence[tuple[Term, Term]]  # each coefficient, with what it multiplies


def combined(parts: Combination) -> Term:
    merged = term(0)
    for coefficient, part in parts:
        merged = coefficient * part + merged
    return merged


def added(context: Context, span: Span, i: Term, parts: Combination, pointwise: Fact) -> Fact:
    """That Σ c·sum(f) is 0 or at least 0, from the same of Σ c·f, which `pointwise` claims."""
    ends, zero = {"m": span.low, "n": span.high}, function(i, 0)
    rules = [functional_lemmas.sum_constant(c=0, **ends)]
    for place, (coefficient, body) in enumerate(parts):
        bodies = {"F": function(i, body), "G": function(i, combined(parts[:place]))}
        rules.append(functional_lemmas.sum_linear(c=coefficient, **bodies, **ends))
    whole, relation = function(i, combined(parts)), pointwise.claim.op
    for small, large in [(zero, whole), (whole, zero)][: 1 + (relation == "eq")]:
        rule = functional_lemmas.sum_monotone(F=small, G=large, **ends)
        rules.append(applied(context, rule, i, pointwise))
    sums = combined([(coefficient, span.total(body, i)) for coefficient, body in parts])
    return context.conclude(Term(relation, sums, 0), *rules)
