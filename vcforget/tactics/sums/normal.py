"""The form that sums and products keep when their ranges are shifted, reversed or split.

Each is counted in the way that makes its term simplest, so that Σ x[n − i]·qⁱ becomes Σ x[i]·qⁿ⁻ⁱ.
Pieces of one that stand side by side are joined, and so is a term that stands beside its range.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, binomial, eq, forall, function, implies
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, fresh, shape, substitute, subterms, term, variable
from vcforget.syntax.matching import COMPARISONS, atoms, parts, replace, same
from vcforget.tactics import binomials, neighbours, polynomials, prover, sum_lemmas
from vcforget.tactics.context import Context, Tactic, attempt
from vcforget.tactics.lemmas import at
from vcforget.tactics.reals import ranges
from vcforget.tactics.rewriting import Normaliser, Rewritten, rewrite, rewritten
from vcforget.tactics.sequences.indices import (
    FOLDS,
    distance,
    folds,
    is_quantified,
    linear_parts,
    places,
    ranged,
    simplest,
    tidied,
)
from vcforget.tactics.sums import moves
from vcforget.tactics.sums.moves import Move

_ROUNDS = 6  # of joining pieces


def by_normal_form(context: Context, goal: Term, hints: Sequence[Fact], *, rest: Tactic) -> Fact:
    new, reasons = normal(context, goal)
    found = {p: attempt(_hypothesis, context, p) for p in context.given}
    changed = {p: fact for p, fact in found.items() if fact is not None}
    if same(new, goal) and not changed:
        raise context.stuck(goal)
    given = (changed[p].claim if p in changed else p for p in context.given)
    inner = Context((), context.budget, context.known).supposing(*given)
    for v in (v for v in goal.free if v not in new.free):
        inner = _without(inner, v)
    links = [fact for fact in reasons if fact.claim.op == "eq" and folds(fact.claim)]
    shown = rest(inner, new, [*hints, *links] if hints or context.known else ())
    return context.conclude(goal, shown, *reasons, *changed.values())


def _without(context: Context, v: Term) -> Context:
    """Of a place at which a range was cut, only what its bounds say of each other matters."""
    ends, own = [*ranges.ends(context, v)], [p for p in context.given if v in p.free]
    if len(ends) != len(own) or v.sort != INT or any(end.sort != INT for end, _ in ends):
        return context
    lows = [end + int(op == "gt") for end, op in ends if op in ("ge", "gt")]
    highs = [end - int(op == "lt") for end, op in ends if op in ("le", "lt")]
    rest = Context(tuple(p for p in context.given if p not in own), context.budget, context.known)
    orders = (tidied(low <= high) for low in lows for high in highs)
    return rest.supposing(*(p for p in orders if not ranges.follows(rest, p)))


def normal(context: Context, t: Term) -> Rewritten:
    reasons: list[Fact] = []
    for _ in range(_ROUNDS):
        t, recounted = counted(context, t)
        reasons += recounted
        if (joined := next(_joins(context, t), None)) is None:
            break
        t, reasons = joined[0], [*reasons, *joined[1]]
    return t, reasons


def counted(context: Context, t: Term) -> Rewritten:
    """With each sum and product counted in its simplest way."""
    found = (
        attempt(context.remembered, (_counted, f), partial(_counted, context, f)) for f in folds(t)
    )
    return moves.substituted(t, [fact for fact in found if fact is not None])


def _counted(context: Context, fold: Term) -> Fact:
    """The sums within it go first, since their form decides its own."""
    if folds(fold.args[0].args[1]) and not same(
        (inner := _within(context, fold)).claim.args[1], fold
    ):
        if (outer := attempt(_recounted, context, inner.claim.args[1])) is None:
            return inner
        return context.conclude(eq(fold, outer.claim.args[1]), inner, outer)
    return _recounted(context, fold)


def _within(context: Context, fold: Term) -> Fact:
    return moves.moved(context, fold, Move(), _simplified)


def _recounted(context: Context, fold: Term) -> Fact:
    index, body = fold.args[0].args
    if index not in body.free and (value := neighbours.shortened(context, fold, [])) is not None:
        return context.conclude(
            eq(fold, tidied(value[0])), *value[1], *neighbours.tidy(value[0])[1]
        )
    move = _best(*fold.args)
    if move == Move() and same(_previewed(fold), fold):
        raise context.stuck(eq(fold, fold))
    if same((shown := moves.moved(context, fold, move, _simplified)).claim.args[1], fold):
        raise context.stuck(shown.claim)
    return shown


def _simplified(context: Context, t: Term) -> Rewritten:
    def mirrored(part: Term) -> Rewritten | None:
        if part.op != "binomial" or (other := _mirrored(part)) is part:
            return None
        rule = binomials.symmetric(n=part.args[0], k=part.args[1])
        shown = attempt(context.conclude, eq(part, other), rule)
        return None if shown is None else (other, [shown])

    reasons = []
    for step in (neighbours.tidy, partial(rewritten, equation=mirrored), partial(normal, context)):
        t, more = step(t)
        reasons += more
    return t, reasons


def _size(*terms: Term) -> int:
    return sum(not part.args for t in terms for part in subterms(t))


def _mirrored(coefficient: Term) -> Term:
    top, chosen = coefficient.args
    return binomial(top, min(chosen, tidied(top - chosen), key=_size))


@lru_cache(maxsize=2**12)
def _previewed(t: Term) -> Term:
    """As it will be once it is tidied, also within its sums."""
    if t.op in FOLDS:
        index, body = t.args[0].args
        return Term(t.op, function(index, _previewed(body)), *map(tidied, t.args[1:]))
    if t.op == "lambda" or not t.args or linear_parts(t) == (t,):
        return tidied(t)
    inner = Term(t.op, *map(_previewed, t.args))
    return _mirrored(inner) if t.op == "binomial" else inner


def _forms(t: Term, i: Term) -> list[tuple[Term, int]]:
    """The linear functions of the index in a term, and their slopes."""
    inner = [(fold.args[0], form) for fold in folds(t) for form in _forms(fold.args[0].args[1], i)]
    own = [(x, distance(substitute(x, {i: i + 1}), x) or 0) for x in linear_parts(t) if i in x.free]
    return own + [form for body, form in inner if body.args[0] not in form[0].free]


def _burden(body: Term, move: Move, i: Term) -> tuple[int, ...]:
    """How much there is to the moved term: in its indices, its variables, its signs, in all."""
    t = _previewed(body(move(i)))
    indices = sum(len(index.free) - 1 for _, index in places(t) if i in index.free)
    return indices, len({*t.free} - {i}), sum(slope < 0 for _, slope in _forms(t, i)), _size(t)


def _moves(body: Term, i: Term, *ends: Term) -> Iterator[Move]:
    """Those that make the bare index of one of its linear functions, or 0 or 1 of an end."""
    yield Move()
    for form, slope in _forms(body(i), i):
        if abs(slope) == 1:
            yield Move(slope, tidied(-slope * substitute(form, {i: 0})))
    for start in (0, 1):
        yield from moves.starting_at(term(start), ends[0], ends[-1])


@lru_cache(maxsize=2**10)
def _best(body: Term, *ends: Term) -> Move:
    """It depends on the terms alone, and not on how they happen to be counted."""
    i = fresh(variable("i", INT), body, *ends)

    def score(move: Move) -> tuple[tuple[int, ...], int, str]:
        written = [*move.ends(*ends), _previewed(body(move(i)))]
        return _burden(body, move, i), _size(*written[:-1]), repr([*map(shape, written)])

    return min(dict.fromkeys(_moves(body, i, *ends)), key=score)


def _hypothesis(context: Context, p: Term) -> Fact:
    """Its normal form, if that is another. One over a range is moved only to make it simpler."""
    if not is_quantified(p):
        new, reasons = normal(context, p)
        if not same(new, p):
            return context.conclude(new, *reasons)
    elif (parsed := ranged(p)) is not None and not is_quantified(parsed[3]):
        body, ends = function(parsed[0], parsed[3]), [e for e in parsed[1:3] if e is not None]
        i, move = context.fresh(parsed[0]), _best(body, *ends)
        if _burden(body, move, i) >= _burden(body, Move(), i) or move.sign < 0 < 2 - len(ends):
            move = Move()
        if move != Move() or folds(body(i)):
            low, *high = move.ends(*ends)
            inside = all_of(low <= i, *(i <= end for end in high))
            new, reasons = _simplified(context.supposing(inside), body(move(i)))
            if not same(claim := forall(i, implies(inside, new)), p):
                there = facts.specialise(p.args[0], move(i))
                return sum_lemmas.for_each(context, claim, there, *reasons, index=i)
    raise context.stuck(p)


def _joins(context: Context, t: Term) -> Iterator[Rewritten]:
    """`t` with a longer sum or product in place of one, wherever that leaves less beside it."""
    for whole in parts(t):
        op = "product" if whole.op == "mul" else "sum" if whole.op in ("add", "sub") else ""
        is_relation = whole is t and t.op in COMPARISONS
        value = whole.args[0] - whole.args[1] if is_relation else whole
        for fold in folds(value, ops=[op or "sum"]) if op or is_relation else ():
            for longer, piece, proof in _extensions(context, fold, value):
                found = attempt(_joined, context, value, fold, longer, piece, proof)
                if found is not None and is_relation:
                    yield Term(t.op, found.claim.args[1], 0), [found]
                elif found is not None:
                    yield moves.substituted(t, [found])


def _joined(
    context: Context, value: Term, fold: Term, longer: Term, piece: Term, proof: partial[list[Fact]]
) -> Fact:
    old = tidied(value)
    if not all(any(same(a, b) for b in atoms(old)) for a in atoms(piece)):
        raise context.stuck(eq(value, value))
    new = polynomials.canonical(
        replace(old, fold, longer - piece if fold.op == "sum" else longer / piece)
    )
    if _weight(new) >= _weight(simplest(old)):
        raise context.stuck(eq(value, new))
    join = sum_lemmas.JOINS[fold.op](fold, piece)
    apart, congruence = rewrite(new, longer, join)
    reasons = [*Normaliser(context, prover.side_condition).identity(old, apart), congruence]
    reasons += [context.conclude(eq(longer, join), *proof()), *neighbours.tidy(value)[1]]
    return context.conclude(eq(value, new), *reasons)


def _weight(t: Term) -> int:
    """Its size, with each sum as one name."""
    return 1 if t.op in FOLDS or not t.args else sum(map(_weight, t.args))


def _extensions(
    context: Context, fold: Term, beside: Term
) -> Iterator[tuple[Term, Term, partial[list[Fact]]]]:
    """A longer one, what it has more, and how to show that."""
    body, low, high = fold.args
    before, after = tidied(low - 1), tidied(high + 1)
    for other in (other for other in folds(beside, ops=[fold.op]) if not same(other, fold)):
        for move in moves.starting_at(after, *other.args[1:]):
            i = fresh(body.args[0], fold, other)
            if same(*(_previewed(x) for x in (body(i), other.args[0](move(i))))):
                longer = Term(fold.op, body, low, move.ends(*other.args[1:])[1])
                yield longer, other, partial(_side_by_side, context, fold, other, move)
    for place, ends, rule in (
        (before, (before, high), partial(_first, fold)),
        (after, (low, after), partial(_last, fold)),
    ):
        for piece, reasons in _terms_at(context, body, place):
            yield Term(fold.op, body, *ends), piece, partial(rule, reasons)


def _terms_at(context: Context, body: Term, place: Term) -> Iterator[Rewritten]:
    """As it may be written: C(n, 0) is also 1."""
    t, reasons = _simplified(context, body(place))
    yield t, reasons
    if place.op == "number" and any(atom.op in ("binomial", "factorial") for atom in atoms(t)):
        value, more = neighbours.related(context, t)
        yield value, [*reasons, *more]


def _first(fold: Term, reasons: list[Fact]) -> list[Fact]:
    body, low, high = fold.args
    rule = at(sum_lemmas.with_one_before(fold.op), F=body, m=low, n=high)
    return [rule, *neighbours.tidy(rule.claim)[1], *reasons]


def _last(fold: Term, reasons: list[Fact]) -> list[Fact]:
    rule = at(facts.axiom(f"{fold.op}_next"), F=fold.args[0], m=fold.args[1], n=fold.args[2])
    return [rule, *neighbours.tidy(rule.claim)[1], *reasons]


def _side_by_side(context: Context, fold: Term, other: Term, move: Move) -> list[Fact]:
    body, low, _ = fold.args
    shifted = moves.moved(context, other, move, _simplified)
    start, high = shifted.claim.args[1].args[1:]
    return [shifted, sum_lemmas.split[fold.op](F=body, k=low, m=start, n=high)]
