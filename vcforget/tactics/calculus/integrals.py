"""An integral against the rise of a function whose slope is the integrand, or a bound on it."""

from contextlib import suppress

from vcforget.kernel import facts
from vcforget.kernel.definedness import defined
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function, iff, maximum, minimum
from vcforget.kernel.terms import Term
from vcforget.syntax.matching import parts, replace
from vcforget.tactics import lemmas, prover
from vcforget.tactics.calculus import antiderivatives
from vcforget.tactics.calculus.tails import obtaining
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import x, y
from vcforget.tactics.prover import Tactic
from vcforget.tactics.screening import looks_false
from vcforget.tactics.search import cases, ranges, solving


def shown(context: Context, goal: Term, rest: Tactic) -> Fact:
    with suppress(StuckError):
        return prover.side_condition(context, goal)
    return rest(context, goal, ())


def compared(context: Context, atom: Term, op: str, rising: Term, rest: Tactic) -> Fact:
    """From low < high, the integral is to the rise of `rising` as the integrand is to its slope."""
    curve, low, high = atom.args
    theorem = facts.integration(curve, rising, low, high)
    goal = Term(op, atom, rising(high) - rising(low))

    def between(inner: Context, point: Term) -> Fact:
        gap = theorem.claim.args[0](point).args[-1].args[1].args[0]
        plain = context.supposing(low < point, point < high)
        sign = rest(plain, Term(op, *gap.args), ())
        return inner.conclude(goal, sign, _same_sign(x=gap, y=high - low))

    conditions = [shown(context, p, rest) for p in theorem.given]
    return context.conclude(
        goal, theorem, obtaining(context, theorem.claim, goal, between), *conditions
    )


@lemmas.lemma(y > 0, claim=iff(x * y > 0, x > 0) & iff(x * y < 0, x < 0))
def _same_sign() -> list[Fact]:
    return []


def split(context: Context, curve: Term, low: Term, middle: Term, high: Term, rest: Tactic) -> Fact:
    rule = facts.integral_split(curve, low, middle, high)
    return context.conclude(rule.claim, rule, *(shown(context, p, rest) for p in rule.given))


def in_any_order(context: Context, atom: Term, op: str, rising: Term, rest: Tactic) -> Fact:
    """The same wherever the ends lie. If they are reversed, the integrand needs the other order."""
    curve, low, high = atom.args
    goal, found = Term(op, atom, rising(high) - rising(low)), []
    mirrored = {"le": "ge", "ge": "le", "lt": "gt", "gt": "lt"}.get(op, op)
    for case in (low < high, low > high, eq(low, high)):
        with suppress(StuckError):
            found.append(prover.side_condition(context, ~case))
            continue
        inner = context.supposing(case)
        if case.op == "lt":
            found.append(compared(inner, atom, op, rising, rest))
            continue
        reasons = [split(inner, curve, low, low, low, rest)]
        if case.op == "gt":
            backwards = Term("integral", curve, high, low)
            reasons.append(compared(inner, backwards, mirrored, rising, rest))
            reasons.append(split(inner, curve, low, high, low, rest))
        else:
            end = context.fresh(x, atom)
            so_far = function(end, Term("integral", curve, low, end))
            reasons += [facts.congruence(each, low, high) for each in (so_far, rising)]
        found.append(inner.conclude(goal, *reasons))
    return context.conclude(goal, *found)


def exactly(context: Context, atom: Term, rest: Tactic) -> Fact:
    """An equation between the integral and a closed form."""
    curve, low, high = atom.args
    z = context.fresh(curve.args[0], atom)
    within, body = context.supposing(*_inside(context, z, low, high)), curve(z)
    while (
        kink := next((p for p in parts(body) if z in p.free and cases.branches(p)), None)
    ) is not None:
        for case, value in cases.branches(kink):
            if not looks_false(within, case):
                body = replace(body, kink, value)
                break
        else:
            return _in_two(context, atom, z, cases.branches(kink)[0][0], rest)
    return in_any_order(
        context, atom, "eq", function(z, antiderivatives.propose(within, body, z)), rest
    )


def _inside(context: Context, z: Term, low: Term, high: Term) -> list[Term]:
    if ranges.follows(context, low <= high):
        return [low < z, z < high]
    return [minimum(low, high) < z, z < maximum(low, high)]


def _in_two(context: Context, atom: Term, z: Term, case: Term, rest: Tactic) -> Fact:
    """On either side of a point at which an absolute value, a maximum or a minimum turns."""
    curve, low, high = atom.args
    for middle in solving.zeros(case.args[0] - case.args[1], z):
        inside = (low <= middle) & (middle <= high)
        if middle not in (low, high) and not looks_false(context, defined(middle) & inside):
            ordered = shown(context, inside, rest)
            inner = context.supposing(inside)
            pieces = [Term("integral", curve, *ends) for ends in ((low, middle), (middle, high))]
            first, second = (exactly(inner, piece, rest) for piece in pieces)
            whole = eq(atom, first.claim.args[1] + second.claim.args[1])
            joined = split(inner, curve, low, middle, high, rest)
            return context.conclude(whole, ordered, first, second, joined)
    raise context.stuck(atom)
