"""The closed form of a product that telescopes, from which that of an infinite one follows."""

import sympy

from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, eq, function
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import atoms, parts
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError
from vcforget.tactics import lemmas, polynomials
from vcforget.tactics.context import Context
from vcforget.tactics.loop import subgoal

_MAX_PARTS, _MAX_DEGREE, _PRICE = 20, 8, 60


def closed_form(context: Context, atom: Term) -> Fact:
    """By induction on its last index, which is a variable that the context does not mention."""
    body, low, n = atom.args
    factor = body(n + 1)
    is_small = len(parts(factor)) <= _MAX_PARTS and polynomials.degree(factor) <= _MAX_DEGREE
    if n in body.free or n in low.free or atoms(factor) or not is_small:
        raise context.stuck(FALSE)
    context.budget.spend(_PRICE)
    bridge = Bridge()
    e, k, first = map(bridge.to_sympy, (body(n), n, low))
    last = sympy.Dummy(integer=True, positive=True)
    found = sympy.product(sympy.factor(e), (k, first, last))
    found = sympy.gammasimp(found.rewrite(sympy.gamma))
    with context.expecting(FALSE, UntranslatableError):
        value = function(n, bridge.to_term(found.subs(last, k)))
    empty = lemmas.axiom("product_empty", F=body, m=low, n=low - 1)
    claim = function(n, eq(atom, value(n)))
    base = context.conclude(claim(low - 1), empty, subgoal(context, eq(value(low - 1), 1)))
    onwards = context.supposing(low - 1 <= n)
    grows = subgoal(onwards, eq(value(n + 1), value(n) * factor))
    longer = lemmas.axiom("product_next", F=body, m=low, n=n)
    step = onwards.supposing(claim(n)).conclude(claim(n + 1), grows, longer)
    return lemmas.induction(context, claim(n), n, low - 1, base, step)
