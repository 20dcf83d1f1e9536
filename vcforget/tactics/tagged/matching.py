"""Higher-order matching, modulo arithmetic.

Under a binder, the part of a pattern that varies with the bound variable is matched with the part
of the term that does. What is left over is an equation, to be solved for a hole or to be proved.
So a match is only a proposal: its instance has yet to be shown equal to the term.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from vcforget.kernel.errors import MalformedError
from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import function, total
from vcforget.kernel.sorts import INT, REAL, Sort, fits
from vcforget.kernel.terms import Term, fresh, substitute, subterms, variable
from vcforget.syntax import matching
from vcforget.syntax.matching import COMPARISONS, INEQUALITIES, same
from vcforget.tactics.tagged import splitting
from vcforget.tactics.tagged.splitting import ONE, ZERO, Piece, Pieces, over, split
from vcforget.tactics.tagged.tidying import agree, is_arithmetic, tidy

Values = Mapping[Term, Term]
_MOST_MATCHES, _MOST_FACTORS = 6, 4
_HOLE, _WILD = "?", "*"


def hole(name: str, sort: Sort) -> Term:
    return variable(_HOLE + name, sort)


def holes(t: Term) -> list[Term]:
    return [v for v in t.free if v.value.startswith(_HOLE)]


def blanked(t: Term) -> Term:
    """With wildcards for its holes, so that another pattern can be matched with the rest of it."""
    return substitute(t, {v: variable(_WILD + v.value, v.sort) for v in holes(t)})


def _has_wildcard(t: Term) -> bool:
    return any(v.value.startswith(_WILD) for v in t.free)


def spine(t: Term) -> tuple[Term, list[Term]]:
    arguments: list[Term] = []
    while t.op == "apply":
        t, argument = t.args
        arguments.insert(0, argument)
    return t, arguments


def _head_is(mark: str, t: Term) -> bool:
    return (head := spine(t)[0]).op == "variable" and bool(head.value.startswith(mark))


def _is_compound(t: Term) -> bool:
    return is_arithmetic(t) or t.op == "sum"


def sides(comparison: Term) -> tuple[Term, Term]:
    """The smaller side and the larger."""
    left, right = comparison.args
    return (right, left) if comparison.op in ("ge", "gt") else (left, right)


@dataclass(frozen=True)
class Match:
    found: tuple[tuple[Term, Term], ...] = ()
    pending: tuple[tuple[Term, Term], ...] = ()  # equations, with holes on the left

    @property
    def values(self) -> dict[Term, Term]:
        return dict(self.found)

    def filled(self, pattern: Term) -> Term:
        return substitute(pattern, self.values)

    def giving(self, unknown: Term, value: Term) -> Match:
        return replace(self, found=(*self.found, (unknown, value)))

    def owing(self, pattern: Term, t: Term) -> Match:
        return replace(self, pending=(*self.pending, (pattern, t)))


@lru_cache(maxsize=2**14)
def matches(
    pattern: Term, t: Term, known: Match | None = None, bound: tuple[Term, ...] = ()
) -> list[Match]:
    """The plainest first. A hole depends on a `bound` variable only through its arguments."""
    found = _Matcher(bound).visit(pattern, t, known or Match())
    try:
        return [*dict.fromkeys(itertools.islice(found, 3 * _MOST_MATCHES))][:_MOST_MATCHES]
    except MalformedError:  # a hole cannot take a function that may not be measurable
        return []


def function_of(arguments: Sequence[Term], t: Term) -> Term:
    """The function that gives `t` at these arguments, and has one wherever `t` does."""
    for x in reversed(arguments):
        if x.op != "variable":
            part, x = x, fresh(variable("u", x.sort), t, *arguments)
            t = matching.replace(t, part, x)
        passes_on = t.op == "apply" and t.args[1] is x and x not in t.args[0].free
        t = t.args[0] if passes_on else function(x, t)
    return t


def _with_sums_merged(pieces: Pieces) -> dict[Piece, Term]:
    """One sum for each range, with the coefficients taken inside."""
    sums = {p: fold for p in pieces if (fold := splitting.as_sum(p)) is not None}
    merged = {p: c for p, c in pieces.items() if p not in sums}
    for ends in dict.fromkeys(fold.args[1:] for fold in sums.values()):
        alike = [(pieces[p], fold.args[0]) for p, fold in sums.items() if fold.args[1:] == ends]
        i = fresh(alike[0][1].args[0], *(t for pair in alike for t in pair), *ends)
        body = splitting.added(splitting.times(c, f(i)) for c, f in alike)
        merged[((total(body, i, *ends), 1),)] = ONE
    return merged


@dataclass(frozen=True)
class _Matcher:
    bound: tuple[Term, ...]

    def varies(self, t: Term) -> bool:
        return any(v in self.bound for v in t.free)

    def is_flexible(self, p: Term) -> bool:
        return _head_is(_HOLE, p) and all(x in self.bound for x in spine(p)[1])

    def entering(self, p: Term, t: Term) -> tuple[_Matcher, Term]:
        x = fresh(t.args[0], p, t, *self.bound)
        return _Matcher((*self.bound, x)), x

    def each(
        self, pairs: Sequence[tuple[Term, Term]], m: Match, *, exact: bool = False
    ) -> Iterator[Match]:
        if not pairs:
            yield m
            return
        for more in self.visit(*pairs[0], m, exact=exact):
            yield from self.each(pairs[1:], more, exact=exact)

    def visit(self, p: Term, t: Term, m: Match, *, exact: bool = False) -> Iterator[Match]:
        """Unless `exact`, what does not vary may look different, if a proof may show it equal."""
        p = m.filled(p)
        if same(p, t) or _head_is(_WILD, t):
            yield m
        elif _head_is(_HOLE, p):
            yield from self._applied(p, t, m)
        elif p.op == "lambda":
            if isinstance(t.sort, tuple) and t.sort[0] == p.args[0].sort:
                inner, x = self.entering(p, t if t.op == "lambda" else p)
                yield from inner.visit(p(x), t(x), m)
        elif p.op in COMPARISONS and t.op in COMPARISONS:
            yield from self._compared(p, t, m)
        elif p.sort in (REAL, INT) and t.sort in (REAL, INT):
            yield from self._numbers(p, t, m, exact)
        else:
            yield from self._alike(p, t, m)

    def _alike(self, p: Term, t: Term, m: Match, *, exact: bool = False) -> Iterator[Match]:
        if p.op == t.op and len(p.args) == len(t.args) > 0:
            orders = [t.args, t.args[::-1]] if p.op in ("add", "mul", "max", "min") else [t.args]
            for args in orders:
                yield from self.each([*zip(p.args, args, strict=True)], m, exact=exact)
            if p.op == "abs":
                yield from self.visit(p.args[0], -t.args[0], m)

    def _numbers(self, p: Term, t: Term, m: Match, exact: bool) -> Iterator[Match]:
        is_linear = is_arithmetic(p) and p.op != "pow"
        found = [*self._alike(p, t, m, exact=is_linear)]
        yield from found
        if not (_is_compound(p) or _is_compound(t)) or (found and not holes(p)):
            return
        if varying := [v for v in reversed(self.bound) if v in p.free]:
            x = next((v for v in varying if v.sort not in (REAL, INT)), varying[0])
            for more in self._varying(p, t, x, m):
                ours, theirs = (splitting.fixed_part(each, x) for each in (more.filled(p), t))
                yield from self._left_over(ours, theirs, more, exact)
        elif not found and not self.varies(t) and (is_arithmetic(p) or not holes(p)):
            yield from self._left_over(p, t, m, True)

    def _left_over(self, p: Term, t: Term, m: Match, exact: bool) -> Iterator[Match]:
        if _has_wildcard(t):
            yield m
        elif not holes(p):
            is_open = not exact and any(a.op in ("expect", "sum") for a in matching.atoms(p, t))
            yield from [m] if is_open or agree(p, t) else []
        elif self.varies(p) or self.varies(t):
            yield from self.visit(p, t, m) if self.varies(p) else []
        else:
            yield m.owing(p, t)

    def _compared(self, p: Term, t: Term, m: Match) -> Iterator[Match]:
        """An event may be strict or not, and be turned round or scaled."""
        if p.op != t.op and (p.op not in INEQUALITIES or t.op == "ne"):
            return
        ours = sides(p)
        for small, large in [t.args, t.args[::-1]] if t.op in ("eq", "ne") else [sides(t)]:
            yield from self.each([(ours[0], small), (ours[1], large)], m, exact=True)
            gaps = [large - small]
            for x in self.bound[-1:]:
                varying = [c for piece, c in split(gaps[0], x).items() if piece]
                if len(varying) == 1 and rational(varying[0]) not in (1, -1):
                    gaps += [gaps[0] / varying[0], gaps[0] / -varying[0]]
            for gap in gaps if self.bound else ():
                yield from self.visit(ours[1] - ours[0], gap, m)

    def _assigned(self, head: Term, arguments: Sequence[Term], t: Term, m: Match) -> list[Match]:
        value = function_of(arguments, t)
        if not fits(value.sort, head.sort) or self.varies(value):
            return []
        return [m if _has_wildcard(value) else m.giving(head, value)]

    def _applied(self, p: Term, t: Term, m: Match) -> Iterator[Match]:
        head, arguments = spine(p)
        if self.is_flexible(p):
            yield from self._assigned(head, arguments, t, m)
            return
        yield from self._alike(p, t, m)
        *outer, inner = arguments
        if inner.op == "apply" and all(x in self.bound for x in outer):  # as in g(i, X(i))
            for part in dict.fromkeys(reversed([*subterms(t)])):
                if part.op == "apply" and fits(part.sort, inner.sort) and self.varies(part):
                    for more in self.visit(inner, part, m):
                        if head not in more.values:
                            yield from self._assigned(head, [*outer, part], t, more)

    def _varying(self, p: Term, t: Term, x: Term, m: Match) -> Iterator[Match]:
        """Matches of what varies with x. One open function takes all that is left."""
        is_known = not any(holes(f) for piece in split(p, x) for f, _ in piece)
        expanding = is_known and x.sort in (REAL, INT)
        ours, theirs = (_with_sums_merged(split(each, x, expanding)) for each in (p, t))
        fixed, given = ours.pop((), ZERO), theirs.pop((), ZERO)
        lone = [q for q in ours if len(q) == 1 and q[0][1] == 1 and self.is_flexible(q[0][0])]
        rigid = [(q, c) for q, c in ours.items() if q not in lone[-1:]]
        if not lone and len(rigid) == 1 < len(theirs) and len(rigid[0][0]) > 1:
            # The pattern is a product, and the term may be a multiple of one of its factors.
            for d in dict.fromkeys(theirs.values()):
                whole = splitting.joined({q: tidy(over(c, d)) for q, c in theirs.items()})
                yield from (more for more, _ in self._pieces(rigid, {((whole, 1),): d}, x, m))
        for more, left in self._pieces(rigid, theirs, x, m):
            if not lone:
                yield from [] if left else [more]
                continue
            flexible, c = lone[-1][0][0], more.filled(ours[lone[-1]])
            if holes(c) and len(left) == 1:
                ((piece, d),) = left.items()
                yield from self.each([(flexible, splitting.multiplied(piece)), (c, d)], more)
                if given is ZERO or holes(fixed):
                    continue
            # It takes the constant too, and if a hole is there for that, only at a second try.
            constants = [ZERO, given] if holes(fixed) else [tidy(given - fixed)]
            for constant in dict.fromkeys(constants if len(holes(fixed)) == 1 else constants[:1]):
                taken = {**left, (): constant}
                scaled = {q: d if holes(c) else tidy(over(d, c)) for q, d in taken.items()}
                pairs = [(flexible, splitting.joined(scaled)), *([(c, ONE)] if holes(c) else [])]
                yield from self.each(pairs, more) if rational(c) != 0 else []

    def _pieces(
        self, ours: Sequence[tuple[Piece, Term]], theirs: Pieces, x: Term, m: Match
    ) -> Iterator[tuple[Match, Pieces]]:
        if not ours:
            yield m, theirs
            return
        (piece, c), others = ours[0], ours[1:]
        for taken, d in theirs.items():
            left = {q: each for q, each in theirs.items() if q != taken}
            ratio = ONE if holes(m.filled(c)) else tidy(over(d, m.filled(c)))
            for more in self._factors(piece, taken, ratio, x, m):
                for both in self._coefficient(c, d, more) if holes(m.filled(c)) else [more]:
                    yield from self._pieces(others, left, x, both)
        if holes(c) and piece not in theirs and not any(holes(f) for f, _ in piece):
            for more in self._coefficient(c, ZERO, m):
                yield from self._pieces(others, theirs, x, more)

    def _coefficient(self, c: Term, d: Term, m: Match) -> Iterator[Match]:
        """One that is a product of several holes has to wait until the others are known."""
        c = m.filled(c)
        if len(holes(c)) == 1:
            return self.visit(c, d, m)
        return iter([*self._left_over(c, d, m, True)] or [m.owing(c, d)] * bool(holes(c)))

    def _factors(
        self, ours: Piece, theirs: Piece, ratio: Term, x: Term, m: Match
    ) -> Iterator[Match]:
        """Open functions share out the factors that nothing else takes, and the ratio."""
        if (p := splitting.as_sum(ours)) is not None:
            if (t := splitting.as_sum(theirs)) is not None:
                yield from self._sums(p, t, x, m)
            return
        flexible = [f for f, n in ours if n == 1 and self.is_flexible(f)]
        if rigid := [(f, n) for f, n in ours if f not in flexible]:
            (factor, n), rest = rigid[0], tuple(each for each in ours if each != rigid[0])
            factor = m.filled(factor)
            options: list[Piece] = [(each,) for each in theirs if each[1] == n]
            if n > 1 and not options and all(k % n == 0 for _, k in theirs):
                options = [theirs]
            for taken in options:
                left = tuple(each for each in theirs if each not in taken)
                root = splitting.multiplied((f, k // n) for f, k in taken)
                if _is_compound(factor) or _head_is(_HOLE, factor) or not _is_compound(root):
                    for more in self.visit(factor, root, m):
                        yield from self._factors(rest, left, ratio, x, more)
        elif not flexible:
            yield from [m] if not theirs and ratio is ONE else []
        elif len(theirs) <= _MOST_FACTORS:
            shares = itertools.product(flexible, repeat=len(theirs))
            for share in sorted(shares, key=lambda share: -len({*share})):
                if len({*share}) == len(flexible) or x.sort == INT or not theirs:
                    taken_by = [
                        splitting.multiplied(itertools.compress(theirs, (s is f for s in share)))
                        for f in flexible
                    ]
                    taken_by[0] = splitting.times(ratio, taken_by[0])
                    yield from self.each([*zip(flexible, taken_by, strict=True)], m)

    def _sums(self, p: Term, t: Term, x: Term, m: Match) -> Iterator[Match]:
        inner, i = self.entering(p, function(t.args[0].args[0], t))
        for more in self.each([*zip(p.args[1:], t.args[1:], strict=True)], m):
            ours, theirs = more.filled(p.args[0](i)), t.args[0](i)
            if splitting.fixed_part(ours, x) is ZERO:  # an open function may take the term whole
                yield from inner.visit(ours, theirs, more, exact=True)
            yield from inner._varying(ours, theirs, x, more)
