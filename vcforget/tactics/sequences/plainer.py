"""Making a counterexample easy to read: small numbers, and few listed terms."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.language import conjuncts
from vcforget.kernel.sorts import REAL
from vcforget.kernel.terms import Term, term
from vcforget.kernel.verdicts import Statement
from vcforget.syntax.listed_sequences import as_listed, is_sequence, listing
from vcforget.tactics.sequences.unrolling import LOOK_AHEAD, cut

_PLAIN = [Fraction(x) for x in (0, 1, -1, 2, "1/2", -2, "3/2", 10, "1/10", "9/10", 100, "1/100")]
_MOST_TRIALS, _MOST_EVALUATED, _PASSES = 400, 300, 3


def simplified(statement: Statement, status: str, point: Mapping[Term, Term]) -> dict[Term, Term]:
    """A proposal: of an endless range, only the first terms are looked at."""
    best, trials = dict(point), iter(range(_MOST_TRIALS))

    def will_do(values: Mapping[Term, Term]) -> bool:
        claim = cut(statement.showing(status, values), LOOK_AHEAD)
        return all(Evaluator(64, _MOST_EVALUATED).value(p, {}) for p in conjuncts(claim))

    for v in [*point] * _PASSES if will_do(point) else ():
        for place in (
            [*as_listed(best[v])[0]] if is_sequence(best[v]) else [None] * (v.sort == REAL)
        ):
            options = (
                {**best, v: x} for x, _ in zip(_options(best[v], place), trials, strict=False)
            )
            best = next(filter(will_do, options), best)
    return best


def _options(value: Term, place: int | None) -> Iterator[Term]:
    if place is None:
        yield from _plainer(value)
        return
    terms, others = as_listed(value)
    yield listing({index: x for index, x in terms.items() if index != place}, others)
    yield from (listing({**terms, place: x}, others) for x in _plainer(terms[place]))


def _plainer(number: Term) -> Iterator[Term]:
    value = rational(number)
    return map(term, _PLAIN[: _PLAIN.index(value)] if value in _PLAIN else _PLAIN)
