"""Series that telescope, perhaps but for a multiple of the series of exp or of log."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from vcforget.kernel.axioms import F, c, i, k, m
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function, summable
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.matching import atoms
from vcforget.tactics import functional_lemmas, neighbours, polynomials, prover, sum_lemmas
from vcforget.tactics.context import Context, eliminate
from vcforget.tactics.lemmas import at, axiom, n, x
from vcforget.tactics.polynomials import UnsuitedError
from vcforget.tactics.screening import looks_false
from vcforget.tactics.sequences.indices import entered
from vcforget.tactics.sum_lemmas import each, for_each, instance, j
from vcforget.tactics.sums import decay, gosper, power_series, summands

_PAST_POLES = 13  # further than any root of a divisor that Gosper's algorithm is given


@dataclass(frozen=True)
class _Piece:
    """A part of the G whose steps are the terms, and a bound on its product with the index."""

    value: Term
    bound: Callable[[Context], Fact]


def closed_form(context: Context, atom: Term) -> Fact:
    """That the series converges, and to what."""
    context.budget.spend(summands.PROPOSAL)
    index, (body, low) = entered(context, atom)[1], atom.args
    summand = neighbours.decided(context.supposing(low <= index), body(index))[0]
    if any(atom.op == "binomial" for atom in atoms(summand)):
        summand = neighbours.related(context.supposing(low <= index), summand)[0]
    pieces = [p for a in gosper.addends(summand, index) for p in _pieces(a, index, low)]
    whole = function(index, gosper.added(piece.value for piece in pieces))
    steps = axiom("series_telescoping", F=body, G=whole, m=low).given[0]
    stepping = summands.termwise(context, steps, summands.by_identity)
    start = abs(low) + _PAST_POLES
    later = context.supposing(start <= index)
    small = decay.plus(later, [piece.bound(later) for piece in pieces])
    small = decay.restated(later, small, whole(index) * index)
    rule = axiom("series_telescoping", F=body, G=whole, m=low, k=start, c=small.claim.args[1])
    value, reasons = neighbours.related(context, rule.claim.args[1].args[1])
    reasons += [rule, stepping, context.closing(small, index, start <= index)]
    return context.conclude(Term("summable", body, low) & eq(atom, value), *reasons)


def _pieces(addend: gosper.Addend, index: Term, low: Term) -> list[_Piece]:
    geometric = addend.only("pow", "exp")
    ratio, shift = geometric.ratio(index), _shift(addend, index)
    if addend.only("factorial", "pow", "exp").powers != addend.powers:
        raise UnsuitedError("its terms are not powers")
    if shift is None or not addend.powers:
        return [_plain_piece(gosper.antidifference(addend, index), index, low)]
    count, is_exp = neighbours.tidy(index + shift)[0], addend.powers != geometric.powers
    multiple, rest = gosper.reduced(addend, index, term(1) if is_exp else 1 / count)
    pieces = [_plain_piece(rest, index, term(-shift) if is_exp else low)]
    if multiple != term(0):
        size = -multiple * substitute(geometric.atoms, {index: -shift})
        rule = power_series.exp_remainder() if is_exp else power_series.log_remainder()
        rule = at(rule, x=ratio, n=count - 1)
        by = partial(
            _exp_left if is_exp else _log_left, rule=rule, index=index, ratio=ratio, count=count
        )
        left = decay.bounded(rule) if is_exp else rule.claim.args[0].args[0].args[0]
        pieces.append(_Piece(size * left, lambda c: decay.times(c, decay.constant(c, size), by(c))))
    return pieces


def _shift(addend: gosper.Addend, index: Term) -> int | None:
    """The s of its divisor (index + s)!, or else the least s of a divisor index + s."""
    match addend.only("factorial").powers:
        case []:
            divisors = [f for f, power in polynomials.factors(addend.coefficient)[1] if power < 0]
            shifts = [s for f in divisors if (s := neighbours.whole_number(f - index)) is not None]
            return min(shifts, default=None)
        case [(atom, -1)] if (shift := neighbours.whole_number(atom.args[0] - index)) is not None:
            return shift
    raise UnsuitedError("not the factorial of the series of exp")


def _plain_piece(addend: gosper.Addend, index: Term, origin: Term) -> _Piece:
    if addend.whole == term(0):
        return _Piece(term(0), lambda context: decay.constant(context, term(0)))
    scaled = gosper.Addend(addend.coefficient * index, addend.powers)
    return _Piece(addend.whole, lambda context: decay.of_addend(context, scaled, index, origin))


def _log_left(context: Context, *, rule: Fact, index: Term, ratio: Term, count: Term) -> Fact:
    shrinks = prover.discharged(context, rule)
    (size, steps), most = shrinks.claim.args[0].args, shrinks.claim.args[1]
    scaled = at(
        Context((n >= 0, abs(x) * n <= c)).solve(abs(x * n) <= c), x=size.args[0], n=steps, c=most
    )
    weighted = context.conclude(scaled.claim, scaled, shrinks)
    return decay.times(context, weighted, decay.of_rational(context, index / count, index))


def _exp_left(context: Context, *, rule: Fact, index: Term, ratio: Term, count: Term) -> Fact:
    shrinks = prover.discharged(context, rule)
    left, (most, following) = decay.bounded(rule), shrinks.claim.args[1].args
    (addend,) = gosper.addends(
        substitute(power_series.EXP_TERM, {x: ratio, j: count}) * index, index
    )
    small = decay.restated(
        context,
        decay.of_addend(context, addend, index, neighbours.tidy(index - count)[0]),
        following.args[0] * index,
    )
    a, b = power_series.t, power_series.size
    chained = Context((abs(a) <= x * abs(b), abs(b * n) <= c, x >= 0)).solve(abs(a * n) <= x * c)
    chained = at(chained, t=left, size=following.args[0], x=most, n=index, c=small.claim.args[1])
    return context.conclude(
        chained.claim, chained, shrinks, small, prover.side_condition(context, most >= 0)
    )


def divergence(context: Context, atom: Term, by: summands.Prover) -> Fact:
    """That a series does not converge, since its terms are at least a multiple of 1/i."""
    index, (body, low) = entered(context, atom)[1], atom.args
    for start in (abs(low) + 1, abs(low) + 100):
        later = context.supposing(start <= index)
        for size in (term(1), term(-1), term(1) / 1000, term(-1) / 1000):
            if not looks_false(later, 1 / index <= body(index) / size):
                rule = at(_above_harmonic(), F=body, m=low, k=start, c=1 / size)
                return summands.applied(context, rule, by)
    raise context.stuck(atom)


@cache
def _above_harmonic() -> Fact:
    """The terms of 1/i from n to 2n add up to 1/2 or more, however late n is."""
    above, terms = each(1 / i <= c * F(i), k, None), function(i, 1 / i)
    converges = summable(F(i), i, m)
    context = Context((m <= k, k >= 1, above, converges))
    positive = Context((i >= 1,)).solve(1 / i > 0)
    reasons = [axiom("series_split", n=k - 1), functional_lemmas.series_zero(m=k)]
    reasons.append(axiom("series_linear", G=function(i, 0), m=k))
    rule = axiom("series_dominated", F=terms, G=function(i, c * F(i) + 0), m=k)
    reasons += [rule, for_each(context, rule.given[1], instance(above), positive)]
    close = axiom("series_limit", F=terms, m=k, c=term(1) / 2)
    late = context.supposing(close.claim.args[0](n))
    partial_sum = at(sum_lemmas.series_above(), F=terms, m=n, n=2 * n)
    block = sum_lemmas.telescoping["ge"](F=terms, G=function(i, i / (2 * n)), m=n, n=2 * n)
    steps = summands.applied(Context((n >= 1,)), block, prover.prove)
    size = Context((n >= 1,)).solve(block.claim.args[1] * 2 >= 1)
    inside = [partial_sum, for_each(late, partial_sum.given[1], positive), steps, size]
    inside.append(axiom("series_split", F=terms, m=k, n=n - 1))
    absurd = eliminate(
        context, close.claim, n, ~converges, late.conclude(~converges, *reasons, *inside)
    )
    return Context(context.given[:3]).conclude(
        ~converges, context.conclude(~converges, *reasons, close, absurd)
    )
