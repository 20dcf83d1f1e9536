"""How a few listed terms may go on, so that hypotheses without an end hold of them too."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from vcforget.kernel.definedness import defined
from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import TRUE, choose, conjuncts, forall, implies
from vcforget.kernel.terms import Term, substitute, subterms, term
from vcforget.syntax.tables import INDEX, listing
from vcforget.tactics.sequences.indices import ranged, simplest

HALVING = term(Fraction(1, 2)) ** INDEX
_MOST_TRIED = 60


def exact(t: Term) -> Term:
    return t if (value := rational(t)) is None else term(value)


def endless(*claims: Term) -> list[Term]:
    found = (t for claim in claims for t in subterms(claim))
    return [t for t in found if (parsed := ranged(t)) is not None and parsed[2] is None]


def cut(t: Term, last: int) -> Term:
    """`t`, with each endless range ending at `last`, or where it starts if that is later."""
    if (parsed := ranged(t)) is not None and parsed[2] is None:
        i, low, _, body = parsed
        return forall(i, implies((low <= i) & (i <= Term("max", low, last)), cut(body, last)))
    return Term(t.op, *(cut(arg, last) for arg in t.args)) if t.args else t


def continuations(
    point: Mapping[Term, Term], terms: Mapping[Term, Mapping[int, Term]], claims: Sequence[Term]
) -> Iterator[dict[Term, Term]]:
    """The point, with these terms of its sequences carried on, in the plainest ways first."""
    options = [[*_continued(a, terms[a], claims, point)] for a in terms]
    places = itertools.islice(itertools.product(*(range(len(each)) for each in options)), 10_000)
    for chosen in sorted(places, key=sum)[:_MOST_TRIED]:
        yield {**point, **{a: x[n] for a, x, n in zip(terms, options, chosen, strict=True)}}


def _continued(
    a: Term, terms: Mapping[int, Term], endless: Sequence[Term], point: Mapping[Term, Term]
) -> Iterator[Term]:
    """The sequences that go on from these terms of `a` in a plain way."""
    own = [p for p in endless if a in p.free]
    if not own or not terms:
        yield listing({at: x for at, x in terms.items() if x is not term(0)}, term(0))
        return
    for tail in dict.fromkeys([*_extrapolations(terms), *_formulas(a, own, point)]):
        is_total = defined(tail) is TRUE
        yield listing(terms, tail if is_total else choose(INDEX > max(terms), tail, 0))


def _extrapolations(terms: Mapping[int, Term]) -> Iterator[Term]:
    last = max(terms)
    yield from (terms[last], term(0))
    x, y, z = (rational(terms.get(index, terms[last])) for index in range(last - 2, last + 1))
    if x is not None and y is not None and z is not None and x != y != z:
        if (ratio := (z - y) / (y - x)) == 1:
            yield simplest(z + (z - y) * (INDEX - last))
        else:
            centre = z + (z - y) * ratio / (1 - ratio)
            decay = (z - centre) / ratio**last * term(ratio) ** INDEX
            yield centre + decay if centre else decay
    yield exact(terms[last] * term(2) ** last) * HALVING
    for shift in (shift for shift in (0, 1) if last + shift > 0):
        yield exact(terms[last] * (last + shift)) / simplest(INDEX + shift)


def _formulas(a: Term, hypotheses: Sequence[Term], point: Mapping[Term, Term]) -> Iterator[Term]:
    """What a hypothesis compares a(i) with."""
    for i, _, _, body in filter(None, map(ranged, hypotheses)):
        for p in (p for p in conjuncts(body) if a(i) in p.args and len(p.args) == 2):
            formula = substitute(p.args[p.args[0] is a(i)], {**point, i: INDEX})
            yield from [formula] if formula.free == (INDEX,) else []
