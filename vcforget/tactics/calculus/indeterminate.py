"""Rewriting ∞ − ∞ and 0·∞ until the laws of limits apply."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import eq, exp, function, log, sqrt
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, term, variable
from vcforget.syntax.matching import atoms, parts, replace
from vcforget.tactics import lemmas, polynomials
from vcforget.tactics.calculus import hopital
from vcforget.tactics.calculus.laws import EPSILON
from vcforget.tactics.calculus.limits import Limits, Tends
from vcforget.tactics.calculus.proposals import GIVING_UP, Powers, addends, factored, multiplied
from vcforget.tactics.calculus.tails import Tail
from vcforget.tactics.lemmas import u
from vcforget.tactics.rewriting import rewrite

_ZERO = term(0)


def over_the_reals(limits: Limits, t: Term) -> Tends:
    """Derivatives need a real variable."""
    if limits.x.sort != INT:
        raise limits.context.stuck(t)
    real = limits.context.fresh(variable("r°"), t)
    found = limits.over(Tail(limits.context, real)).of(replace(t, limits.x, real))
    event = limits.tail.supposing(EPSILON > 0).from_reals(found.within(EPSILON), real)
    return Tends(t, found.value, event.fact)


def resolved(limits: Limits, t: Term) -> Tends:
    if t.op not in ("add", "mul", "div"):
        raise limits.context.stuck(t)
    for part in (atom for atom in atoms(t) if limits.x in atom.free):
        limits.of(part)  # nothing here helps with an atom that has no limit
    for attempt in _attempts(limits, t):
        with suppress(*GIVING_UP):
            return attempt()
    raise limits.context.stuck(t)


def _attempts(limits: Limits, t: Term) -> Iterator[Callable[[], Tends]]:
    constant, powers = factored(t, limits.x)
    if [n for _, n in powers] != [1]:
        yield partial(_product, limits, t, constant, powers)
    elif len([*addends(whole := powers[0][0])]) < len([*addends(t)]) or t.op != "add":
        yield partial(limits.rearranged, t, multiplied(constant, [(whole, 1)]))
    if t.op == "add":
        yield from (partial(way, limits, t) for way in _DIFFERENCES)


def _by_ratio(limits: Limits, t: Term) -> Tends:
    for first, second in (t.args, t.args[::-1]):
        if isinstance(limits.of(second / first).value, Term):
            return limits.rearranged(t, first * (1 + second / first))
    raise limits.context.stuck(t)


def _by_one_logarithm(limits: Limits, t: Term) -> Tends:
    """Two logarithms that cancel, as the logarithm of a quotient."""
    logs = [a for a in atoms(t) if a.op == "log" and limits.x in a.free]
    for first, second in combinations(logs, 2):
        sizes = [polynomials.leading_coefficient(t, each) for each in (first, second)]
        if (ratio := rational(polynomials.canonical(sizes[1] / sizes[0]))) is not None:
            (a,), (b,), p, q = first.args, second.args, ratio.numerator, ratio.denominator
            joined = log(a**q * b**p)
            changed, same = rewrite(t, first, (joined - p * second) / q)
            other = multiplied(*factored(changed, limits.x))
            nonzero, identity = limits.equal(changed, other)
            laws = [lemmas.log_product(x=a**q, y=b**p), lemmas.log_power(x=a, y=q)]
            events = [limits.holds(a > 0), limits.holds(b > 0), *nonzero]
            return limits.as_other(
                t, other, events, same, identity, *laws, lemmas.log_power(x=b, y=p)
            )
    raise limits.context.stuck(t)


def _under_the_logarithm(limits: Limits, t: Term) -> Tends:
    """c·log(a) + b as c·log(a·exp(b/c))."""
    for first in (a for a in atoms(t) if a.op == "log" and limits.x in a.free):
        size = polynomials.leading_coefficient(t, first)
        if limits.x not in size.free and first.args[0].op == "add":
            (a,), b = first.args, polynomials.canonical(t / size - first)
            joined = log(a * exp(b))
            nonzero, identity = limits.equal(t, size * (first + b))
            laws = [lemmas.log_product(x=a, y=exp(b)), lemmas.log_exp(x=b), lemmas.exp_sign(x=b)]
            return limits.as_other(
                t, size * joined, [limits.holds(a > 0), *nonzero], identity, *laws
            )
    raise limits.context.stuck(t)


def _without_squares(limits: Limits, t: Term, whole: Term, other: Term) -> Tends:
    """`t` is `whole` by algebra, and the squares of the roots in that are their radicands."""
    events, identity = limits.equal(t, whole)
    reasons = [identity]
    for root in (a for a in atoms(other) if a.op == "sqrt" and limits.x in a.free):
        whole, same = rewrite(whole, root**2, root.args[0])
        reasons += [same, lemmas.axiom("square_root", x=root.args[0])]
        events.append(limits.holds(root.args[0] >= 0))
    return limits.as_other(t, whole, events, *reasons)


def _by_conjugate(limits: Limits, t: Term, factor: Term | None = None) -> Tends:
    """a + b as (a² − b²)/(a − b), where a has a square root."""
    terms = [*addends(t if factor is None else factor)]
    for rooted in terms:
        if terms[1:] and any(a.op == "sqrt" and limits.x in a.free for a in atoms(rooted)):
            others = [each for each in terms if each is not rooted]
            other = sum(others[1:], others[0])
            squares = [_squared(limits, each) for each in (rooted, other)]
            whole = (squares[0] - squares[1]) / (rooted - other)
            return _without_squares(
                limits, t, whole if factor is None else replace(t, factor, whole), t
            )
    raise limits.context.stuck(t)


_DIFFERENCES = (_by_one_logarithm, _by_conjugate, _by_ratio, _under_the_logarithm)


def _squared(limits: Limits, t: Term) -> Term:
    constant, powers = factored(t, limits.x)
    return multiplied(constant**2, [(factor**2, n) for factor, n in powers])


def _product(limits: Limits, t: Term, constant: Fraction, powers: Powers) -> Tends:
    """The factors with limits of their own, times those that tend to 0 or to ∞."""
    wild = [(f, n) for f, n in powers if limits.x in f.free and _is_wild(limits.of(f))]
    steady = multiplied(constant, [pair for pair in powers if pair not in wild])
    signs = [_orientation(limits, factor) if wild[1:] else 1 for factor, _ in wild]
    wild = [(f if sign > 0 else -f, n) for sign, (f, n) in zip(signs, wild, strict=True)]
    for sign, (_, n) in zip(signs, wild, strict=True):
        steady = steady if sign > 0 or n % 2 == 0 else -steady
    core = multiplied(1, wild)
    limits.remember(core, partial(_clash, limits, core, wild))
    return limits.rearranged(t, core if steady is term(1) else steady * core)


def _orientation(limits: Limits, factor: Term) -> int:
    """L'Hôpital's rule does without the sign of what is on top."""
    with suppress(*GIVING_UP):
        return limits.sign(factor)[0]
    return 1


def _is_wild(found: Tends) -> bool:
    return not isinstance(found.value, Term) or found.value is _ZERO


def _clash(limits: Limits, t: Term, powers: Powers) -> Tends:
    """A product of factors, positive where that is known, of which some tend to 0 and some to ∞."""
    small = [(f, n) for f, n in powers if (limits.of(f).value is _ZERO) == (n > 0)]
    large = [pair for pair in powers if pair not in small]
    attempts = [partial(_by_leading_term, limits, t, f) for f, _ in powers]
    attempts += [
        partial(_by_conjugate, limits, t, f) for f, _ in powers if limits.of(f).value is _ZERO
    ]
    attempts += [partial(way, limits, t, powers) for way in (_by_square, _by_logarithm)]
    forms = [(small, large), (large, small)] if limits.x.sort != INT else []
    quotients = [
        (multiplied(1, top), multiplied(1, [(f, -n) for f, n in low])) for top, low in forms
    ]
    quotients.sort(key=lambda pair: _weight(hopital.ratio_of_slopes(pair[0], pair[1], limits.x)))
    for attempt in (*attempts, *(partial(_by_slopes, limits, t, *pair) for pair in quotients[:1])):
        with suppress(*GIVING_UP):
            return attempt()
    raise limits.context.stuck(t)


def _weight(t: Term) -> int:
    return polynomials.degree(t) + 3 * len(atoms(t)) + len(parts(t)) // 8


def _by_slopes(limits: Limits, t: Term, top: Term, bottom: Term) -> Tends:
    found = hopital.quotient(limits, top, bottom)
    nonzero, identity = limits.equal(t, found.term)
    return limits.tends(t, found.value, [found.within(EPSILON), *nonzero], identity)


def _by_leading_term(limits: Limits, t: Term, factor: Term) -> Tends:
    """A sum as its largest term, times what then has a finite limit."""
    terms = [*addends(factor)]
    for leading in terms if terms[1:] else ():
        with suppress(*GIVING_UP):
            if _is_wild(limits.of(leading)):
                ratios = [multiplied(*factored(each / leading, limits.x)) for each in terms]
                if all(isinstance(limits.of(each).value, Term) for each in ratios):
                    rest = sum(ratios[1:], ratios[0])
                    if limits.of(rest).value is _ZERO:
                        break
                    name = variable("rest°")
                    constant, powers = factored(replace(t, factor, leading * name), limits.x)
                    others = multiplied(constant, [pair for pair in powers if pair[0] is not name])
                    return limits.rearranged(t, others * rest ** dict(powers)[name])
    raise limits.context.stuck(t)


def _by_square(limits: Limits, t: Term, powers: Powers) -> Tends:
    roots = [f for f, _ in powers if f.op == "sqrt"]
    if not roots:
        raise limits.context.stuck(t)
    square = multiplied(1, [(f**2, n) for f, n in powers])
    limits.remember(t**2, partial(_without_squares, limits, t**2, square, t))
    return limits.as_other(t, sqrt(t**2), [limits.holds(t > 0)], _root_of_square(x=t))


@lemmas.lemma(lemmas.x > 0, claim=eq(sqrt(lemmas.x**2), lemmas.x))
def _root_of_square() -> list[facts.Fact]:
    return [lemmas.axiom("square_root", x=lemmas.x**2)]


def _by_logarithm(limits: Limits, t: Term, powers: Powers) -> Tends:
    """With an exponential among its factors, the product is the exponential of a sum."""
    if not any(factor.op == "exp" for factor, _ in powers):
        raise limits.context.stuck(t)
    whole, exponents, reasons = term(1), [], [lemmas.log_sign(x=1)]
    for factor, n in powers:
        reasons += [lemmas.log_power(x=factor, y=n), lemmas.log_product(x=whole, y=factor**n)]
        reasons += [lemmas.log_exp(x=factor.args[0])] if factor.op == "exp" else []
        whole = whole * factor**n
        exponents.append(n * (factor.args[0] if factor.op == "exp" else log(factor)))
    power = sum(exponents[1:], exponents[0])
    nonzero, identity = limits.equal(t, whole)
    reasons += [identity, lemmas.axiom("exp_log", x=whole)]
    reasons.append(facts.congruence(function(u, exp(u)), log(whole), power))
    events = [*nonzero, *(limits.holds(factor > 0) for factor, _ in powers)]
    return limits.as_other(t, exp(power), events, *reasons)
