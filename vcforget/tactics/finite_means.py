"""That a mean is finite, from the form of its term and what is known of the parts."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.axioms import c, i, k, m, n
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import bounded, forall, function, implies, integrable, ne, total
from vcforget.kernel.sorts import INT, REAL, Law, Sort
from vcforget.kernel.terms import Operand, Term, fresh, substitute, term, variable
from vcforget.syntax.matching import match
from vcforget.tactics.context import Context, StuckError, eliminate
from vcforget.tactics.lemmas import at, axiom, induction

_KEEP_FINITE = ("neg", "abs", "add", "sub", "max", "min")


def as_told(context: Context, goal: Term) -> Fact:
    """From a hypothesis or an earlier line that says so, perhaps of each index or each rate."""
    sources = [(p, ()) for p in context.given] + [(f.claim, (f,)) for f in context.known]
    for claim, source in sources:
        for values in _concluding(claim, goal, ()):
            with suppress(StuckError):
                return context.conclude(goal, *source, *_specialised(claim, values))
    raise context.stuck(goal)


def _concluding(claim: Term, goal: Term, holes: tuple[Term, ...]) -> Iterator[dict[Term, Term]]:
    """Values for the variables under ∀ at which the claim concludes the goal."""
    if claim.op == "forall":
        yield from _concluding(claim.args[0].args[1], goal, (*holes, claim.args[0].args[0]))
    elif claim.op in ("and", "implies"):
        for part in claim.args[claim.op == "implies" :]:
            yield from _concluding(part, goal, holes)
    elif claim.op == goal.op and (values := match(claim, goal, holes)) is not None:
        yield values


def _specialised(claim: Term, values: dict[Term, Term]) -> Iterator[Fact]:
    if claim.op == "forall" and (bound := claim.args[0].args[0]) in values:
        yield (instance := facts.specialise(claim.args[0], values[bound]))
        yield from _specialised(instance.claim, values)
    elif claim.op in ("and", "implies"):
        for part in claim.args[claim.op == "implies" :]:
            yield from _specialised(part, values)


def by_parts(context: Context, goal: Term, prove: Callable[[Context, Term], Fact]) -> Fact:
    """Sums, extremes and bounded multiples of terms with finite means have finite means."""
    for rule in _rules(*goal.args):
        with suppress(StuckError):
            return context.conclude(goal, rule, *(prove(context, need) for need in rule.given))
    raise context.stuck(goal)


def _rules(law: Term, variate: Term) -> Iterator[Fact]:
    z, body = variate.args
    if body.op == "sum" and z not in (body.args[1] + body.args[2]).free:
        summand, low, high = body.args
        index = fresh(summand.args[0], body, z)
        each = function(index, function(z, summand(index)))
        yield at(_sum(z.sort), law=law, T=each, m=low, n=high)
    elif body.op in _KEEP_FINITE:
        parts = {name: function(z, part) for name, part in zip("XY", body.args, strict=False)}
        yield at(_combined(z.sort, body.op), law=law, **parts)
    elif body.op == "mul":
        left, right = (function(z, factor) for factor in body.args)
        yield at(_scaled(z.sort, is_left=True), law=law, X=right, Y=left)
        yield at(_scaled(z.sort, is_left=False), law=law, X=left, Y=right)
    elif body.op == "div" and z not in body.args[1].free:
        yield at(_divided(z.sort), law=law, X=function(z, body.args[0]), c=body.args[1])


class _Space:
    """Variables for the rules above, which are proved once for each sort of sample."""

    def __init__(self, sort: Sort) -> None:
        self.z, self.law = variable("z", sort), variable("law", Law(sort))
        self.X, self.Y = (variable(name, (sort, REAL))(self.z) for name in "XY")

    def finite(self, body: Operand) -> Term:
        return integrable(self.law, self.z, body)

    def _axiom(self, name: str, X: Operand, Y: Operand, **more: Operand) -> Fact:
        return axiom(name, law=self.law, X=function(self.z, X), Y=function(self.z, Y), **more)

    def below(self, context: Context, body: Term, size: Term, *why: Fact) -> list[Fact]:
        """That the body's mean is finite if the size's is."""
        smaller = context.solve(abs(body) <= abs(size), *why)
        return [self._axiom("integrable_dominated", body, size), context.closing(smaller, self.z)]

    def linear(self, factor: Operand, X: Operand, Y: Operand) -> Fact:
        return self._axiom("expectation_linear", X, Y, c=factor)

    def constant(self) -> list[Fact]:
        rule = axiom("integrable_bounded", law=self.law, X=function(self.z, 0))
        return [rule, facts.boundedness(term(0), self.z)]


@cache
def _combined(sort: Sort, op: str) -> Fact:
    space = _Space(sort)
    parts = [space.X] if op in ("neg", "abs") else [space.X, space.Y]
    context, body = Context(tuple(map(space.finite, parts))), Term(op, *parts)
    first, last = abs(parts[0]), abs(parts[-1])
    sizes = [fact for part in parts for fact in space.below(context, abs(part), part)]
    smaller = space.below(context, body, 1 * first + last)
    return context.conclude(space.finite(body), *sizes, space.linear(1, first, last), *smaller)


@cache
def _scaled(sort: Sort, *, is_left: bool) -> Fact:
    space = _Space(sort)
    X, Y, is_bounded = space.X, space.Y, bounded(space.Y, space.z)
    body = Y * X if is_left else X * Y
    outer, within = Context((space.finite(X),)), is_bounded.args[0](c)
    inner, goal = outer.supposing(within), space.finite(body)
    smaller = space.below(inner, body, c * X + 0, facts.specialise(within.args[0], space.z))
    shown = inner.conclude(goal, *smaller, space.linear(c, X, 0), *space.constant())
    either = eliminate(outer, is_bounded, c, goal, shown)
    return Context((is_bounded, space.finite(X))).conclude(goal, either)


@cache
def _divided(sort: Sort) -> Fact:
    space = _Space(sort)
    context = Context((space.finite(space.X), ne(c, 0)))
    smaller = space.below(context, space.X / c, 1 / c * space.X + 0)
    multiple = space.linear(1 / c, space.X, 0)
    return context.conclude(space.finite(space.X / c), *smaller, multiple, *space.constant())


@cache
def _sum(sort: Sort) -> Fact:
    space = _Space(sort)
    summand = function(i, variable("T", (INT, (sort, REAL)))(i, space.z))
    each = forall(i, implies((m <= i) & (i <= n), space.finite(summand(i))))
    context, so_far = Context((each,)), function(k, total(summand(i), i, m, k))
    claim = implies(k <= n, space.finite(so_far(k)))
    empty, longer = axiom("sum_empty", F=summand, n=m - 1), axiom("sum_next", F=summand, n=k)
    none = space.below(context, so_far(m - 1), term(0), empty)
    base = context.conclude(substitute(claim, {k: m - 1}), *none, *space.constant())
    onwards = context.supposing(m - 1 <= k, claim)
    step = onwards.conclude(
        substitute(claim, {k: k + 1}),
        facts.specialise(each.args[0], k + 1),
        space.linear(1, so_far(k), summand(k + 1)),
        *space.below(onwards, so_far(k + 1), 1 * so_far(k) + summand(k + 1), longer),
    )
    shown = at(induction(context, claim, k, m - 1, base, step), k=n)
    return Context((m <= n + 1, each)).conclude(space.finite(so_far(n)), shown)
