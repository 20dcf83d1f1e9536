"""∞ − ∞ and 0·∞. Each sum gives up its leading term, and what is left is a race between factors.

A term is wild if it tends to 0, to ±∞ or to nothing that is known, and otherwise steady.
"""

from collections import Counter
from fractions import Fraction
from functools import partial

from vcforget.kernel import facts
from vcforget.kernel.errors import MalformedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import FALSE, eq, exp, function, log, sqrt
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax.constructs import ABOVE, End
from vcforget.syntax.matching import atoms, is_atom, parts, replace
from vcforget.tactics import lemmas, polynomials, rewriting
from vcforget.tactics.calculus import hopital
from vcforget.tactics.calculus.laws import EPSILON
from vcforget.tactics.calculus.limits import Limits, Tends
from vcforget.tactics.calculus.tails import Tail
from vcforget.tactics.context import attempt
from vcforget.tactics.lemmas import u, x, y
from vcforget.tactics.polynomials import Powers, multiplied

_ZERO = term(0)


def over_the_reals(limits: Limits, t: Term) -> Tends:
    """Derivatives need a real variable."""
    if limits.x.sort != INT:
        raise limits.context.stuck(FALSE)
    real = limits.context.fresh(variable("r°"), t)
    with limits.context.expecting(FALSE, MalformedError):  # some place needs an integer
        curve = replace(t, limits.x, real)
    found = Limits(Tail(limits.context, real), limits.methods).of(curve)
    event = limits.tail.supposing(EPSILON > 0).from_reals(found.within(EPSILON), real)
    return Tends(t, found.value, event.fact)


def resolved(limits: Limits, t: Term) -> Tends:
    if t.op not in ("add", "sub", "mul", "div"):
        raise limits.context.stuck(FALSE)
    plainer, reasons = rewriting.rewritten(t, lambda part: attempt(_in_scales, limits, part))
    if plainer is not t:
        return limits.like(t, limits.of(plainer), *reasons)
    steady, wild = _separated(limits, t)
    found = [limits.of(steady), _raced(limits, wild)]
    return limits.rearranged(t, limits.by_laws(steady * found[1].term, found))


def _value(limits: Limits, t: Term) -> End | None:
    return None if (found := attempt(limits.of, t)) is None else found.value


def _is_wild(limits: Limits, t: Term) -> bool:
    return limits.x in t.free and (not isinstance(end := _value(limits, t), Term) or end is _ZERO)


def _in_scales(limits: Limits, t: Term) -> rewriting.Rewritten | None:
    """A wild exponential, logarithm or root, with all that is steady taken out of it."""
    if t.op not in ("exp", "log", "sqrt") or not _is_wild(limits, t):
        return None
    if t.op == "exp" or (t.op, t.args[0].op) == ("log", "exp"):
        return limits.normaliser.equation(t)
    if not _is_wild(limits, inside := t.args[0]):
        return None
    steady, wild = _separated(limits, inside)
    if t.op == "sqrt":
        rule = _root(u=inside, x=steady, y=(core := multiplied(1, wild)))
        same = limits.normaliser.identity(inside, steady * core)
        return rule.claim.args[1], [rule, *same, *map(limits.later, rule.given[1:])]
    powers = wild if steady is term(1) else [(steady, 1), *wild]
    return None if [n for _, n in powers] == [1] else _logarithm(limits, inside, powers)


@lemmas.lemma(eq(u, x * y), x > 0, y > 0, claim=eq(sqrt(u), sqrt(x) * exp(log(y) / 2)))
def _root() -> list[Fact]:
    half = log(y) / 2
    roots = [lemmas.axiom("square_root", x=radicand) for radicand in (u, x)]
    whole = [
        lemmas.axiom("exp_log", x=y),
        facts.congruence(function(u, exp(u)), half + half, log(y)),
    ]
    return [*roots, *whole, lemmas.axiom("exp_sum", x=half, y=half), lemmas.exp_sign(x=half)]


def _logarithm(limits: Limits, t: Term, powers: Powers) -> rewriting.Rewritten:
    signs = [limits.later(factor > 0) for factor, _ in powers]
    total, reasons = limits.normaliser.logarithm(t, powers)
    return total, [*signs, *reasons]


def _separated(limits: Limits, t: Term) -> tuple[Term, Powers]:
    """A steady term and powers of wild ones, positive where their sign is known, that make `t`."""
    constant, powers = polynomials.factors(t)
    counts = Counter[Term]()
    for factor, n in powers:
        counts.update({part: n * k for part, k in _by_leading_term(limits, factor)})
    steady, wild = list[tuple[Term, int]](), list[tuple[Term, int]]()
    for part, n in counts.items():
        if n and _is_wild(limits, part):
            may_be_negative = not is_atom(part) or part.op == "log"
            if may_be_negative and attempt(limits.holds, part < 0) is not None:
                part, constant = -part, constant * Fraction(-1) ** n
            wild.append((part, n))
        elif n:
            steady.append((part, n))
    return multiplied(constant, steady), wild


def _by_leading_term(limits: Limits, t: Term) -> Powers:
    """A polynomial as its largest product of wild parts, times a sum that has a finite limit."""
    scales = [part for part in polynomials.unknowns(t) if _is_wild(limits, part)]
    groups = polynomials.grouped(t, scales) if scales else []

    def over(scale: Term) -> Term:
        first, *others = (size * polynomials.factored(each / scale) for size, each in groups)
        return sum(others, first)

    candidates = sorted((each for _, each in groups), key=lambda each: -len(atoms(each)))
    for leading in candidates if groups[1:] else ():
        ratios = (polynomials.factored(each / leading) for each in candidates)
        if all(isinstance(_value(limits, ratio), Term) for ratio in ratios):
            powers = polynomials.factors(leading)[1]
            if _value(limits, over(leading)) is _ZERO:  # a small divisor would spoil its slope
                powers = [(f, n) for f, n in powers if _value(limits, f) is not _ZERO]
            return [*powers, (over(multiplied(1, powers)), 1)]
    return [(t, 1)]


def _raced(limits: Limits, powers: Powers) -> Tends:
    """A product of wild factors, of which some may tend to 0 and some to ∞."""
    t, values = multiplied(1, powers), [_value(limits, factor) for factor, _ in powers]
    small = [
        (f, n) for (f, n), end in zip(powers, values, strict=True) if (end is _ZERO) == (n > 0)
    ]
    large = [pair for pair in powers if pair not in small]
    is_race = small and large and None not in values and limits.x.sort != INT
    ways = [partial(_by_slopes, limits, t, small, large) if is_race else partial(limits.of, t)]
    if any(factor.op == "exp" for factor, _ in powers) and (is_race or None in values):
        ways.insert(any(end is not ABOVE for end in values), partial(_in_logs, limits, t, powers))
    return limits.first(ways)


def _in_logs(limits: Limits, t: Term, powers: Powers) -> Tends:
    """A product is the exponential of a sum, whose terms are on a smaller scale."""
    total, reasons = _logarithm(limits, t, powers)
    reasons += [lemmas.axiom("exp_log", x=t), facts.congruence(function(u, exp(u)), log(t), total)]
    return limits.like(t, limits.of(exp(total)), *reasons)


def _by_slopes(limits: Limits, t: Term, small: Powers, large: Powers) -> Tends:
    """As 0/0 or as ∞/∞, whichever has the simpler ratio of slopes."""
    forms = ((small, large), (large, small))
    quotients = [(multiplied(1, a), multiplied(1, [(f, -n) for f, n in b])) for a, b in forms]

    def weight(pair: tuple[Term, Term]) -> int:
        ratio = hopital.ratio_of_slopes(limits, *pair)
        return polynomials.degree(ratio) + 3 * len(atoms(ratio)) + len(parts(ratio)) // 8

    return limits.rearranged(t, hopital.quotient(limits, *min(quotients, key=weight)))
