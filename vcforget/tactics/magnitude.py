"""Bounds on the size of a term that do not depend on some of its variables."""

from collections.abc import Callable
from dataclasses import dataclass, field

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import exp, function, maximum, total, unfold
from vcforget.kernel.solver import small_power
from vcforget.kernel.terms import Term, term
from vcforget.tactics import functional_lemmas, lemmas
from vcforget.tactics.context import Context, introduce


def is_boundedness(goal: Term) -> bool:
    """Whether the goal has the form that `language.bounded` gives."""
    if goal.op != "exists" or (inner := goal.args[0].args[1]).op != "forall":
        return False
    claim = inner.args[0].args[1]
    return claim.op == "le" and claim.args[0].op == "abs" and claim.args[1] == goal.args[0].args[0]


def boundedness(context: Context, goal: Term, prove: Callable[[Context, Term], Fact]) -> Fact:
    predicate = goal.args[0].args[1].args[0]
    over = context.fresh(predicate.args[0], goal)
    body = predicate(over).args[0].args[0]
    bound, fact = _Sizer(context, prove, (over,)).proved(body)
    return context.glue(goal, facts.generalise(fact, over), introduce(goal, bound))


@dataclass
class _Sizer:
    context: Context
    prove: Callable[[Context, Term], Fact]
    varying: tuple[Term, ...]
    reasons: list[Fact] = field(default_factory=list)

    def proved(self, t: Term) -> tuple[Term, Fact]:
        bound = self._size(t)
        return bound, self.context.glue(abs(t) <= bound, *self.reasons)

    def _size(self, t: Term) -> Term:
        if not any(v in t.free for v in self.varying):
            return abs(t)
        match t.op, *t.args:
            case (("neg" | "abs"), x):
                return self._size(x)
            case (("add" | "sub"), x, y):
                return self._size(x) + self._size(y)
            case (("max" | "min"), x, y):
                return maximum(self._size(x), self._size(y))
            case "indicator", _:
                return term(1)
            case "mul", x, y:
                return self._product(x, y)
            case "div", x, y if not any(v in y.free for v in self.varying):
                self.reasons.append(facts.congruence(function(lemmas.u, lemmas.u), t, x * (1 / y)))
                return self._product(x, 1 / y)
            case "pow", x, _ if small_power(t) == 2:
                self.reasons.append(facts.algebra(t, x * x))
                return self._product(x, x)
            case "exp", x:
                size = self._size(x)
                self.reasons += [lemmas.exp_order(x=x, y=size), lemmas.axiom("exp_positive", x=x)]
                return exp(size)
            case (("expect" | "sup"), *laws, body):
                return self._functional(t, laws, body)
            case "sum", body, low, high if not any(v in (low + high).free for v in self.varying):
                return self._sum(body, low, high)
        self.reasons.append(self.prove(self.context, abs(unfold(t)) <= 1))
        return term(1)

    def _product(self, x: Term, y: Term) -> Term:
        u, v = self._size(x), self._size(y)
        self.reasons.append(lemmas.product_size(x=x, y=y, u=u, v=v))
        return u * v

    def _functional(self, t: Term, laws: list[Term], body: Term) -> Term:
        inner = self.context.fresh(body.args[0], t, *self.varying)
        size, fact = _Sizer(self.context, self.prove, (*self.varying, inner)).proved(body(inner))
        if laws:
            rule = functional_lemmas.expectation_size(laws=laws[0], X=body, c=size)
        else:
            rule = functional_lemmas.supremum_size(H=body, c=size)
        self.reasons += [facts.generalise(fact, inner), rule]
        return size

    def _sum(self, body: Term, low: Term, high: Term) -> Term:
        i = self.context.fresh(body.args[0], body, low, high, *self.varying)
        guard = (low <= i) & (i <= high)
        size, fact = _Sizer(self.context.supposing(guard), self.prove, self.varying).proved(body(i))
        rule = functional_lemmas.sum_size(F=body, G=function(i, size), m=low, n=high)
        ordered = self.prove(self.context, low <= high + 1)
        self.reasons += [self.context.closing(fact, i, guard), rule, ordered]
        return total(size, i, low, high)
