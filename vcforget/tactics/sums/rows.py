"""One term of a binomial expansion, or of the series of exp, is at most the whole."""

from collections.abc import Sequence
from functools import cache

from vcforget.kernel.axioms import k
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import exp
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import atoms
from vcforget.tactics import functional_lemmas, neighbours, prover
from vcforget.tactics.context import Context
from vcforget.tactics.lemmas import at, n, x, y
from vcforget.tactics.sums import power_series, summands


def by_one_term(context: Context, goal: Term, hints: Sequence[Fact]) -> Fact:
    found, rules = atoms(goal), []

    def raised_to(count: Term) -> list[Term]:
        powers = (atom.args for atom in found if atom.op == "pow")
        return [base for base, power in powers if neighbours.whole_number(power - count) == 0]

    for atom in found:
        if atom.op == "binomial":
            top, chosen = atom.args
            pairs = zip(raised_to(chosen), raised_to(top - chosen), strict=False)
            rules += [at(_one_term(), n=top, k=chosen, x=a, y=b) for a, b in pairs]
        if atom.op == "factorial":
            bases = (base for base in raised_to(atom.args[0]) if exp(base) in found)
            rules += [at(power_series.exp_term_bounded(), n=atom.args[0], x=a) for a in bases]
    if not rules:
        raise context.stuck(goal)
    return prover.prove(context, goal, [*hints, prover.discharged(context, rules[0])])


@cache
def _one_term() -> Fact:
    context, whole = Context((k >= 0, k <= n, x >= 0, y >= 0)), power_series.binomial_theorem()
    body = whole.claim.args[0].args[0]
    rule = functional_lemmas.sum_term(F=body, m=0)
    signs = summands.termwise(context, rule.given[1], prover.prove)
    return context.conclude(body(k) <= (x + y) ** n, whole, rule, signs)
