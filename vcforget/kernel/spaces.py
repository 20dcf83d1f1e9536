"""Concrete probability spaces. Each turns a term into a plainer one that means the same there.

Every free variable that is a law of points stands for the space. What is left of a proposition,
such as a bound on a finite sum for every real s, may be proved like any other, since the space
then makes `what is left → the proposition` evaluate as true.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.language import FALSE, TRUE
from vcforget.kernel.laws import LAWS
from vcforget.kernel.sorts import INT, POINT, REAL, Law
from vcforget.kernel.terms import Term, substitute, subterms, term, variable
from vcforget.kernel.writing_out import ZERO, Places, Writer

PLACE = variable("(place)", (POINT, INT))  # of an outcome in a table, counted from 0


@dataclass(frozen=True)
class Table:
    """Finitely many outcomes, of which a random variable is a function through PLACE."""

    chances: tuple[Fraction, ...]

    def writer(self) -> Writer:
        is_exact = all(type(p) in (int, Fraction) and p > 0 for p in self.chances)
        if not is_exact or sum(self.chances) != 1:
            raise MalformedError("the chances are exact, positive, and add up to 1")
        return TableWriter([*map(term, self.chances)])


@dataclass(frozen=True)
class Draws:
    """Independent variables with named laws. Any that is not listed is 0.

    A key is a variable, one term of a sequence, or a sequence for all of its terms. Its value is a
    name in LAWS, and the parameters.
    """

    laws: Mapping[Term, tuple[str, tuple[Term, ...]]]

    def writer(self) -> Writer:
        return _DrawsWriter(self.laws)


def _is_space(law: Term) -> bool:
    return law.op == "variable" and law.sort == Law(POINT)


class _Unlisted:
    """Any integer but those that it turns out to be compared with."""

    def __init__(self) -> None:
        self.numbers: dict[Term, None] = {}


class TableWriter(Writer):
    """Means become finite sums. A free variable that is a point stands for the first outcome."""

    def __init__(self, chances: Sequence[Term]) -> None:
        super().__init__()
        self.chances, self.outcomes = chances, range(len(chances))

    def _write(self, t: Term, at: Places) -> Term:
        match t.op, t.args:
            case "apply", [f, z] if f is PLACE and z.op == "variable":
                return term(at.get(z, 0))
            case "variable", _ if t.sort in (POINT, Law(POINT)) or t is PLACE:
                raise RefusedError("a table does not say what this means")
            case "lambda", [bound, _] if bound.sort not in (INT, REAL):
                raise RefusedError(f"a table cannot list the values of sort {bound.sort}")
            case (("forall" | "exists"), [f]) if f.args[0].sort == POINT:
                each = self.each(f, self.outcomes, at)
                return self.made("and" if t.op == "forall" else "or", *each)
            case "expect", [law, f]:
                return self._mean(self._weights(law, at), self.each(f, self.outcomes, at))
            case "integrable", [law, _] if self._weights(law, at):
                return TRUE
            case "are_independent", [law, family]:
                return self._independence(self._weights(law, at), family, at)
            case op, [law, f, *given] if op in LAWS:
                named = LAWS[op]
                z, X = variable("z", POINT), variable("X", (POINT, REAL))
                meaning = named.meaning(own := variable("law", law.sort), z, X(z))
                values = {own: law, X: f, **dict(zip(named.parameters, given, strict=True))}
                return self.write(substitute(meaning, values), at)
            case "eq", [i, n] if type(at.get(i)) is _Unlisted and n.op == "number":
                at[i].numbers[n] = None
                return FALSE
        return super()._write(t, at)

    def _weights(self, law: Term, at: Places) -> Sequence[Term]:
        """The chance of each outcome under the law."""
        if _is_space(law):
            return self.chances
        if law.op != "conditioned" or not _is_space(law.args[0]):
            raise RefusedError("a table has no such law")
        _, seen, time, z = law.args
        time, own = self.write(time, at), int(self.write(PLACE(z), at).value)
        columns = [(self.made("le", i, time), each) for (_, i), each in self._columns(seen, at)]
        kept = self._agreeing(self.chances, columns, own)
        total = self.joined("add", kept)
        return [ZERO if p is ZERO else self.made("div", p, total) for p in kept]

    def _mean(self, weights: Sequence[Term], values: Sequence[Term]) -> Term:
        masses: dict[Term, Term] = {}
        for weight, x in zip(weights, values, strict=True):
            masses[x] = self.made("add", masses.get(x, ZERO), weight)
        return self.joined("add", (self.made("mul", mass, x) for x, mass in masses.items()))

    def _independence(self, weights: Sequence[Term], family: Term, at: Places) -> Term:
        """The values that occur together have the product of their chances. No chance is left
        then for values that do not."""
        columns, claims = [(TRUE, each) for _, each in self._columns(family, at)], []
        for own in self.outcomes if columns else ():
            groups = [columns, *([column] for column in columns)]
            joint, *apart = (self.joined("add", self._agreeing(weights, g, own)) for g in groups)
            claims.append(self.made("eq", joint, self.joined("mul", apart)))
        return self.made("and", *claims)

    def _agreeing(
        self, weights: Sequence[Term], columns: Sequence[tuple[Term, list[Term]]], own: int
    ) -> list[Term]:
        """The weights of the outcomes that are like this one in each column whose guard holds."""
        kept = []
        for other, weight in enumerate(weights):
            alike = (self.made("implies", p, self.equal(x[own], x[other])) for p, x in columns)
            kept.append(self.made("choose", self.made("and", *alike), weight, ZERO))
        return kept

    def equal(self, x: Term, y: Term) -> Term:
        if x.op == y.op == "number":  # far the most common
            return TRUE if x is y else FALSE
        return self.made("eq", x, y)

    def _columns(self, family: Term, at: Places) -> Iterator[tuple[tuple[Term, ...], list[Term]]]:
        """The indices of each member that may be random, and its value at each outcome."""
        if family.op != "lambda":
            raise RefusedError("the members of a family are not known")
        i, rest = family.args
        if i.sort == POINT:
            column = self.each(family, self.outcomes, at)
            yield from [((), column)] if len({*column}) > 1 else []
            return
        unlisted = _Unlisted()
        if [*self._columns(rest, {**at, i: unlisted})]:
            raise RefusedError("endlessly many members may be random")
        for n in (n for n in unlisted.numbers if n.sort == INT):
            yield from (((n, *more), x) for more, x in self._columns(rest, {**at, i: n}))


def _is_listed(draw: Term) -> bool:
    """Whether it is a variable, perhaps at indices that are numbers."""
    if draw.op == "apply":
        return draw.args[1].op == "number" and _is_listed(draw.args[0])
    return draw.op == "variable"


def _heads(draw: Term) -> list[Term]:
    """X[1, 2], X[1] and X."""
    return [draw, *_heads(draw.args[0])] if draw.op == "apply" else [draw]


class _DrawsWriter(Writer):
    """It knows only laws and independence. Means are left for a proof."""

    def __init__(self, laws: Mapping[Term, tuple[str, tuple[Term, ...]]]) -> None:
        super().__init__()
        self.laws = dict(laws)
        for draw, (op, given) in self.laws.items():
            sort = _heads(draw)[-1].sort
            while isinstance(sort, tuple) and sort[0] == INT:
                sort = sort[1]
            if sort != (POINT, REAL) or not _is_listed(draw):
                raise MalformedError(f"{draw} is not a real random variable, or a sequence of them")
            is_own = self.laws.keys().isdisjoint(_heads(draw)[1:])
            if (
                not is_own
                or any(x.free for x in given)
                or not self.value(LAWS[op].allows(*given), {})
            ):
                raise MalformedError(f"{draw} needs one law, whose parameters are in range")

    def _write(self, t: Term, at: Places) -> Term:
        if t.op == "lambda" and t.args[0].sort not in (INT, REAL, POINT):
            raise RefusedError("a law or a random variable is bound")
        return super()._write(t, at)

    def made(self, op: str, *args: Term) -> Term:
        if op in LAWS and _is_space(args[0]):
            z, x = args[1].args
            is_drawn = x.op == "apply" and x.args[1] is z and z not in x.args[0].free
            if is_drawn and (op, args[2:]) in map(self.laws.get, _heads(x.args[0])):
                return TRUE
        if op == "are_independent" and _is_space(args[0]) and _share_no_draw(args[1]):
            return TRUE
        return super().made(op, *args)


def _share_no_draw(family: Term) -> bool:
    """Member i has only the terms i of sequences, or a few members each have draws of their own."""
    i, f = family.args
    if f.op != "lambda" or any(part.op == "lambda" for part in subterms(f.args[1])):
        return False
    rest, members = f.args[1], []
    while rest.op == "choose" and rest.args[0].op == "eq" and rest.args[0].args[0] is i:
        if rest.args[0].args[1].op != "number":
            break
        members.append(rest.args[1])
        rest = rest.args[2]
    listed = [draw for member in members for draw in _drawn(member)]
    if not _drawn(rest):
        return all(map(_is_listed, listed)) and len({*listed}) == len(listed)
    is_own = (x.op == "apply" and x.args[1] is i and _is_listed(x.args[0]) for x in _drawn(rest))
    return not listed and all(is_own)


def _drawn(t: Term) -> set[Term]:
    return {x.args[0] for x in subterms(t) if x.op == "apply" and x.args[1].sort == POINT}
