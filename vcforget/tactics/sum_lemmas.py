"""Facts about sums, products and series of any terms, proved from the axioms on first use."""

from collections.abc import Callable, Sequence
from functools import cache

from vcforget.kernel import facts
from vcforget.kernel.axioms import F, G, c, i, k, m, n
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, forall, function, implies, product, series, summable, total
from vcforget.kernel.terms import Operand, Term, substitute, variable
from vcforget.syntax.matching import atoms
from vcforget.tactics import functional_lemmas
from vcforget.tactics.context import Context, attempt, eliminate
from vcforget.tactics.lemmas import at, axiom, induction, u

Lemma = Callable[..., Fact]  # which gives an instance, for variables given by name
JOINS = {"sum": Term.__add__, "product": Term.__mul__}
j = variable("j", i.sort)


def each(claim: Term, low: Operand = m, high: Term | None = n) -> Term:
    """The claim for every i of a range."""
    inside = low <= i if high is None else (low <= i) & (i <= high)
    return forall(i, implies(inside, claim))


def instance(universal: Term, value: Operand = i) -> Fact:
    return facts.specialise(universal.args[0], value)


def for_each(context: Context, universal: Term, *reasons: Fact, index: Term = i) -> Fact:
    """A universal claim that follows at an arbitrary index by linear arithmetic."""
    return facts.generalise(context.conclude(universal.args[0](index), *reasons), index)


def applied(context: Context, rule: Fact, index: Term, *pointwise: Fact) -> Fact:
    """The claim of a rule whose last hypothesis, about each index, these facts show at one."""
    everywhere = for_each(context, rule.given[-1], *pointwise, index=index)
    return context.conclude(rule.claim, rule, everywhere)


def inductive(
    claim: Term,
    termwise: Term | None = None,
    helps: Callable[[], Sequence[Fact]] = tuple,
    *,
    given: Sequence[Term] = (),
) -> Lemma:
    """A lemma on the range from m to n, by induction on n, given `termwise` of every i in it.

    `helps` gives what the induction needs besides arithmetic and the definitions of the sums.
    """

    def shown(context: Context, goal: Term, *premises: Fact) -> Fact:
        linearly = attempt(context.conclude, goal, *premises)
        return context.solve(goal, *premises) if linearly is None else linearly

    @cache
    def proved() -> Fact:
        last = variable("last", n.sort)
        ranged = [] if termwise is None else [each(termwise, m, last)]
        context, whole = Context((*given, *ranged)), implies(n <= last, claim)
        own = [(t.op, dict(zip("Fmn", t.args, strict=True))) for t in atoms(claim) if t.op in JOINS]
        empty = [facts.instantiate(axiom(f"{op}_empty", **its), {n: m - 1}) for op, its in own]
        longer = [axiom(f"{op}_next", **its) for op, its in own if n in its["n"].free]
        longer += [instance(p, n + 1) for p in ranged]
        base = shown(context, substitute(whole, {n: m - 1}), *empty, *helps())
        onwards = context.supposing(m - 1 <= n, whole)
        step = shown(onwards, substitute(whole, {n: n + 1}), *longer, *helps())
        every = at(induction(context, whole, n, m - 1, base, step), last=n)
        supposed = (*given, m <= n + 1, *(substitute(p, {last: n}) for p in ranged))
        return Context(supposed).conclude(claim, every)

    return lambda **values: at(proved(), **values)


def _fold(op: str, body: Term, low: Term = m, high: Term = n) -> Term:
    return Term(op, function(i, body), low, high)


def _split(op: str) -> Lemma:
    parts = JOINS[op](_fold(op, F(i), k, m - 1), _fold(op, F(i)))
    return inductive(eq(_fold(op, F(i), k), parts), given=[k <= m])


def _moved(op: str, sign: int) -> Lemma:
    ends = (m + k, n + k) if sign > 0 else (k - n, k - m)
    claim = eq(_fold(op, G(i)), _fold(op, F(i), *ends))
    helps = tuple if sign > 0 else lambda: [at(with_one_before(op), m=ends[0], n=ends[1])]
    return inductive(claim, eq(G(i), F(sign * i + k)), helps)


@cache
def with_one_before(op: str) -> Fact:
    """The terms from m − 1 to n are the first and the others."""
    context, first = Context((m <= n + 1,)), {"m": m - 1, "n": m - 2}
    alone = eq(_fold(op, F(i), m - 1, m - 1), JOINS[op](_fold(op, F(i), m - 1, m - 2), F(m - 1)))
    reasons = [context.conclude(alone, axiom(f"{op}_next", **first)), axiom(f"{op}_empty", **first)]
    claim = eq(_fold(op, F(i), m - 1), JOINS[op](F(m - 1), _fold(op, F(i))))
    return context.solve(claim, *reasons, split[op](k=m - 1))


def _longer_power() -> list[Fact]:
    exponents = (m - 1 - m + 1, 0), (n + 1 - m + 1, n - m + 1 + 1)
    same = [facts.congruence(function(u, c**u), *pair) for pair in exponents]
    return [*same, axiom("power_next", x=c, n=n - m + 1)]


# The terms from k to n are those from k to m − 1 and those from m to n.
split = {op: _split(op) for op in JOINS}
# If G(i) = F(±i + k), then G from m to n has the terms of F over a range that is moved alike.
moved = {(op, sign): _moved(op, sign) for op in JOINS for sign in (1, -1)}
constant = {
    "sum": functional_lemmas.sum_constant,
    "product": inductive(eq(product(c, i, m, n), c ** (n - m + 1)), helps=_longer_power),
}
# A sum stands to G(n + 1) − G(m) as each F(i) stands to G(i + 1) − G(i).
telescoping = {
    op: inductive(Term(op, total(F(i), i, m, n), G(n + 1) - G(m)), Term(op, F(i), G(i + 1) - G(i)))
    for op in ("eq", "le", "ge")
}
# Terms that are not negative make a sum at least any start of it.
prefix = inductive(
    implies((m <= k + 1) & (k <= n), total(F(i), i, m, k) <= total(F(i), i, m, n)),
    F(i) >= 0,
    helps=lambda: [Context().conclude((k <= n) | (k > n))],
)


@cache
def capped() -> Fact:
    """A bound on sums of any length, from terms that past k are under the steps of some G <= 0."""
    signs = each(F(i) >= 0, m, None)
    under = each((F(i) <= G(i + 1) - G(i)) & (G(i) <= 0), k, None)
    context = Context((m <= n + 1, m <= k, signs, under))
    tail, longer = telescoping["le"](m=k), prefix(k=n, n=k - 1)
    reasons = [tail, for_each(context, tail.given[1], instance(under)), split["sum"](k=m, m=k)]
    reasons += [longer, for_each(context, longer.given[1], instance(signs))]
    reasons += [instance(under, end) for end in (k, n + 1)]
    return context.conclude(total(F(i), i, m, n) <= total(F(i), i, m, k - 1) - G(k), *reasons)


@cache
def series_capped() -> Fact:
    """A series of terms that are not negative keeps to any bound on its partial sums."""
    rule, whole = axiom("series_bounded"), series(F(i), i, m)
    context, goal = Context(rule.given), whole <= c
    close = axiom("series_limit", c=whole - c)
    reasons = [rule, axiom("series_split", n=k - 1), instance(rule.given[1], k)]
    reasons += [axiom("sum_next", n=k - 1), instance(rule.given[0], k)]
    there = context.supposing(close.claim.args[0](k)).conclude(goal, *reasons)
    return context.conclude(
        rule.claim & goal, rule, close, eliminate(context, close.claim, k, goal, there)
    )


@cache
def series_above() -> Fact:
    """A series of terms that are not negative is at least any partial sum."""
    signs = each(F(i) >= 0, m, None)
    context = Context((m <= n + 1, signs, summable(F(i), i, m)))
    rest = axiom("series_monotone", F=function(i, 0), G=F, m=n + 1)
    reasons = [rest, for_each(context, rest.given[2], instance(signs)), axiom("series_split")]
    reasons.append(functional_lemmas.series_zero(m=n + 1))
    return context.conclude(series(F(i), i, m) >= total(F(i), i, m, n), *reasons)
